"""Words that stand for a name: «она», «по его словам», «заявил сенатор», «турецкие войска»."""

import re
from collections.abc import Sequence
from functools import lru_cache

from ottenok.document import Span
from ottenok.text.characters import without_yo
from ottenok.text.morphology import lemmas, parses
from ottenok.text.names.gazetteer import look_up_declined

PRONOUN_GENDERS = {
    **dict.fromkeys(["он", "его", "него", "ему", "нему", "ним", "нем"], "masc"),
    **dict.fromkeys(["она", "ее", "нее", "ей", "ней"], "femn"),
}
SPEECH_NOUNS = frozenset(["словам", "мнению", "оценке", "убеждению", "взгляд"])
_ROLES = frozenset(
    """президент премьер премьер-министр вице-премьер министр канцлер лидер глава политик депутат
    сенатор парламентарий конгрессмен законодатель дипломат посол чиновник губернатор мэр спикер
    генсек пресс-секретарь эксперт политолог аналитик специалист собеседник экономист историк
    юрист адвокат журналист журналистка телеведущий телеведущая блогер писатель писательница
    режиссер актер актриса артист артистка певец певица музыкант спортсмен спортсменка тренер
    футболист хоккеист боец бизнесмен предприниматель миллиардер генерал правозащитник
    оппозиционер""".split()  # noqa: SIM905
)
_OFFICES = frozenset(
    """президент вице-президент премьер премьер-министр вице-премьер министр замминистра канцлер
    лидер глава замглавы посол постпред представитель пресс-секретарь спикер генсек секретарь
    госсекретарь председатель король королева директор гендиректор руководитель""".split()  # noqa: SIM905
)
_TITLE_LENGTH = 7
_ADJECTIVE = re.compile("[сц]к(?:и[йехм]|ими|ая|ую|о[йем]|ого|ому)$")


def find_anaphors(words: Sequence[str], names: Sequence[Span], people: Sequence[Span]) -> list[int]:
    """Indices of such words. `names` and the `people` among them are ranges of word indices."""
    named = {index for start, end in names for index in range(start, end)}
    found = []
    for index, word in enumerate(words):
        text = word.lower()
        if index in named:
            continue
        if text in PRONOUN_GENDERS or (
            (role := role_of(text))
            and (role[1] or (index and words[index - 1].lower() in SPEECH_NOUNS))
            and not _is_title(words, index, people)
        ):
            found.append(index)
    return found


@lru_cache(maxsize=25_000)
def role_of(word: str) -> tuple[str, bool] | None:
    """For a role noun in the singular: its lemma, and whether it is in the nominative."""
    for parse in parses(word):
        lemma = without_yo(parse.normal_form)
        if lemma in _ROLES and "sing" in parse.tag:
            return lemma, word == lemma
    return None


def _is_title(words: Sequence[str], index: int, people: Sequence[Span]) -> bool:
    """In «министр финансов Иван Петров» and «Иван Петров, министр» the name itself is there."""
    for start, end in people:
        if 0 <= index - end <= 1 and words[index - 1] in (",", "(", "—"):
            return True
        if 0 < start - index <= _TITLE_LENGTH and not any(
            parses(word)[0].tag.POS == "VERB" for word in words[index:start]
        ):
            return True
    return False


def find_state_adjectives(words: Sequence[str], names: Sequence[Span]) -> list[int]:
    """Indices of words such as «израильская», outside the names."""
    return [
        index
        for index, word in enumerate(words)
        if "к" in word
        and state_of_adjective(word.lower())
        and not any(start <= index < end for start, end in names)
    ]


@lru_cache(maxsize=25_000)
def state_of_adjective(word: str) -> str | None:
    if not _ADJECTIVE.search(word):
        return None
    entry = look_up_declined((word,))
    return entry.name if entry and entry.kind in ("state", "capital") else None


@lru_cache(maxsize=25_000)
def is_office(word: str) -> bool:
    """Whether the word is a title whose bearer speaks for a state or a body."""
    return not _OFFICES.isdisjoint(lemmas(word))
