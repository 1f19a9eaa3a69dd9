"""States, capitals and well-known organisations, under all their aliases."""

from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

from ottenok.document import EntityType
from ottenok.text.morphology import lemma
from ottenok.text.names.nouns import GOVERNMENT
from ottenok.text.names.phrases import read_words
from ottenok.text.names.spelling import Words, fold

_LONGEST_STATE = 5
_KEPT = 6


class Entry(NamedTuple):
    name: str
    kind: Literal["state", "capital", "organ", "organisation", "place"]
    country: str | None = None
    """The state that a capital or an organ stands for."""

    @property
    def type(self) -> EntityType:
        return (
            "GEO" if self.kind in ("state", "capital") else "LOC" if self.kind == "place" else "ORG"
        )


class Branch(NamedTuple):
    """A body of some state: «МИД Франции», «японское правительство»."""

    body: str
    state: str
    name: Words
    is_government: bool


def look_up(name: str) -> Entry | None:
    """The entry of a name given in the nominative and in lower case."""
    return _entries().get(name.replace("-", " "))


@lru_cache(maxsize=10_000)
def look_up_declined(words: Words) -> Entry | None:
    if not _may_be_listed(words):
        return None
    found = (look_up(fold(reading.words)) for reading in read_words(words, len(words)))
    entry = look_up(fold(words)) or next(filter(None, found), None)
    if entry is None and len(words) == 1 and "к" in words[0].lower():  # «российская»
        adjective = lemma(words[0].lower())
        return look_up(adjective) if adjective.endswith("кий") else None
    return entry


def _may_be_listed(words: Words) -> bool:
    """Declining is slow, and leaves the start of a word as it is."""
    parts = fold(words).replace("-", " ").split()
    return all(part[: min(_KEPT, max(0, len(part) - 4))] in _beginnings() for part in parts)


@cache
def _beginnings() -> frozenset[str]:
    words = {word for alias in _entries() for word in alias.split()}
    return frozenset(word[:size] for word in words for size in range(_KEPT + 1))


@lru_cache(maxsize=10_000)
def split_branch(words: Words) -> Branch | None:
    """Take a nominative name apart into a body and its state, if it has one."""
    for size in range(min(_LONGEST_STATE, len(words) - 1), 0, -1):
        state = look_up_declined(words[-size:])
        if state and state.kind == "state":
            body = words[:-size]
            organ = look_up(fold(body))
            name = (organ.name, *words[-size:]) if organ and organ.kind == "organ" else words
            return _branch(body, state, name)
    if len(words) > 1 and lemma(words[0].lower()).endswith("кий"):
        state = look_up_declined(words[:1])
        branch = _branch(words[1:], state, words) if state and state.kind == "state" else None
        # «Российская газета» is a name, and not just any newspaper of Russia.
        return branch if branch and branch.is_government else None
    return None


def is_listed(words: Words) -> bool:
    """Whether the gazetteer has a nominative name, or the body in it."""
    if look_up(fold(words)):
        return True
    branch = split_branch(words)
    return bool(branch and look_up(branch.body.lower()))


def _branch(body: Words, state: Entry, name: Words) -> Branch:
    entry = look_up(fold(body))
    if entry and entry.kind == "organ":
        return Branch(entry.name, state.name, name, True)
    is_government = any(word.lower() in GOVERNMENT for word in body[:3])
    return Branch(fold(body), state.name, name, is_government)


def look_up_branch(branch: Branch) -> Entry | None:
    """«Госдума РФ» is just Госдума, and «ЦБ РФ» is Банк России."""
    entry = look_up(branch.body.lower())
    if entry and entry.kind == "organ" and entry.country == branch.state:
        return entry
    return look_up(f"{branch.body}/{branch.state}".lower())


@cache
def _entries() -> dict[str, Entry]:
    entries: dict[str, Entry] = {}

    def add(names: str, entry: Entry) -> None:
        for alias in names.lower().replace("-", " ").split(", "):
            entries.setdefault(alias, entry)

    for names, *capitals in _rows("states.txt"):
        state = names.partition(", ")[0]
        add(names, Entry(state, "state"))
        for capital in capitals:
            add(capital, Entry(capital.partition(", ")[0], "capital", state))
    for names, *country in _rows("organs.txt"):
        add(names, Entry(names.partition(", ")[0], "organ", *country))
    for (names,) in _rows("organisations.txt"):
        add(names, Entry(names.partition(", ")[0], "organisation"))
    for (names,) in _rows("places.txt"):
        add(names, Entry(names.partition(", ")[0], "place"))
    return entries


def _rows(file: str) -> Iterator[list[str]]:
    lines = (Path(__file__).parent / "data" / file).read_text("utf-8").splitlines()
    return (line.split(" | ") for line in lines if line and not line.startswith("#"))
