"""Names across the two alphabets."""

import re
from functools import lru_cache

_LATIN = "a b v g d e zh z i i k l m n o p r s t u f h ts ch sh sh - i - e iu ia"
_TO_LATIN = str.maketrans(
    dict(zip("абвгдежзийклмнопрстуфхцчшщъыьэюя", _LATIN.split(), strict=True)) | {"ъ": "", "ь": ""}
)
# Spellings of one sound, in Russian transliterations and in English.
_SOUNDS = tuple(
    (re.compile(spelling), sound)
    for spelling, sound in [
        ("s[hc]+h", "sh"),
        ("kh", "h"),
        ("ph", "f"),
        ("ck|q|c(?![hei])", "k"),
        ("c(?!h)|tz", "ts"),
        ("x", "ks"),
        ("w", "v"),
        ("oo", "u"),
        ("ee|[ae]?[ijy]+", "i"),
        ("(?<=[aeiou])s(?=[aeiou])", "z"),
        (r"([a-z])\1", r"\1"),
    ]
)
_SPELLINGS = (
    "shch:щ sch:щ zh:ж kh:х ch:ч sh:ш ph:ф ck:к ya:я yu:ю ee:и oo:у ay:ай ey:ей oy:ой x:кс j:дж "
    "a:а b:б c:к d:д e:е f:ф g:г h:х i:и k:к l:л m:м n:н o:о p:п q:к r:р s:с t:т u:у v:в w:в "
    "y:и z:з"
)
_CYRILLIC = dict(pair.split(":") for pair in _SPELLINGS.split())
_SPELLING = re.compile("|".join(_CYRILLIC))


@lru_cache(maxsize=5_000)
def sound_of(word: str) -> str:
    """Latin letters that a lower-case word shares with its transliterations: яндекс, yandex."""
    word = word.translate(_TO_LATIN)
    for spelling, sound in _SOUNDS:
        word = spelling.sub(sound, word)
    return word


def in_cyrillic(word: str) -> str:
    """A lower-case word, letter by letter: «ozon» is «озон»."""
    return _SPELLING.sub(lambda letters: _CYRILLIC[letters[0]], word)
