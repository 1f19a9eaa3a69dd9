"""Words and punctuation marks, normalised, with offsets into the original text."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

# Stress marks, soft hyphens, zero-width and direction marks, emoji variation selectors.
_INVISIBLE = "\u0300-\u036f\u00ad\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff"
_LETTERS = rf"[^\W_](?:[^\W_]|[{_INVISIBLE}])*"
# «премьер-министр» is one word; «Россия-НАТО» is three, so that each name can be found.
_WORD = re.compile(
    rf"https?://[^\s<>«»\"]*[^\s<>«»\".,;:!?)]"
    rf"|\d+(?:[.,:]\d+)+"
    rf"|{_LETTERS}(?:[-\u2010\u2011'’](?=[a-zа-яё\d]){_LETTERS})*"
    rf"|([^\s{_INVISIBLE}])\1*"
)
_INVISIBLE_RUN = re.compile(f"[{_INVISIBLE}]+")
_PLAIN = str.maketrans("ёЁѐѝ\u2010\u2011’\u00a0\u202f", "еЕеи--'  ")
_LATIN_TWINS = "aceopxyABCEHKMOPTX"
_TO_CYRILLIC = str.maketrans(_LATIN_TWINS, "асеорхуАВСЕНКМОРТХ")
_CYRILLIC_WITH_TWINS = re.compile(f"(?=.*[а-яА-Я])[а-яА-Я{_LATIN_TWINS}]+")
_SURROGATE = re.compile("[\ud800-\udfff]")


class Word(NamedTuple):
    start: int
    end: int
    text: str
    """The normalised spelling; letter case is kept."""


@lru_cache(maxsize=30_000)
def normalise(word: str) -> str:
    """Spell a word or a name without ё, stress marks, soft hyphens and stray Latin letters."""
    word = unicodedata.normalize("NFC", _SURROGATE.sub("\ufffd", word))
    word = _INVISIBLE_RUN.sub("", word).translate(_PLAIN)
    return word.translate(_TO_CYRILLIC) if _CYRILLIC_WITH_TWINS.fullmatch(word) else word


def split_words(text: str, start: int = 0, end: int | None = None) -> list[Word]:
    matches = _WORD.finditer(text, start, len(text) if end is None else end)
    return [Word(*match.span(), normalise(match[0])) for match in matches]


def word_range(words: Sequence[Word], start: int, end: int) -> tuple[int, int]:
    """The indices of the words that a span of characters touches; empty if it touches none."""
    first = bisect_right(words, start, key=lambda word: word.end)
    return first, max(first, bisect_left(words, end, key=lambda word: word.start))
