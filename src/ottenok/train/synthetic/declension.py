"""Declension of names and agreement of verbs, cached."""

import re
from functools import cache

from pymorphy3.analyzer import Parse

from ottenok.text.morphology import parses

CASES = ("nom", "gen", "dat", "acc", "ins", "loc")
Forms = tuple[str, ...]

_CASE_TAGS = ("nomn", "gent", "datv", "accs", "ablt", "loct")
_ODD_FORMS = {"Infr", "Arch", "Slng", "Erro", "Dist", "Abbr", "V-oy", "V-ey", "V-be", "V-bi"}
# The dictionary guesses badly at invented names. Ending, letters to cut, five oblique endings.
_ENDINGS_IN_A = (
    ("ия$", 1, "и и ю ей и"),
    ("я$", 1, "и е ю ей е"),
    ("[жшч]а$", 1, "и е у ей е"),
    ("[гкх]а$", 1, "и е у ой е"),
    ("[^аеиоуэ]а$", 1, "ы е у ой е"),
)
_MALE = (
    ("ий$", 1, "я ю я ем и"),
    ("[йь]$", 1, "я ю я ем е"),
    ("[жшчщц]$", 0, "а у а ем е"),
    ("[бвгдзклмнпрстфх]$", 0, "а у а ом е"),
    *_ENDINGS_IN_A,
)
_RUSSIAN_SURNAMES = {
    "masc": (("(ов|ев|ёв|ин|ын)$", 0, "а у а ым е"), ("кий$", 2, "ого ому ого им ом")),
    "femn": (("(ов|ев|ёв|ин|ын)а$", 1, "ой ой у ой ой"), ("ая$", 2, "ой ой ую ой ой")),
}
_PREPOSITIONS = {
    "с": ("со", re.compile("[сзшж][бвгджзклмнпрстфхцч]|щ", re.I)),
    "в": ("во", re.compile("[вф][бвгджзклмнпрстфхцчь]", re.I)),
    "о": ("об", re.compile("[аиоуэaio]", re.I)),
}


def fixed(word: str) -> Forms:
    return (word,) * len(CASES)


def joined(*parts: Forms) -> Forms:
    return tuple(" ".join(words) for words in zip(*parts, strict=True))


def preposition_before(preposition: str, text: str) -> str:
    variant, start = _PREPOSITIONS.get(preposition, (preposition, None))
    return variant if start and start.match(text.lstrip('«"')) else preposition


@cache
def decline_person(word: str, gender: str, *, russian_surname: bool = False) -> Forms:
    if word.endswith(("ых", "их")):
        return fixed(word)
    rules = _MALE if gender == "masc" else _ENDINGS_IN_A
    for ending, cut, endings in (*(_RUSSIAN_SURNAMES[gender] if russian_surname else ()), *rules):
        if re.search(ending, word):
            return (word, *(word[: len(word) - cut] + new for new in endings.split()))
    return fixed(word)


@cache
def decline(phrase: str, *, animate: bool = False) -> tuple[Forms, str]:
    """The six cases and the gender (or "plur") of adjectives, a noun and an unchanging tail."""
    *before, last = words = phrase.split()
    index = next((i for i, word in enumerate(before) if not _adjective(word)), len(before))
    noun, gender = _decline_noun(words[index] if before else last, animate)
    parts = []
    for word in words[:index]:
        reading = _adjective(word)
        assert reading
        number = {"plur"} if gender == "plur" else {"sing", gender}
        forms = [_recased(form_of(reading, case, *number) or word, word) for case in _CASE_TAGS]
        if gender != "femn":
            forms[3] = forms[1 if noun[3] != noun[0] else 0]
        parts.append(tuple(forms))
    return joined(*parts, noun, *map(fixed, words[index + 1 :])), gender


@cache
def form_of(reading: Parse, *grammemes: str) -> str | None:
    forms = [form for form in reading.lexeme if set(grammemes) <= form.tag.grammemes]
    # Keep the degree and the tense of a participle, and prefer the standard spelling.
    forms.sort(
        key=lambda form: (
            bool(form.tag.grammemes & _ODD_FORMS),
            len(form.tag.grammemes ^ reading.tag.grammemes),
        )
    )
    return forms[0].word if forms else None


@cache
def conjugate(infinitive: str, aspect: str, *grammemes: str) -> str | None:
    readings = [p for p in parses(infinitive) if p.tag.POS == "INFN"]
    readings.sort(key=lambda reading: reading.tag.aspect != aspect)
    return form_of(readings[0], *grammemes) if readings else None


@cache
def agree(word: str, gender: str) -> str:
    """A verb, participle, adjective or pronoun, given in the masculine, in another gender."""
    if gender == "masc":
        return word
    for reading in parses(word):
        tag = reading.tag
        if tag.POS in ("VERB", "PRTS", "PRTF", "ADJS", "ADJF", "NPRO") and tag.number == "sing":
            if not tag.gender and gender != "plur":
                return word
            kept = [str(value) for value in (tag.POS, tag.case, tag.tense, tag.person) if value]
            return _recased(form_of(reading, gender, *kept) or word, word)
    raise ValueError(f"cannot make «{word}» agree")


def _adjective(word: str) -> Parse | None:
    return next(
        (p for p in parses(word) if p.tag.POS in ("ADJF", "PRTF") and "nomn" in p.tag), None
    )


def _decline_noun(word: str, animate: bool) -> tuple[Forms, str]:
    if word.isupper() or word.isascii():
        return fixed(word), "masc"
    nouns = [p for p in parses(word) if p.is_known and {"NOUN", "nomn"} in p.tag]
    if nouns:
        noun = min(nouns, key=lambda p: (("anim" in p.tag) != animate, "Geox" not in p.tag))
        number = str(noun.tag.number)
        forms = tuple(_recased(form_of(noun, case, number) or word, word) for case in _CASE_TAGS)
        gender = str(noun.tag.gender) if noun.tag.gender else "masc"
        return (word, *forms[1:]), "plur" if number == "plur" else gender
    if word.endswith(("а", "я")):
        return decline_person(word, "femn"), "femn"
    if word.endswith(("нефть", "сталь", "связь")):
        return tuple(word[:-1] + ending for ending in ("ь", "и", "и", "ь", "ью", "и")), "femn"
    forms = decline_person(word, "masc")
    return (forms if animate else (*forms[:3], word, *forms[4:])), "masc"


def _recased(form: str, model: str) -> str:
    cased = (a.upper() if b.isupper() else a for a, b in zip(form, model, strict=False))
    return "".join(cased) + form[len(model) :]
