"""The listed topics: set phrases, usual plurals and usual spellings."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from ottenok.text.characters import without_yo, word_set
from ottenok.text.morphology import is_known, lemmas, parses

_Parts = tuple[str, ...]

_ENDINGS = word_set("а я у ю е и ы ом ем ой ов ев ам ям ами ями ах ях")
# Topics are filed by their first letters, so that start-up looks none up in the dictionary.
_FILED_BY = 3


def parts_of(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower())


def listed_at(parts: Sequence[str], start: int) -> tuple[str, int] | None:
    """The longest listed topic that begins with this part, and where it ends."""
    first = parts[start]
    drawers = dict.fromkeys(form[:_FILED_BY] for form in (first, *lemmas(first)))
    found = [
        (title, spelling)
        for drawer in drawers
        for spelling, title in _spellings().get(drawer, ())
        if _begins(parts[start : start + len(spelling)], spelling)
    ]
    if not found:
        return None

    def fit(item: tuple[str, _Parts]) -> tuple[int, bool, bool]:
        """«отношение» and «отношения» are both listed."""
        head = item[1][0]
        return (
            len(item[1]),
            head == first,
            parses(head)[0].tag.number == parses(first)[0].tag.number,
        )

    title, spelling = max(found, key=fit)
    return title, start + len(spelling)


def _begins(parts: Sequence[str], spelling: _Parts) -> bool:
    if len(parts) != len(spelling):
        return False
    if len(spelling) == 1 and is_known(spelling[0]):
        return parts[0] == spelling[0] or not _nouns(spelling[0]).isdisjoint(_lexemes(parts[0]))
    return all(map(_is_form, parts, spelling))


def _is_form(part: str, listed: str) -> bool:
    if is_known(listed):
        return not set(lemmas(listed)).isdisjoint(lemmas(part))
    stem = listed.rstrip("аяйьы")
    return part == listed or (part.startswith(stem) and part[len(stem) :] in _ENDINGS)


def _lexemes(word: str, case: str | None = None) -> Iterator[tuple[str, str | None]]:
    """An adjective that serves as a noun keeps its gender: «горячее» is not «горячая»."""
    for parse in parses(word):
        if parse.tag.case and case in (None, str(parse.tag.case)):
            gender = None if parse.tag.POS == "NOUN" else parse.tag.gender
            yield without_yo(parse.normal_form), gender


@cache
def _nouns(listed: str) -> frozenset[tuple[str, str | None]]:
    """«выборы» is a word of its own, and so does not list «выбор»."""
    found = frozenset(_lexemes(listed, "nomn"))
    found = frozenset(lexeme for lexeme in found if lexeme[0] == listed) or found
    return found | {(form, None) for form, _ in found}  # The plural has no gender.


@cache
def _spellings() -> dict[str, list[tuple[_Parts, str]]]:
    drawers = defaultdict(list)
    for line in Path(__file__).with_name("usual.txt").read_text("utf-8").splitlines():
        for topic in line.split(",") if line and not line.startswith("#") else ():
            names = [name.strip() for name in re.split("[=/]", topic)]
            for parts in map(parts_of, names):
                drawers[parts[0][:_FILED_BY]].append((tuple(parts), names[0]))
    return drawers
