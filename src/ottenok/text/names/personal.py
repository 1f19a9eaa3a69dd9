"""The possible nominatives of a person's name."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from math import log
from typing import NamedTuple

from pymorphy3.analyzer import Parse

from ottenok.text.characters import word_set
from ottenok.text.morphology import is_known, nominative_of, parses
from ottenok.text.names.endings import CASES, GENDERS, Gender, fixed_cost, undo_ending
from ottenok.text.names.spelling import CYRILLIC, Words, case_fault, respell

PARTICLES = word_set("""
    аль эль ал ас ад ар аш ан бен бин ибн абу фон ван дер ден де дель делла да ди ду дос ла ле оглы
    кызы
""")
_INITIAL = re.compile(r"[^\W\d_]\.?|[^\W\d_]{2}\.|(?:[^\W\d_]\.-?){2,}")
_PLURAL = re.compile("(..+(?:ов|ев|ин|ын))(ы|ых|ыми)|(..+[сц]к)(ие|их|ими)")
_PLURAL_CASES = {"": ["nomn"], "е": ["nomn"], "х": ["gent", "accs", "loct"], "ми": ["ablt"]}
_POSSESSIVE = re.compile("(?:ов|ев|ин|ын)(?:ой|ым|ом)$")
_ROLES = frozenset(["Name", "Surn", "Patr"])
_UNLISTED = 1.5  # The cost of a reading that the dictionary does not have.
_BEAM = 6

# For each gender and case, the cost of each nominative.
_Table = dict[tuple[Gender, str], dict[str, float]]


class PersonalForm(NamedTuple):
    words: Words
    """Nominative, in lower case."""
    gender: Gender
    case: str
    cost: float


def is_initial(word: str) -> bool:
    return _INITIAL.fullmatch(word) is not None


@lru_cache(maxsize=10_000)
def roles(word: str) -> frozenset[str]:
    """Which of Name, Surn and Patr the dictionary knows a word as."""
    return frozenset(r for p in _known(word) for r in p.tag.grammemes & _ROLES)


@lru_cache(maxsize=3_000)
def read_person(words: Words) -> tuple[PersonalForm, ...]:
    """The readings of a lower-case name in which all its words agree."""
    tables = [_read_word(word, index < len(words) - 1) for index, word in enumerate(words)]
    readings = []
    for slot in set(tables[0]).intersection(*tables[1:]):
        options = [sorted(table[slot].items(), key=lambda item: item[1]) for table in tables]
        # Only the outer words keep their alternatives: a long name would have too many.
        options[1:-1] = [found[:1] for found in options[1:-1]]
        for choice in product(*options):
            nominative, costs = zip(*choice, strict=True)
            readings.append(PersonalForm(nominative, *slot, sum(costs)))
    readings.sort(key=lambda reading: (reading.cost, reading))
    return tuple(reading for reading in readings if reading.cost <= readings[0].cost + _BEAM)


def show_person(written: Words, nominative: Words) -> str:
    if not case_fault(written) or not CYRILLIC.match(written[-1]):
        return " ".join(map(respell, written, nominative))
    return " ".join(
        "-".join(part if part in PARTICLES else part.title() for part in word.split("-"))
        if len(nominative) > 1 or word not in PARTICLES
        else word.title()
        for word in nominative
    )


@lru_cache(maxsize=2_000)
def _read_word(word: str, is_leading: bool) -> _Table:
    table: _Table = {(gender, case): {} for gender in GENDERS for case in CASES}

    def add(nominative: str, gender: Gender, cases: tuple[str, ...], cost: float) -> None:
        for case in cases:
            options = table[gender, case]
            options[nominative] = min(cost, options.get(nominative, cost))

    if is_initial(word) or not CYRILLIC.fullmatch(word) or (is_leading and word in PARTICLES):
        return {slot: {word: 0} for slot in table}
    if "-" in word:
        return _read_compound(word, is_leading)
    for parse in _known(word):
        tag = parse.tag
        if tag.grammemes & _ROLES and "sing" in tag and tag.case in CASES:
            form = word if "Fixd" in tag else nominative_of(parse)
            share = sum(p.score for p in parses(word) if p.normal_form == parse.normal_form)
            rarity = -0.3 * log(max(share, 0.02)) + 0.6 * ("Fixd" in tag and is_leading)
            for gender in GENDERS:
                if gender in tag or "ms-f" in tag:
                    # Before another name, a first name is likelier than a surname.
                    cost = float(is_leading and "Surn" in tag) + 0.2 * (gender == "femn")
                    add(form, gender, (str(tag.case),), cost + rarity)
    if not is_leading:
        for nominative, gender, case in _singulars(word):
            is_fixed = any("Fixd" in parse.tag for parse in _known(word))  # «Олега Ямских»
            add(nominative, gender, (case,), 0.4 * (gender == "femn") + 2 * is_fixed)
    base = _UNLISTED + (2 if is_leading and "Name" in roles(word) else 0)
    for nominative, case, paradigm in undo_ending(word):
        cost = base + paradigm.cost
        if nominative == word and word.endswith(("овым", "евым", "иным", "ским")):
            continue
        if paradigm.gender == "masc" and nominative.endswith(("ова", "ева")):
            cost += _BEAM  # A man called Казанова is far rarer than any form of Казанов.
        elif paradigm.kind == "noun" and nominative[-1] in "ая" and is_leading:
            cost += 0.7 if paradigm.gender == "masc" else -0.7
        elif paradigm.kind == "noun" and _is_common_noun(word, nominative):
            cost -= 0.7  # Surnames such as Лебедь and Сорока.
        elif paradigm.kind == "adjective" and _is_common_adjective(word):
            cost -= 0.5 * (not is_leading)  # «Заречной» is no form of Заречна.
        add(nominative, paradigm.gender, (case,), cost)
    add(word, "masc", CASES, base + min(fixed_cost(word), 3 if is_leading else 5))
    if is_leading and len(word) <= 3 and word[-1] not in "аяые":
        add(word, "masc", CASES, 0.8)  # Only the last word declines in «Ким Чен Ына».
    add(word, "femn", CASES, base + _fixed_feminine_cost(word))
    return table


def _singulars(word: str) -> Iterator[tuple[str, Gender, str]]:
    """«Мухины» stands for Мухин or Мухина, but «Ирины» and «Черных» are no plurals."""
    plural = _PLURAL.fullmatch(word)
    singulars = (p for p in _known(word) if "sing" in p.tag and "Fixd" not in p.tag)
    if not plural or any(parse.tag.grammemes & _ROLES for parse in singulars):
        return
    stem, ending = plural[1] or plural[3], plural[2] or plural[4]
    if ending == "ы" and stem.endswith("н") and "Surn" not in roles(stem):  # «Медины»
        return
    for case in _PLURAL_CASES[ending[1:]]:
        yield stem + ("ий" if plural[3] else ""), "masc", case
        yield stem + ("ая" if plural[3] else "а"), "femn", case


@lru_cache(maxsize=3_000)
def _known(word: str) -> tuple[Parse, ...]:
    """The dictionary's own readings: its guesses are slow, and poor for surnames."""
    return parses(word) if is_known(word) else ()


def _is_common_noun(word: str, nominative: str) -> bool:
    return any(p.tag.POS == "NOUN" and p.normal_form == nominative for p in _known(word)[:1])


def _is_common_adjective(word: str) -> bool:
    """«Заречной», but not «Сомовым», which is a surname's form as well."""
    return not _POSSESSIVE.search(word) and any("ADJF" in p.tag for p in _known(word)[:1])


def _fixed_feminine_cost(word: str) -> float:
    if word.endswith(("ов", "ев", "ский", "цкий", "ого", "ому", "ым", "ским", "ской", "овой")):
        return 4
    if word.endswith(("ом", "ем", "ой")):
        return 2
    return 0.4 + fixed_cost(word) if word[-1] in "аяуюеыио" else 1


def _read_compound(word: str, is_leading: bool) -> _Table:
    """Both halves decline in «Римского-Корсакова», and only the last in «Жан-Клода»."""
    head, _, tail = word.rpartition("-")
    heads = {} if "-" in head else _read_word(head, True)
    table: _Table = {}
    for slot, tails in _read_word(tail, is_leading).items():
        options = heads.get(slot, {}) | {head: min(2.2, heads.get(slot, {}).get(head, 2.2))}
        first = min(options, key=options.__getitem__)
        table[slot] = {f"{first}-{last}": cost + options[first] / 2 for last, cost in tails.items()}
    return table
