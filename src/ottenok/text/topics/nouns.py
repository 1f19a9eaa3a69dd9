"""One word as a topic: whether it is a noun, and how its nominative is spelt."""

import re

from pymorphy3.analyzer import Parse

from ottenok.text.characters import without_yo
from ottenok.text.morphology import PROPER, is_known, nominative_of, parses

_CLOSED_CLASSES = ("PREP", "CONJ", "PRCL", "NPRO", "NUMR", "INTJ", "PRED", "Apro", "Anum")
_CYRILLIC = re.compile("[а-я]", re.IGNORECASE)
_VOWEL = re.compile("[аеиоуыэюяaeiouy]", re.IGNORECASE)
_DECLINED = re.compile("(?:[уюеы]|[гкхжшчщлни]и|[ое][вмй]|[ая][мх])$")
_ADJECTIVAL = re.compile("(?:[ыи][йехм]|ая|[ое]го|ому|ую|[ыи]ми|[нв]о[ей]|[сц]ко[ейм])$")
_LONGEST_ABBREVIATION = 5
_NOMINATIVE_ODDS = 3


def is_foreign(word: str) -> bool:
    return any(map(str.isalpha, word)) and not _CYRILLIC.search(word)


def noun_readings(word: str) -> list[Parse]:
    """Common nouns first. A name needs its capital, or to be nothing else."""
    found = parses(word)
    if len(word) < 2 or any(mark in found[0].tag for mark in _CLOSED_CLASSES):
        return []
    nouns = [parse for parse in found if parse.tag.POS == "NOUN"]
    # A target is in the nominative more often than a word of running text is.
    nouns.sort(key=lambda p: -p.score * (_NOMINATIVE_ODDS if p.tag.case == "nomn" else 1))
    common = [parse for parse in nouns if not _is_proper(parse)]
    if common and not (word.istitle() and _is_proper(found[0])):
        return common
    return nouns if word[0].isupper() or len(nouns) == len(found) else []


def is_noun(word: str) -> bool:
    if not _CYRILLIC.search(word):
        return False
    if is_known(word.lower()):
        return bool(noun_readings(word)) and parses(word)[0].tag.POS != "ADVB"
    # The guesser takes many a new noun for a verb or a short adjective.
    best = parses(word)[0].tag.POS
    if best in ("ADJF", "PRTF"):
        return not _ADJECTIVAL.search(word.lower())
    return not (best in ("INFN", "ADVB") or word.lower().endswith(("ся", "сь")))


def agreeing(adjective: str, noun: Parse) -> Parse | None:
    """The reading of the word that agrees with the noun as its adjective."""
    for parse in parses(adjective):
        tag = parse.tag
        is_alike = (tag.case, tag.number) == (_case(noun), noun.tag.number)
        if tag.POS in ("ADJF", "PRTF") and is_alike and tag.gender in (None, noun.tag.gender):
            return parse
    return None


def spell_noun(word: str, reading: Parse | None) -> str:
    lower = word.lower()
    if not is_known(lower):
        return _spell_unknown(word)
    if reading is None:
        return lower
    if "Abbr" in reading.tag and (word.isupper() or not _VOWEL.search(word)):
        return word.upper()
    if _is_proper(reading):
        return nominative_of(reading).title()
    return without_yo(reading.normal_form)


def spell_foreign(word: str) -> str:
    if not (word.islower() or word.isupper()):
        return word
    is_short = len(word) <= 3 or (word.isupper() and len(word) <= _LONGEST_ABBREVIATION)
    return word.upper() if is_short or not _VOWEL.search(word) else word.capitalize()


def _spell_unknown(word: str) -> str:
    lower = word.lower()
    if not _VOWEL.search(word) or (word.isupper() and len(word) <= _LONGEST_ABBREVIATION):
        return word.upper()
    # A target is mostly in the nominative, so a word that looks like one is left alone.
    guesses = [p.normal_form for p in parses(word) if p.tag.POS == "NOUN" and "Fixd" not in p.tag]
    if not guesses or not _DECLINED.search(lower):
        return lower
    guesses = list(map(without_yo, guesses))
    if lower.endswith(("ы", "ов", "ом")):
        return next((g for g in guesses if lower.startswith(g) and g != lower), guesses[0])
    return guesses[0]


def _case(noun: Parse) -> str:
    return {"gen2": "gent", "loc2": "loct"}.get(str(noun.tag.case), str(noun.tag.case))


def _is_proper(parse: Parse) -> bool:
    return any(mark in parse.tag for mark in (*PROPER, "Trad"))
