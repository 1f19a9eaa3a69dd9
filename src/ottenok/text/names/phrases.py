"""The possible nominatives of a place or an organisation: only the head phrase declines."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from math import log
from typing import NamedTuple

from pymorphy3.tagset import OpencorporaTag

from ottenok.text.brands import is_domain
from ottenok.text.characters import without_yo
from ottenok.text.morphology import is_known, lemma, nominative_of, parses
from ottenok.text.names.endings import CASES, fixed_cost, stem, undo_ending
from ottenok.text.names.nouns import CARS, DECLINE_TOGETHER, FIRMS, KINDS, LEGAL_FORMS, TOWNS
from ottenok.text.names.spelling import CYRILLIC, Spelling, Words, is_abbreviation, respell

_DECLINED_ABBREVIATION = re.compile("([А-Я]{2,})(?:а|у|е|ом|ем)")
_DOTTED = re.compile(r"([^\W\d_]{2,})\.([^\W\d_]{2,})")
_ADJECTIVAL_NOUNS = frozenset(["сборн", "приемн"])
_ORDINAL = re.compile(r"(\d+)-(?:[ыо]?[йм]|о?го|о?му|а?я|у?ю|[оы]?е|ы?х)")
_FEMININE = re.compile("(?:(?<!ба)[внлчш]ка|щина|ия)$")
_SAME_CASE = {"gen2": "gent", "loc2": "loct", "acc2": "accs"}
_LONGEST_HEAD = 6
_UNCHANGED = 5.0


class PhraseForm(NamedTuple):
    words: Words
    """Nominative, with the capitals as written."""
    case: str
    cost: float


class _Form(NamedTuple):
    nominative: str
    case: str
    agreement: str | None
    """masc, femn, neut or plur; None agrees with all."""
    cost: float
    is_shared: bool = False
    """A plural that stands for this singular: «[Тверской и] Псковской областях»."""


@lru_cache(maxsize=10_000)
def read_phrase(spelling: Spelling) -> tuple[PhraseForm, ...]:
    """Readings from the likeliest; «компании „Заря“» and «города Твери» lose their first word."""
    words, quote = spelling.words, spelling.quote
    if start := _own_name_start(spelling):
        if _lemma(words[start - 1]) not in TOWNS:
            return tuple(PhraseForm(words[start:], case, 0) for case in CASES)
        words, quote = words[start:], None
    return read_words(words, quote or len(words))


@lru_cache(maxsize=5_000)
def read_words(words: Words, limit: int) -> tuple[PhraseForm, ...]:
    """Readings in which no word from `limit` on changes."""
    costs = {(words, case): _UNCHANGED for case in CASES}
    for head in range(min(limit + 1, len(words), _LONGEST_HEAD)):
        rest = words[head + 1 :]
        bonus = sum(map(_attribute_bonus, words[:head]))
        for noun in _nouns(words[head]):
            attributes = [_agree(word, noun) for word in words[:head]]
            if None not in attributes and (head or not noun.is_shared):
                tail = _apposition(rest, noun) if head + 1 < limit else rest
                name = *filter(None, attributes), respell(words[head], noun.nominative), *tail
                costs[name, noun.case] = min(noun.cost - bonus, costs.get((name, noun.case), 1e9))
        if not (_adjectives(words[head]) or _is_filler(words[head])):
            break
    readings = [PhraseForm(nominative, case, cost) for (nominative, case), cost in costs.items()]
    return tuple(sorted(readings, key=lambda reading: reading.cost))


def _lemma(word: str) -> str:
    word = word.lower()
    return lemma(word) if CYRILLIC.fullmatch(word) and word not in LEGAL_FORMS else word


def _own_name_start(spelling: Spelling) -> int:
    words, quote = spelling.words, spelling.quote
    start = 0
    for index, (word, name) in enumerate(pairwise(words[:_LONGEST_HEAD]), 1):
        kind = _lemma(word)
        is_marked = index == quote or (name.isascii() and name[0].isalpha())
        if kind in LEGAL_FORMS or (kind in TOWNS and name[0].isupper()):
            start = index
        elif kind in KINDS and is_marked:
            return index
        elif kind in FIRMS and (name[0].isupper() or len(words) == 2):
            return index if may_be_nominative(words[index:]) else start
        elif start or index == quote or not _adjectives(word):
            break
    return start


def may_be_nominative(words: Words) -> bool:
    readings = read_words(words, len(words))
    return any(r.case == "nomn" and r.cost < readings[0].cost + 3 for r in readings)


def _attribute_bonus(word: str) -> float:
    """An agreeing adjective speaks for a reading, unless it is a noun: «сборной Бразилии»."""
    if not _adjectives(word):
        return 0
    return -1 if stem(word.lower()) in _ADJECTIVAL_NOUNS else 2


def _is_filler(word: str) -> bool:
    return word.lower() == "и" or word[0].isdigit()


def _agree(word: str, noun: _Form) -> str | None:
    if (ordinal := _ORDINAL.fullmatch(word)) and noun.agreement:
        return ordinal[1] + {"masc": "-й", "femn": "-я"}.get(noun.agreement, "-е")
    if _is_filler(word):
        return word
    for form in _adjectives(word):
        if form.case == noun.case and noun.agreement in (None, form.agreement):
            return respell(word, form.nominative)
    return None


def _apposition(rest: Words, head: _Form) -> Words:
    """«реки Волги» is «река Волга»."""
    if len(rest) == 1 and head.nominative in DECLINE_TOGETHER:
        for form in _nouns(rest[0]):
            if (form.case, form.agreement) == (head.case, head.agreement):
                return (respell(rest[0], form.nominative),)
    return rest


def decline_car(written: Words) -> Words | None:
    """A model declines with its make: «Шкоде Октавии» is «Шкода Октавия». None for no car."""
    make = _car(written[0])
    if make is None:
        return None
    if len(written) == 1 or make == written[0]:
        return make, *written[1:]
    return make, _car(written[1]) or written[1], *written[2:]


def _car(written: str) -> str | None:
    forms = (written.lower(), *(form for form, _, _ in undo_ending(written.lower())))
    return next((respell(written, form) for form in forms if form in CARS), None)


@lru_cache(maxsize=10_000)
def _adjectives(word: str) -> tuple[_Form, ...]:
    if not CYRILLIC.fullmatch(word) or is_abbreviation(word):
        return ()
    prefix, hyphen, last = word.lower().rpartition("-")
    forms = _dictionary_forms(prefix + hyphen, last, ("ADJF", "PRTF"))
    return tuple(sorted(forms, key=lambda form: form.cost))


@lru_cache(maxsize=5_000)
def _nouns(written: str) -> tuple[_Form, ...]:
    if declined := _DECLINED_ABBREVIATION.fullmatch(written):
        return tuple(_Form(declined[1].lower(), case, "masc", 0) for case in CASES)
    word = written.lower()
    if dotted := _DOTTED.fullmatch(written):
        return tuple(_dotted_forms(dotted[1], dotted[2]))
    if not CYRILLIC.fullmatch(word) or is_abbreviation(written):
        fixed = tuple(_Form(word, case, None, 0) for case in CASES)
        # It may yet be a name in a headline, if the rest of the document says so.
        return fixed + (
            _nouns(word) if len(word) > 4 and written != word and CYRILLIC.fullmatch(word) else ()
        )
    if parses(word)[0].is_known and (forms := tuple(_dictionary_forms("", word, ("NOUN",)))):
        return forms
    if "-" in word:
        head, joint, tail = word.partition("-на-")
        if joint:  # «Ростове-на-Дону»
            return tuple(f._replace(nominative=f.nominative + joint + tail) for f in _nouns(head))
        head, _, tail = word.rpartition("-")
        return tuple(f._replace(nominative=f"{head}-{f.nominative}") for f in _nouns(tail))
    return tuple(_guessed_forms(word))


def _dotted_forms(head: str, tail: str) -> Iterator[_Form]:
    """«Ленте.ру» declines before its stop, and «Яндекс.Маркете» after it."""
    if is_domain(tail) and not is_known(head):
        yield from (_Form(f"{head}.{tail}".lower(), case, None, 0) for case in CASES)
        return
    for form in _nouns(head if is_domain(tail) else tail):
        parts = (form.nominative, tail) if is_domain(tail) else (head, form.nominative)
        if not form.is_shared:
            name = ".".join(parts).lower()
            # Many services are named in the plural: «Яндекс.Новости».
            is_plural = form.agreement == "plur" and form.case in ("nomn", "accs")
            yield form._replace(nominative=name, cost=form.cost - is_plural)


class _Grammar(NamedTuple):
    kind: str
    case: str
    gender: str | None
    is_plural: bool
    is_fixed: bool
    cost: float


def _dictionary_forms(prefix: str, word: str, kinds: tuple[str, ...]) -> Iterator[_Form]:
    for parse in parses(word):
        kind, case, gender, is_plural, is_fixed, cost = _grammar(parse.tag)
        if kind not in kinds or case not in CASES or (is_fixed and kind != "NOUN"):
            continue
        form = word if is_fixed or case == "nomn" else nominative_of(parse)
        cost -= 0.3 * log(max(parse.score, 0.01))
        if parse.normal_form == "больший":  # It shares most forms with «большой».
            cost += 2
        yield _Form(prefix + form, case, "plur" if is_plural else gender, cost)
        if kind == "NOUN" and is_plural and gender:
            yield _Form(without_yo(parse.normal_form), case, gender, cost + 1, True)


@lru_cache(maxsize=5_000)
def _grammar(tag: OpencorporaTag) -> _Grammar:
    """pymorphy3 works out a tag's every attribute anew each time."""
    case = _SAME_CASE.get(str(tag.case), str(tag.case))
    cost = 0.0
    if tag.grammemes & {"Name", "Surn", "Patr"}:
        cost += 1
    elif not tag.grammemes & {"Geox", "Orgn", "Trad"}:
        cost += 0.7
    if case == "nomn":  # Leave a name alone unless there is a reason: «Азов» is not «азы».
        cost -= 0.6
    if "plur" in tag and "Pltm" not in tag:
        cost += 0.5
    gender = tag.gender and str(tag.gender)
    return _Grammar(str(tag.POS), case, gender, "plur" in tag, "Fixd" in tag, cost)


def _guessed_forms(word: str) -> Iterator[_Form]:
    likeliest = parses(word)[0]
    if likeliest.tag.POS == "ADJF":  # A noun only if none follows: «на Тверской».
        yield from (form._replace(cost=form.cost + 1) for form in _adjectives(word))
        if likeliest.is_known:
            return
    if word.endswith(("ам", "ям", "ах", "ях", "ами", "ями")):
        yield from (
            f._replace(cost=f.cost + 0.5)
            for f in _dictionary_forms("", word, ("NOUN",))
            if f.agreement == "plur"
        )
    for nominative, case, paradigm in undo_ending(word):
        is_feminine = nominative[-1] in "ая"
        if paradigm.kind == "noun" and is_feminine == (paradigm.gender == "femn"):
            cost = 1 + paradigm.cost - 0.6 * (nominative == likeliest.normal_form)
            cost -= is_feminine and _FEMININE.search(nominative) is not None
            if is_feminine or case != "accs":
                yield _Form(nominative, case, paradigm.gender, cost)
            if not is_feminine and case == "nomn":  # Things, unlike men, keep this form.
                yield _Form(nominative, "accs", paradigm.gender, cost)
    fixed = fixed_cost(word) + (0.7 if word[-1] == "е" else 0)
    yield from (_Form(word, case, None, 1 + fixed) for case in CASES)
    yield _Form(word, "nomn", None, 1.5)
