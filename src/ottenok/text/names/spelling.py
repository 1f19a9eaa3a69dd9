"""A name's words, and their letter case."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from ottenok.text.morphology import parses
from ottenok.text.words import normalise

Words = tuple[str, ...]

QUOTES = "«»\"“”„‟‹›‘'’`"
CYRILLIC = re.compile("[а-яА-Я]+(?:['-][а-яА-Я]+)*")
_QUOTE = re.compile(r"[«»\"“”„‟‹›‘`]|(?<!\w)['’]|['’](?!\w)")
_OPENING_QUOTE = re.compile(rf"(?<!\w)[{QUOTES}](?=\w)")
_AFTER_INITIAL = re.compile(r"(?:(?<=\b[А-ЯЁа-яё]\.)|(?<=\b(?:ул|пр|пл|им)\.))(?=[А-ЯЁа-яё])")
_BRACKETS = re.compile(r"(?<=\S)\s*\(([^()]*)\)?\s*$")
_STOP = re.compile(r"(?<=\w{4})\.+$")
_EDGES = " ,;:()[]—–-…*"
_PROPER = frozenset(["Name", "Surn", "Patr", "Geox", "Orgn", "Trad"])
_LONGEST_ABBREVIATION = 7


class Spelling(NamedTuple):
    words: Words
    """Normalised, without quotes; letter case is kept."""
    quote: int | None
    """The index of the word that the first opening quote stands before."""
    aside: str
    """What stood in brackets at the end."""
    innermost: int = 0
    """How many words the last opening quote stands before."""


@lru_cache(maxsize=20_000)
def spell(name: str) -> Spelling:
    text, aside = " ".join(map(normalise, name.split())), ""
    if brackets := _BRACKETS.search(text):
        text, aside = text[: brackets.start()], brackets[1].strip(QUOTES + " ")
    text = _AFTER_INITIAL.sub(" ", text)
    words = _STOP.sub("", _QUOTE.sub(" ", text).strip(_EDGES)).replace(" ,", ",").split()
    quote = _QUOTE.search(text)
    index = len(text[: quote.start()].split()) if quote else len(words)
    openings = [opening.end() for opening in _OPENING_QUOTE.finditer(text)] if quote else []
    innermost = len(text[openings[-1] :].split()) if openings else 0
    first = index if index < len(words) else None
    return Spelling(tuple(words) or (text or "?",), first, aside, innermost)


def fold(words: Iterable[str]) -> str:
    return " ".join(words).lower()


def respell(written: str, form: str) -> str:
    """The lower-case `form` of a word, with the capitals of its `written` form."""
    if written.lower() == form:
        return written
    for joint in "-.":
        if joint in written and written.count(joint) == form.count(joint):
            return joint.join(map(respell, written.split(joint), form.split(joint)))
    shared = 0
    while shared < len(form) and written[shared : shared + 1].lower() == form[shared]:
        shared += 1
    return written[:shared] + (form[shared:].upper() if written.isupper() else form[shared:])


def is_abbreviation(word: str) -> bool:
    """Whether a word is written in capitals for another reason than a headline."""
    return len(word) > 1 and word.isupper() and _may_be_abbreviation(word.lower())


def _may_be_abbreviation(word: str) -> bool:
    if not CYRILLIC.fullmatch(word):
        return True
    best = parses(word)[0]
    if best.is_known:
        return "Abbr" in best.tag or (len(word) <= 3 and best.tag.POS == "NOUN")
    return len(word) <= _LONGEST_ABBREVIATION


def case_fault(words: Words) -> int:
    """Ranks spellings of one name: 0 for mixed case, 1 for capitals, 2 for lower case."""
    text = "".join(words)
    return 2 if text.islower() else int(text.isupper())


def show(words: Words) -> str:
    """A place or an organisation, with its capitals restored if they were lost."""
    if case_fault(words):
        words = tuple(map(_recase, words))
    name = " ".join(words)
    return name[0].upper() + name[1:] if CYRILLIC.match(name) else name


def _recase(word: str) -> str:
    if not CYRILLIC.fullmatch(word) or is_abbreviation(word):
        return word
    best = parses(word.lower())[0]
    if best.is_known and "Abbr" in best.tag and len(word) > 1:
        return word.upper()
    is_proper = best.tag.grammemes & _PROPER or (not best.is_known and best.tag.POS != "ADJF")
    return word.title() if is_proper else word.lower()
