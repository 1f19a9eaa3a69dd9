"""Questions about a name outside any document."""

from functools import lru_cache

from ottenok.text.morphology import lemma, parses
from ottenok.text.names.context import LIKELY_NOMINATIVE
from ottenok.text.names.endings import stem
from ottenok.text.names.gazetteer import is_listed, look_up, look_up_declined
from ottenok.text.names.non_people import Identity, identify
from ottenok.text.names.personal import is_initial, read_person, roles
from ottenok.text.names.phrases import PhraseForm, read_phrase, read_words
from ottenok.text.names.spelling import CYRILLIC, Words, fold, spell

_FEMININE = ("ова", "ева", "ина", "ына", "ская", "цкая")


@lru_cache(maxsize=50_000)
def name_key(name: str) -> str:
    """Equal for spellings of a name that differ in letter case, ё, declension or known alias.

    A form that can be a nominative is taken for one, so Белова and Белов differ.
    """
    key, words, entry, branch = _identify(name)
    if entry:
        return (look_up(f"{key}/россия") or entry).name.lower()
    return key if branch else form_key(" ".join(words) if _is_stripped(name, words) else name)


@lru_cache(maxsize=50_000)
def form_key(name: str) -> str:
    """Like `name_key`, but blind to aliases."""
    words = tuple(fold(spell(name).words).split())
    if _is_personal(words):
        best = min(read_person(words), key=lambda r: r.cost + LIKELY_NOMINATIVE.cost(r.case))
        return " ".join(
            word if roles(word) or word.endswith(_FEMININE) else _word_key(word)
            for word in best.words
        )
    nominative = _likeliest(read_words(words, len(words)))
    return " ".join(map(_word_key, nominative)).replace("-", " ")


def is_state(name: str) -> bool:
    """Whether the name is a state's or a union's, in any form; a capital is neither."""
    entry = _identify(name).entry
    return entry is not None and entry.kind == "state"


def country_of(name: str) -> str | None:
    """The state that a capital, or a seat or an organ of government, stands for."""
    _, _, entry, branch = _identify(name)
    if branch:
        return branch.state if branch.is_government else None
    return entry.country if entry else None


@lru_cache(maxsize=8_000)
def _identify(name: str) -> Identity:
    spelling = spell(name.lower())
    if entry := look_up_declined(spelling.words):
        return Identity(entry.name.lower(), spelling.words, entry)
    identity = identify(_likeliest(read_phrase(spelling)))
    if identity.entry and identity.entry.kind == "state":  # Only «банк „Россия“» gets this far.
        return Identity(fold(spelling.words), spelling.words)
    return identity


def _likeliest(readings: tuple[PhraseForm, ...]) -> Words:
    return min(
        readings, key=lambda r: (not is_listed(r.words), r.cost + LIKELY_NOMINATIVE.cost(r.case))
    ).words


def _is_stripped(name: str, words: Words) -> bool:
    return len(words) < len(spell(name).words)


def _is_personal(words: Words) -> bool:
    if not all(CYRILLIC.fullmatch(word) or is_initial(word) for word in words):
        return False
    first = parses(words[0])[0]
    if len(words) > 1:
        is_reversed = "Surn" in first.tag and (is_initial(words[1]) or bool(roles(words[1])))
        return is_reversed or is_initial(words[0]) or "Name" in roles(words[0])
    if first.is_known:
        # «Зайцев» is likelier a form of «заяц» in running text, but not as a name.
        is_surname = words[0].endswith(("ов", "ев")) and "Surn" in roles(words[0])
        return is_surname or bool(first.tag.grammemes & {"Name", "Surn"})
    return stem(words[0]).endswith(("ов", "ев", "ин", "ын", "ск", "цк"))


def _word_key(word: str) -> str:
    if not CYRILLIC.fullmatch(word):
        return word
    return lemma(word) if parses(word)[0].is_known else stem(word)
