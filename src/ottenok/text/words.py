"""Words and punctuation marks, normalised, with offsets into the original text."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ottenok.text.characters import GAP, INVISIBLE, JOINER, SMILEY, visible, without_yo, word_set
from ottenok.text.hashtags import split_hashtag
from ottenok.text.morphology import is_known, parses

_LETTERS = rf"[^\W_]++(?:{GAP}*+(?:[^\W_]|[{INVISIBLE}])++)*+"
# «премьер-министр» is one word; «Россия-НАТО» is three, so that each name can be found.
_WORD = re.compile(
    r"[А-Яа-я]++(?=[ ,.])|"  # Most words, at once.
    rf"https?://[^\s<>«»\"]*[^\s<>«»\".,;:!?)]"
    rf"|\d++(?:[.,:]\d+)+"
    rf"|{_LETTERS}(?:{GAP}*+[-\u2010\u2011'’][{GAP}{JOINER}]*+(?=[a-zа-яё\d]){_LETTERS})*"
    rf"|(?<![\w&])#{GAP}*+(?P<hashtag>\d*+[^\W\d_]\w*+(?:-\w++)*)"
    rf"|(?<!\w)@[A-Za-z0-9_]++(?:\.[a-z0-9_]+)*"
    rf"|{SMILEY}|[\U0001f1e6-\U0001f1ff]{{2}}"
    rf"|(?P<mark>[^\s{INVISIBLE}{GAP}])(?P=mark)*{JOINER}*"
)
_PLAIN = str.maketrans("ѐѝ\u2010\u2011’\u00a0\u202f", "еи--'  ")
_LATIN_TWINS = "aceopxyABCEHKMOPTX"
_TO_CYRILLIC = str.maketrans(_LATIN_TWINS, "асеорхуАВСЕНКМОРТХ")
_CYRILLIC_WITH_TWINS = re.compile(f"(?=.*[а-яА-Я])[а-яА-Я{_LATIN_TWINS}]+")
_ALREADY_PLAIN = re.compile("[а-яА-Я]+|[ -~]+")
_SURROGATE = re.compile("[\ud800-\udfff]")
_VERDICT_NOUNS = word_set("""
    бомба огонь пушка сказка песня мечта прелесть чудо зверь супер блеск ужас кошмар жесть отстой
    хлам дрянь гадость фигня ерунда позор барахло дерьмо говно
""")


class Word(NamedTuple):
    start: int
    end: int
    text: str
    """The normalised spelling; letter case is kept."""


@lru_cache(maxsize=30_000)
def normalise(word: str) -> str:
    """Spell a word or a name without ё, stress marks, soft hyphens and stray Latin letters."""
    if _ALREADY_PLAIN.fullmatch(word):
        return word
    word = unicodedata.normalize("NFC", _SURROGATE.sub("\ufffd", word))
    word = without_yo(visible(word)).translate(_PLAIN)
    return word.translate(_TO_CYRILLIC) if _CYRILLIC_WITH_TWINS.fullmatch(word) else word


def split_words(text: str, start: int = 0, end: int | None = None) -> list[Word]:
    """A hashtag gives its words, without the «#». A handle, an emoji or a smiley is one word."""
    words = []
    for match in _WORD.finditer(text, start, len(text) if end is None else end):
        if match.lastgroup == "hashtag":
            tag, at = match["hashtag"], match.start("hashtag")
            words += [Word(at + a, at + b, normalise(tag[a:b])) for a, b in split_hashtag(tag)]
        elif "-" in match[0] and _stands_for_a_dash(match[0]):
            hyphen = text.index("-", match.start())
            parts = pairwise([match.start(), hyphen, hyphen + 1, match.end()])
            words += [Word(a, b, normalise(text[a:b])) for a, b in parts]
        else:
            words.append(Word(match.start(), match.end(), normalise(match[0])))
    return words


@lru_cache(maxsize=10_000)
def _stands_for_a_dash(word: str) -> bool:
    """Reviews write «печка-слабая» and «звук-бомба» for a thing and the verdict on it."""
    thing, _, verdict = word.lower().partition("-")
    if is_known(word.lower()) or len(thing) < 3 or not (is_known(thing) and is_known(verdict)):
        return False
    judges = verdict in _VERDICT_NOUNS or parses(verdict)[0].tag.POS in ("ADJF", "ADJS", "ADVB")
    return judges and len(verdict) > 3 and any({"NOUN", "nomn"} in p.tag for p in parses(thing))


def word_range(words: Sequence[Word], start: int, end: int) -> tuple[int, int]:
    """The indices of the words that a span of characters touches; empty if it touches none."""
    first = bisect_right(words, start, key=lambda word: word.end)
    return first, max(first, bisect_left(words, end, key=lambda word: word.start))
