"""From each word's tag chances to names."""

from collections.abc import Iterator, Sequence
from math import inf

import numpy as np

from ottenok.document import Span
from ottenok.model.outputs import NAME_TYPES, Floats
from ottenok.model.reading import Mention
from ottenok.text.characters import word_set
from ottenok.text.morphology import PROPER, parses

_OPENING = {"»": "«", "”": "“", "“": "„", ")": "(", '"': '"'}
_QUOTES = frozenset('«"“„')
_DASHES = frozenset("-–—")
_LEGAL_FORMS = frozenset(
    ["АО", "ОАО", "ЗАО", "ПАО", "ООО", "ИП", "УП", "ГУП", "МУП", "ФГУП", "ФКУ"]
)
# Abbreviations of common nouns, which look like firms' names. The list is model-written.
_COMMON_ABBREVIATIONS = word_set("""
    АЗС АЭС БМП БПЛА БТР ВИЧ ВНЖ ВПК ВУЗ ГЭС ДРГ ДТП ЖКУ ЖКХ ЗРК ИВЛ ИВС ИНН КАСКО КПП КТ ЛЭП
    МРОТ МРТ НДС НДФЛ НКО НПЗ ОРВИ ОСАГО ПВО ПДД ПМЖ ПРО РЛС РСЗО РЭБ СИЗО СМИ СМС СНИЛС СНТ СПГ
    ТРЦ ТЦ ТЭС ТЭЦ ФИО ЧП ЧС
""")
_FUNCTION_WORDS = ("PREP", "CONJ", "PRCL")
_LIKELY, _SURE = 0.6, 0.88


def decode_names(words: Sequence[str], chances: Floats) -> tuple[Mention, ...]:
    """Borders are settled before types, so that doubt between two types loses no name."""
    names = []
    for run in _runs(words, chances):
        start, end = _tidy(words, *run)
        if start < end and 1 - chances[start:end, 0].mean() >= _least_chance(words, start, end):
            by_type = chances[start:end, 1:].sum(0).reshape(-1, 2).sum(1)
            kind = NAME_TYPES[int(by_type.argmax())]
            names.append(Mention(start, end, kind))
    return tuple(names)


def _runs(words: Sequence[str], chances: Floats) -> Iterator[Span]:
    opens = (chances[:, 1::2].sum(1) > chances[:, 2::2].sum(1)).tolist()
    start = end = 0
    for index in np.flatnonzero(chances[:, 0] < 0.5).tolist():
        # A hyphen is inside many names; a dash that the model doubts stands between two.
        if words[index] in _DASHES and chances[index, 0] > 0.2:
            continue
        if index > end or opens[index]:
            yield start, end
            start = index
        end = index + 1
    yield start, end


def _tidy(words: Sequence[str], start: int, end: int) -> Span:
    """A name ends with a mark only to close what it opened, or after an initial."""
    while start < end and _is_filler(words[start]):
        start += 1
    tagged_end = end
    while start < end and _is_filler(words[end - 1]):
        end -= 1
    if start == end or end == len(words):
        return start, end
    inner, following = words[start:end], words[end]
    is_closing = following in _OPENING and (
        sum(word in (following, _OPENING[following]) for word in inner) % 2 == 1
    )
    is_kept = end < tagged_end and (following == "+" or (following == "." and len(inner[-1]) == 1))
    return start, end + (is_closing or is_kept)


def _is_filler(word: str) -> bool:
    if not word.removeprefix("@")[:1].isalnum():  # A handle may be a name.
        return True
    return word.islower() and parses(word)[0].tag.POS in _FUNCTION_WORDS


def _least_chance(words: Sequence[str], start: int, end: int) -> float:
    """A lone common word needs a surer tagger, unless quotes or its own capital mark it out."""
    word, readings = words[start], parses(words[start])
    is_quoted = start and words[start - 1] in _QUOTES and set(words[end : end + 1]) & set(_OPENING)
    if end - start > 1 or is_quoted:
        return _LIKELY
    if len(word) == 1 or word in _LEGAL_FORMS or word in _COMMON_ABBREVIATIONS:
        return inf
    if not readings[0].is_known or any(r.tag.grammemes.intersection(PROPER) for r in readings):
        return _LIKELY
    if set(words[end : end + 1]) & _QUOTES:
        return inf  # In «Фонд «Опора»» the name is the quoted one.
    is_first = not any(earlier[0].isalnum() for earlier in words[max(0, start - 3) : start])
    is_noun = any(reading.tag.POS == "NOUN" for reading in readings)
    return _LIKELY if is_noun and not is_first and not word.islower() else _SURE
