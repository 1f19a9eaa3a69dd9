"""A lexicon of frames, and finding its entries among words."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, Self

from ottenok.document import OPPOSITE, Sign
from ottenok.errors import OttenokError
from ottenok.text.decoding import read_text
from ottenok.text.frames.frame import Frame
from ottenok.text.morphology import parses
from ottenok.text.words import Word, normalise, split_words

_BUILT_IN = Path(__file__).with_name("built_in.json")
# «не» reaches a frame through these: «не будет поддерживать», «не был осуждён».
_AUXILIARIES = frozenset(
    [
        *("быть", "стать", "мочь", "смочь", "хотеть", "захотеть", "желать", "собираться"),
        *("планировать", "намерен", "намеренный", "готовый", "должный", "пытаться"),
    ]
)
_MOST_AUXILIARIES = 2
_PREFIX = 3
_RARE_READING = 0.2
# Marks a short participle's lemma: the entry «возмущён» matches «возмущена», but not «возмутил».
_STATE = "*"


class FrameMatch(NamedTuple):
    start: int
    end: int
    """Word indices; the end is exclusive."""
    entry: str
    frame: Frame
    negated: bool
    sign: Sign | None
    """The polarity from A0 to A1, after negation."""


class _Entry(NamedTuple):
    text: str
    frame: Frame
    words: tuple[str, ...]


class Lexicon:
    """Entries are lemmatised when a word with their first letters turns up, so loading is fast."""

    def __init__(self, frames: Iterable[Frame]) -> None:
        self.frames = tuple(frames)
        self._by_prefix: dict[str, list[tuple[str, Frame]]] = defaultdict(list)
        for frame in self.frames:
            for entry in frame.entries:
                self._by_prefix[_prefix(entry)].append((entry, frame))
        self._by_lemma = lru_cache(maxsize=20_000)(self._index)
        self._starting_with = lru_cache(maxsize=50_000)(self._candidates)

    def __reduce__(self) -> tuple[Any, ...]:
        # The caches cannot be sent to another process.
        return type(self), (self.frames,)

    @classmethod
    def load(cls, path: str | PathLike[str] | None = None) -> "Lexicon":
        """A file in RuSentiFrames' format, or a folder with collection.json, or the built-in."""
        if path is None:
            return _built_in()
        path = Path(path, "collection.json") if Path(path).is_dir() else path
        text = read_text(path)
        try:
            return cls.from_json(text)
        except OttenokError as error:
            raise OttenokError(f"{path}: {error}") from error

    @classmethod
    def from_json(cls, text: str) -> Self:
        try:
            data = json.loads(text, object_pairs_hook=_without_repeats)
        except (ValueError, RecursionError) as error:
            raise OttenokError(f"not valid JSON: {error}") from error
        if not isinstance(data, dict) or not data:
            raise OttenokError("not a lexicon; expected a JSON object with a frame under each id")
        frames = []
        for id, item in data.items():
            try:
                frames.append(Frame.from_dict(id, item))
            except OttenokError as error:
                title = item.get("title") if isinstance(item, dict) else None
                name = f" ({title[0]})" if title and isinstance(title, list) else ""
                raise OttenokError(f'frame "{id}"{name}: {error}') from error
        return cls(frames)

    def to_json(self) -> str:
        """RuSentiFrames' format, with each field of a frame on a line."""
        blocks = []
        for frame in self.frames:
            fields = (f"    {_dump(key)}: {_dump(item)}" for key, item in frame.to_dict().items())
            blocks.append(f"  {_dump(frame.id)}: {{\n" + ",\n".join(fields) + "\n  }")
        return "{\n" + ",\n".join(blocks) + "\n}\n"

    def save(self, path: str | PathLike[str]) -> None:
        Path(path).write_text(self.to_json(), "utf-8")

    @property
    def entries(self) -> list[str]:
        """Every frame's entries; one that two frames share comes twice."""
        return [entry for frame in self.frames for entry in frame.entries]

    def look_up(self, phrase: str) -> list[tuple[str, Frame]]:
        """The entries that are this word or phrase in any form, with their frames."""
        words = split_words(phrase)
        return [
            (entry.text, entry.frame)
            for entry in (self._starting_with(words[0].text) if words else ())
            if len(entry.words) == len(words) and _continues(entry, words, 0)
        ]

    def find(self, words: Sequence[Word]) -> list[FrameMatch]:
        """The entries among the words, in order. Where two overlap, the longer one wins."""
        found = [
            (start, entry)
            for start, word in enumerate(words)
            for entry in self._starting_with(word.text)
            if _continues(entry, words, start)
        ]
        matches = []
        taken: set[int] = set()
        for start, entry in sorted(found, key=lambda item: -len(item[1].words)):
            end = start + len(entry.words)
            if taken.isdisjoint(range(start, end)):
                taken.update(range(start, end))
                negated, attitude = _is_negated(words, start), entry.frame.attitude
                sign = attitude and (OPPOSITE[attitude.sign] if negated else attitude.sign)
                matches.append(FrameMatch(start, end, entry.text, entry.frame, negated, sign))
        return sorted(matches, key=lambda match: match.start)

    def _candidates(self, word: str) -> tuple[_Entry, ...]:
        """Entries that begin with the word: of its likeliest reading first, then with a sign."""
        entries: dict[tuple[str, str], _Entry] = {}
        for form in _forms(word):
            for entry in self._by_lemma(form[:_PREFIX]).get(form, ()):
                entries.setdefault((entry.text, entry.frame.id), entry)
        return tuple(entries.values())

    def _index(self, prefix: str) -> dict[str, list[_Entry]]:
        index = defaultdict(list)
        listed = self._by_prefix.get(prefix, [])
        for text, frame in sorted(listed, key=lambda item: item[1].attitude is None):
            words = tuple(word.text.lower() for word in split_words(text))
            for form in _entry_forms(words[0]):
                index[form].append(_Entry(text, frame, words))
        return index


@cache
def _built_in() -> Lexicon:
    return Lexicon.from_json(_BUILT_IN.read_text("utf-8"))


def _prefix(entry: str) -> str:
    head = entry[:_PREFIX].lower()
    if head.isalpha() and all("а" <= letter <= "я" for letter in head):
        return head
    return split_words(entry)[0].text.lower()[:_PREFIX]


@lru_cache(maxsize=20_000)
def _forms(word: str) -> tuple[str, ...]:
    """The word itself and its lemmas, but for rare readings such as «при» from «переть»."""
    word = word.lower()
    if not word[0].isalpha():
        return (word,)
    readings = parses(word)
    likely = [reading for reading in readings if reading.score >= readings[0].score * _RARE_READING]
    states = (normalise(r.normal_form) + _STATE for r in likely if r.tag.POS == "PRTS")
    return tuple(dict.fromkeys([word, *states, *(normalise(r.normal_form) for r in likely)]))


@lru_cache(maxsize=20_000)
def _entry_forms(word: str) -> frozenset[str]:
    """A dictionary form stands for itself alone: the entry «вина» is no form of «вино»."""
    if any(normalise(reading.normal_form) == word for reading in parses(word)):
        return frozenset([word])
    states = [form for form in _forms(word) if form.endswith(_STATE)]
    return frozenset(states or _forms(word))


def _continues(entry: _Entry, words: Sequence[Word], start: int) -> bool:
    return start + len(entry.words) <= len(words) and all(
        not _entry_forms(word).isdisjoint(_forms(words[start + offset].text))
        for offset, word in enumerate(entry.words[1:], 1)
    )


def _is_negated(words: Sequence[Word], start: int) -> bool:
    """An even number of «не» affirms: «не мог не осудить»."""
    negations = auxiliaries = 0
    for index in range(start - 1, max(start - 2 * _MOST_AUXILIARIES, 0) - 1, -1):
        if words[index].text.lower() == "не":
            negations += 1
        elif auxiliaries == _MOST_AUXILIARIES or _AUXILIARIES.isdisjoint(_forms(words[index].text)):
            break
        else:
            auxiliaries += 1
    return negations % 2 == 1


def _without_repeats(items: list[tuple[str, Any]]) -> dict[str, Any]:
    data = dict(items)
    if len(data) < len(items):
        ((key, _),) = Counter(key for key, _ in items).most_common(1)
        raise OttenokError(f'the frame or key "{key}" occurs twice')
    return data


def _dump(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)
