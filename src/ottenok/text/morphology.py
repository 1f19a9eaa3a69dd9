"""Cached dictionary look-ups. Words may come in any letter case."""

from functools import cache, lru_cache

from pymorphy3 import MorphAnalyzer
from pymorphy3.analyzer import Parse

from ottenok.text.characters import without_yo

PROPER = ("Name", "Surn", "Patr", "Geox", "Orgn")
"""The dictionary's marks of a proper name."""

# No dictionary word is longer, and the guesser is slow on junk.
_LONGEST_WORD = 40
# By a paradigm and a form in it: how many letters go, and which come. The dictionary bounds it.
_to_nominative: dict[tuple[int, int], tuple[int, str]] = {}


@cache
def dictionary() -> MorphAnalyzer:
    return MorphAnalyzer()


def is_known(word: str) -> bool:
    """Whether the dictionary has this very form. Far quicker than parsing it."""
    return len(word) <= _LONGEST_WORD and dictionary().word_is_known(_encodable(word))


def _encodable(word: str) -> str:
    """The dictionary cannot take a lone surrogate."""
    return word.encode(errors="replace").decode()


def parses(word: str) -> tuple[Parse, ...]:
    """Every reading of a word, the likeliest first."""
    word = word.lower() if len(word) > 1 else word  # Only an initial needs its capital.
    return _listed(word) or _guessed(word)


def _parse(word: str) -> tuple[Parse, ...]:
    return tuple(dictionary().parse(_encodable(word[-_LONGEST_WORD:])))


@lru_cache(maxsize=15_000)
def _listed(word: str) -> tuple[Parse, ...]:
    return _parse(word) if is_known(word) else ()


# An unknown word may have dozens of readings, so fewer of these are kept.
_guessed = lru_cache(maxsize=2_000)(_parse)


def nominative_of(parse: Parse) -> str:
    """The reading's word in the nominative, without ё. Its number and gender stay."""
    word, source = parse.word, parse.methods_stack[0]
    if len(source) != 4 or "-" in word:
        return without_yo((parse.inflect({"nomn"}) or parse).word)
    # Inflecting builds every form of the word, but words of one paradigm all change alike.
    if (change := _to_nominative.get(source[2:])) is None:
        form = (parse.inflect({"nomn"}) or parse).word
        kept = max(size for size in range(len(word) + 1) if word[:size] == form[:size])
        change = len(word) - kept, form[kept:]
        if kept > 1:  # «люди» and «человек» share no stem.
            _to_nominative[source[2:]] = change
    return without_yo(word[: len(word) - change[0]] + change[1])


@lru_cache(maxsize=20_000)
def lemmas(word: str) -> tuple[str, ...]:
    """The word's possible dictionary forms, in lower case and without ё, the likeliest first."""
    forms = (word[:-_LONGEST_WORD].lower() + parse.normal_form for parse in parses(word))
    return tuple(dict.fromkeys(map(without_yo, forms)))


def lemma(word: str) -> str:
    return lemmas(word)[0]
