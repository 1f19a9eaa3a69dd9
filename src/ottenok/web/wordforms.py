"""The forms of a word, for search."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from ottenok.text.characters import without_yo
from ottenok.text.morphology import dictionary, is_known
from ottenok.text.name_index import Stem
from ottenok.text.names.endings import stem

_WORD = re.compile(r"[^\W_]+")
_DECLINABLE = re.compile("[а-я]{4,}")
# Most words that the dictionary lacks are names.
_NAME_ENDINGS = ("", *"а я у ю е и ы ь й ом ем ым им ой ей ий ый ая ую ого ому его ему".split())  # noqa: SIM905


def plain_words(text: str) -> list[str]:
    """The words as search compares them. `page/static/data/search.js` cuts a query alike."""
    return _WORD.findall(without_yo(text.lower()))


def beginnings_of(text: str) -> set[str]:
    """What the forms of its words have in common."""
    return {word[:3] for word in plain_words(text)}


def stems_of(word: str) -> set[Stem]:
    """For each word that this can be a form of, its stem and all its endings."""
    if not is_known(word):
        return {Stem(stem(word), _NAME_ENDINGS)} if _DECLINABLE.fullmatch(word) else set()
    # The dictionary stores just these parts; `Parse.lexeme` would build every form of every word.
    morph = dictionary()
    found = set()
    for spelling, readings in morph.dictionary.words.similar_items(word, morph.char_substitutes):
        for number, index in readings:
            letters = morph.dictionary.build_stem(
                morph.dictionary.paradigms[number], index, spelling
            )
            found.add(Stem(without_yo(letters), _endings(number)))
    return found


def forms_of(word: str) -> list[str]:
    forms = {letters + ending for letters, endings in stems_of(word) for ending in endings}
    return sorted(forms | {word})


def paradigms(words: Iterable[str]) -> list[tuple[tuple[str, ...], str]]:
    """The words' forms in little room: each list of endings, with the stems that take it."""
    stems: dict[tuple[str, ...], set[str]] = defaultdict(set)
    for word in words:
        for letters, endings in stems_of(word):
            stems[endings].add(letters)
    return [(endings, " ".join(sorted(found))) for endings, found in sorted(stems.items())]


@cache
def _endings(paradigm: int) -> tuple[str, ...]:
    parts = dictionary().dictionary.build_paradigm_info(paradigm)
    endings = {without_yo(ending) for prefix, _, ending in parts if not prefix}
    return tuple(sorted(ending for ending in endings if not ending or ending.isalpha()))
