"""Cached dictionary look-ups. Words may come in any letter case."""

from functools import cache, lru_cache

from pymorphy3 import MorphAnalyzer
from pymorphy3.analyzer import Parse

# No dictionary word is longer, and the guesser is slow on junk.
_LONGEST_WORD = 40


@cache
def dictionary() -> MorphAnalyzer:
    return MorphAnalyzer()


@lru_cache(maxsize=20_000)
def parses(word: str) -> tuple[Parse, ...]:
    """Every reading of a word, the likeliest first."""
    return tuple(dictionary().parse(word[-_LONGEST_WORD:]))


@lru_cache(maxsize=100_000)
def lemmas(word: str) -> tuple[str, ...]:
    """The word's possible dictionary forms, in lower case and without ё, the likeliest first."""
    return tuple(dict.fromkeys(parse.normal_form.replace("ё", "е") for parse in parses(word)))


def lemma(word: str) -> str:
    return lemmas(word)[0]
