"""Many names at once, found in a run of letters whatever their endings and spaces."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

_ADJECTIVE = "ый ий ой ая яя ое ее ые ие ого его ому ему ым им ом ем ей ую юю ых их ыми ими"
# A nominative's ending, and what may stand in its place; 0 is nothing.
_DECLENSIONS = (
    ("(?<=..)(?:ый|[гкхжчшщн]ий|ая|яя|ое|ее|ые|[гкх]ие)$", None),
    ("(?<=..)ой$", _ADJECTIVE + " оя ою оем ое"),
    ("(?<=..)а$", "а ы и е у ой ей ою"),
    ("(?<=..)я$", "я и е ю ей"),
    ("(?<=..)й$", "й я ю ем е и"),
    ("(?<=..)ь$", "ь я ю ем е и ью"),
    ("(?<=...)о$", "о а у ом е"),
    ("(?<=..и)е$", "е я ю ем и"),
    ("(?<=...[бвгджзклмнпрстфхцчшщ])[ыи]$", "ы и 0 ов ей ам ям ами ями ах ях"),
    ("(?<=..[оеи][вн])$", "0 а у ом ым е"),
    ("(?<=.[бвгджзклмнпрстфхцчшщ])$", "0 а у ом ем е"),
)
_PATTERNS = tuple((re.compile(ending), others) for ending, others in _DECLENSIONS)
_FLEETING_VOWEL = re.compile("(?<=..[^аеиоуыэюя])[ое](?=[кц]$)|(?<=ел)е(?=к$)|(?<=р)е(?=л$)")


class Stem(NamedTuple):
    letters: str
    endings: tuple[str, ...]


class Hit(NamedTuple):
    end: int
    name: int
    stems: tuple[tuple[int, int, int], ...]
    """Where each word's stem starts and ends, and where its ending ends."""


@dataclass(slots=True)
class _Node:
    following: dict[str, dict[tuple[str, ...], "_Node"]] = field(default_factory=dict)
    names: tuple[int, ...] = ()


class NameIndex:
    """A trie of stems. A search takes no longer for more names."""

    def __init__(self) -> None:
        self._root = _Node()
        self._beginnings: set[str] = set()

    def add(self, stems: Iterable[Stem], name: int) -> None:
        node = self._root
        for letters, endings in stems:
            self._beginnings.update(letters[:size] for size in range(1, len(letters) + 1))
            node = node.following.setdefault(letters, {}).setdefault(endings, _Node())
        node.names += (name,)

    def search(self, letters: str, start: int) -> Iterator[Hit]:
        """Every name that begins at `start`, wherever it ends."""
        paths: list[tuple[_Node, int, tuple[tuple[int, int, int], ...]]] = [(self._root, start, ())]
        for node, at, stems in paths:
            for middle in range(at + 1, len(letters) + 1):
                if (stem := letters[at:middle]) not in self._beginnings:
                    break
                for endings, child in node.following.get(stem, _NONE).items():
                    for ending in endings:
                        if letters.startswith(ending, middle):
                            end = middle + len(ending)
                            path = *stems, (at, middle, end)
                            yield from (Hit(end, name, path) for name in child.names)
                            if child.following:
                                paths.append((child, end, path))


_NONE: dict[tuple[str, ...], _Node] = {}


def declined(word: str) -> Stem:
    """A lower-case word's stem, with the endings of its cases. Brands are in no dictionary."""
    for pattern, others in _PATTERNS:
        if ending := pattern.search(word):
            if others is None:
                return Stem(word[:-2], _endings(_ADJECTIVE + " ия ию ием ии"))
            if vowel := _FLEETING_VOWEL.search(word):  # «Перекресток», «Перекрестка»
                whole, short = word[vowel.start() :], word[vowel.end() :]
                return Stem(word[: vowel.start()], _endings(others, whole, short))
            return Stem(word[: ending.start()], _endings(others))
    return Stem(word, ("",))


@cache
def _endings(endings: str, *links: str) -> tuple[str, ...]:
    return tuple(link + ending.strip("0") for link in links or [""] for ending in endings.split())
