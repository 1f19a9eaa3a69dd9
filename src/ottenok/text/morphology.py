"""Cached dictionary look-ups. Words may come in any letter case."""

from functools import cache, lru_cache

from pymorphy3 import MorphAnalyzer
from pymorphy3.analyzer import Parse

from ottenok.text.characters import without_yo

PROPER = ("Name", "Surn", "Patr", "Geox", "Orgn")
"""The dictionary's marks of a proper name."""

# No dictionary word is longer, and the guesser is slow on junk.
_LONGEST_WORD = 40


@cache
def dictionary() -> MorphAnalyzer:
    return MorphAnalyzer()


def is_known(word: str) -> bool:
    """Whether the dictionary has this very form. Far quicker than parsing it."""
    return len(word) <= _LONGEST_WORD and dictionary().word_is_known(_encodable(word))


def _encodable(word: str) -> str:
    """The dictionary cannot take a lone surrogate."""
    return word.encode(errors="replace").decode()


@lru_cache(maxsize=10_000)
def parses(word: str) -> tuple[Parse, ...]:
    """Every reading of a word, the likeliest first."""
    return tuple(dictionary().parse(_encodable(word[-_LONGEST_WORD:])))


@lru_cache(maxsize=20_000)
def lemmas(word: str) -> tuple[str, ...]:
    """The word's possible dictionary forms, in lower case and without ё, the likeliest first."""
    forms = (word[:-_LONGEST_WORD].lower() + parse.normal_form for parse in parses(word))
    return tuple(dict.fromkeys(map(without_yo, forms)))


def lemma(word: str) -> str:
    return lemmas(word)[0]
