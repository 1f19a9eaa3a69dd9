"""The names that a user watches, found however people write them."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, Self

from ottenok.document import Span
from ottenok.errors import OttenokError
from ottenok.text.characters import word_set
from ottenok.text.homonyms import is_common, is_meant_as_name
from ottenok.text.morphology import is_known
from ottenok.text.name_index import Hit, NameIndex, Stem, declined
from ottenok.text.names.lists import NameList, read_groups
from ottenok.text.names.nouns import LEGAL_FORMS
from ottenok.text.names.spelling import QUOTES
from ottenok.text.transliteration import in_cyrillic, sound_of
from ottenok.text.words import Word, normalise

_PIECE = re.compile(r"[a-z]+|\d+|[^\W\d_a-z]+|[+&,]")
_HANDLE_HUMP = re.compile("(?<=[a-z])(?=[A-Z])")
_HUMP = re.compile("(?<=[a-zа-я])(?=[A-ZА-Я]{2})")  # «YandexGPT», but not «МегаФон»
_LATIN = re.compile("[a-z]")
_IN_HASHTAG = re.compile(r"#[\w-]*$")
_SILENT_E = re.compile("(?:ай|ей)[бвгдзклмнпрстф]$")  # «Билайн» is Beeline.
_ADJECTIVE = re.compile("[ое]вск(?:ий|ая|ое|ие|ого|ому|им|ом|ой|ую|их|ими)")
_INSIDE_NAME = frozenset(QUOTES + "-–.!")
_SMALL_WORDS = word_set("а в во да до же за и из к ко на не ни но о об он от по с со то у я")
_AND = word_set("и или /")
_HANDLE_WORDS = word_set("""
    app bank bot care club corp group help info media moscow msk my news official online press ru
    rus russia shop spb store support team the
""")
_HANDLE_SOUNDS = frozenset(map(sound_of, _HANDLE_WORDS))
_LONG_NAME = 6  # So many letters are no chance, even in the middle of a handle.
_LONGEST_HASHTAG, _LONGEST_NAME, _MOST_WORDS = 60, 250, 30
_STOP = "|"


class _Name(NamedTuple):
    title: str
    letters: str


class _Letters(NamedTuple):
    """A sentence's letters without its spaces and hyphens."""

    text: str
    starts: list[int]
    """Where each word starts, and last where the text ends."""
    edges: set[int]
    """Where a name may start or end: those, and inside «ВТБ24» or «@ru_mts»."""


class _Match(NamedTuple):
    start: int
    end: int
    title: str
    rank: tuple[int, bool, int]
    is_doubtful: bool


class Watchlist:
    """Groups of names to find. It never changes once made, so threads can share it."""

    def __init__(self, groups: Iterable[Sequence[str]]) -> None:
        self.groups = [list(group) for group in groups if group]
        self._names: list[_Name] = []
        self._by_spelling, self._by_sound = NameIndex(), NameIndex()
        for group in self.groups:
            for name in group:
                self._add(name, group[0])

    @classmethod
    def load(cls, source: NameList) -> Self:
        """Read a file in the synonyms' format, or a mapping from a name to its other names."""
        return cls(read_groups(source))

    def find(
        self, text: str, words: Sequence[Word], tagged: Iterable[Span] = ()
    ) -> list[tuple[int, int, str]]:
        """The listed names in one sentence: ranges of its words, each with its group's first name.

        `tagged` are the ranges that the model took for names, which tells a shop from a magnet.
        """
        matches = list(self._matches(text, words, by_sound=False))
        if _LATIN.search("".join(word.text for word in words).lower()):
            matches += self._matches(text, words, by_sound=True)
        if not matches:
            return []
        vouched = {index for start, end, *_ in tagged for index in range(start, end)}
        vouched |= _listed_beside(words, [match for match in matches if not match.is_doubtful])
        found: list[tuple[int, int, str]] = []
        for start, end, title, _, is_doubtful in sorted(matches, key=lambda m: (m.start, m.rank)):
            if found and start < found[-1][1]:
                continue
            if not is_doubtful or start in vouched or is_meant_as_name(words, start, end):
                found.append((start, end, title))
        return found

    def _add(self, name: str, title: str) -> None:
        pieces = _PIECE.findall(" ".join(map(normalise, name.split())).lower())
        if len(name) > _LONGEST_NAME or len(pieces) > _MOST_WORDS:
            raise OttenokError(
                f'"{name[:40]}…" is too long to watch for: '
                f"a name may have {_LONGEST_NAME} characters and {_MOST_WORDS} words"
            )
        if not any(map(str.isalnum, pieces)):
            raise OttenokError(f'"{name}" cannot be watched for: it has no letter or digit')
        if pieces[0] in LEGAL_FORMS and any(map(str.isalnum, pieces[1:])):  # Few write «ООО».
            self._add(" ".join(pieces[1:]), title)
        if "," in pieces:
            self._add(name.replace(",", " "), title)
        letters = "".join(pieces)
        number = len(self._names)
        self._names.append(_Name(title, letters))
        self._by_spelling.add(map(declined, pieces), number)
        if len(letters) < 3:
            return
        if _LATIN.search(letters):
            self._by_spelling.add((declined(in_cyrillic(piece)) for piece in pieces), number)
        if not letters.isascii():
            stems = (Stem(sound_of(p), ("", "e") if _SILENT_E.search(p) else ("",)) for p in pieces)
            self._by_sound.add((stem for stem in stems if stem.letters), number)

    def _matches(self, text: str, words: Sequence[Word], by_sound: bool) -> Iterator[_Match]:
        letters = _letters(words, by_sound)
        index = self._by_sound if by_sound else self._by_spelling
        tags = _tags(text, words)
        starts = letters.edges.union(*(range(*letters.starts[tag : tag + 2]) for tag in tags))
        for start in starts:
            for hit in index.search(letters.text, start):
                first = bisect_right(letters.starts, start) - 1
                last = bisect_right(letters.starts, hit.end - 1) - 1
                name, written = self._names[hit.name], letters.text[start : hit.end]
                is_tag = first in tags
                if not (_is_whole(letters, hit, words, last, is_tag) and _is_spaced(letters, hit)):
                    continue
                is_doubtful = (
                    not is_tag
                    and hit.end in letters.edges
                    and _are_common(words[first : last + 1], written)
                )
                rank = -last, written != name.letters, hit.name
                yield _Match(first, last + 1, name.title, rank, is_doubtful)


def _listed_beside(words: Sequence[Word], sure: list[_Match]) -> set[int]:
    """The words that share a list with a name: «магнит или Ашан»."""
    sides = [(m.start - 1, m.start - 2) for m in sure] + [(m.end, m.end + 1) for m in sure]
    return {far for near, far in sides if 0 <= near < len(words) and words[near].text in _AND}


def _letters(words: Sequence[Word], by_sound: bool) -> _Letters:
    pieces: list[str] = []
    starts, edges, size = [], {0}, 0
    for word in words:
        starts.append(size)
        for piece in _pieces(word.text, by_sound):
            pieces.append(piece)
            size += len(piece)
            edges.add(size)
    return _Letters("".join(pieces), [*starts, size], edges)


@lru_cache(maxsize=20_000)
def _pieces(word: str, by_sound: bool) -> tuple[str, ...]:
    if word in _INSIDE_NAME:
        return ()
    pieces = _PIECE.findall((_HANDLE_HUMP if word[0] == "@" else _HUMP).sub(" ", word).lower())
    if by_sound:
        pieces = [sound_of(piece) if piece.isascii() else _STOP for piece in pieces]
    return tuple(pieces) or (_STOP,)


def _tags(text: str, words: Sequence[Word]) -> set[int]:
    """The handles, and the words of hashtags."""
    around = text[max(0, words[0].start - 1) : words[-1].end] if words else ""
    if "#" not in around and "@" not in around:
        return set()
    return {
        index
        for index, (start, end, word) in enumerate(words)
        if end - start <= _LONGEST_HASHTAG
        and (word[0] == "@" or _IN_HASHTAG.search(text, max(0, start - _LONGEST_HASHTAG), start))
    }


def _is_whole(letters: _Letters, hit: Hit, words: Sequence[Word], last: int, is_tag: bool) -> bool:
    """Whether the name is no mere part of another word, as in «Магнитогорск»."""
    start, end = hit.stems[0][0], hit.end
    if start in letters.edges and end in letters.edges:
        return True
    if is_known(words[last].text):
        return False
    head = letters.text[_edge(letters, start, -1) : start]
    tail = letters.text[end : _edge(letters, end, 1)]
    if not is_tag:
        return bool(_ADJECTIVE.fullmatch(tail))  # «сбербанковский»
    is_long = end - start >= _LONG_NAME and not is_common(letters.text[start:end])
    return is_long or (end - start > 2 and all(map(_is_word_of_tag, (head, tail))))


def _edge(letters: _Letters, at: int, step: int) -> int:
    while at not in letters.edges:
        at += step
    return at


def _is_word_of_tag(letters: str) -> bool:
    is_word = len(letters) > 3 and is_known(letters)
    return not letters or is_word or letters in _HANDLE_WORDS or letters in _HANDLE_SOUNDS


def _is_spaced(letters: _Letters, hit: Hit) -> bool:
    """«Сбер банк» is Сбербанк, but «о зоне» is not Озон, nor «МТС у» a case of МТС."""
    for start, middle, end in hit.stems:
        cuts = [at for at in range(start + 1, end) if at in letters.edges]
        if cuts and cuts[-1] >= middle:
            return False
        cuts = [at for at in cuts if letters.starts[bisect_right(letters.starts, at) - 1] == at]
        parts = (letters.text[a:b] for a, b in zip([start, *cuts], [*cuts, end], strict=True))
        if cuts and any(part in _SMALL_WORDS for part in parts):
            return False
    return True


def _are_common(words: Sequence[Word], letters: str) -> bool:
    if len(words) == 1:  # It may be a part of «магнит-сувенир».
        return is_common(letters) or letters.isdigit()
    return all(is_common(word.text) for word in words if word.text[0].isalnum())
