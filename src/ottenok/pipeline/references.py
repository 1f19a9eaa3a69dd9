"""Whom «он», «по её словам» or «сенатор» stands for."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from ottenok.document import Entity
from ottenok.model.reading import Mention
from ottenok.pipeline.passage import Passage
from ottenok.text.anaphors import PRONOUN_GENDERS, SPEECH_NOUNS, role_of, state_of_adjective
from ottenok.text.morphology import parses
from ottenok.text.names import gender_of

_SENTENCES_BACK = 4
_MENTIONS_BACK = 30
_TITLE_LENGTH = 7
_CLAUSE_BORDERS = frozenset([",", ";", ":", "—", "–", "-"])

_ANY_STATE = frozenset(
    ["государства", "страны", "ведомства", "правительства", "региона", "республики"]
)

_Holders = dict[str, tuple[int, Sequence[str]]]
"""By a role noun: its last bearer, and the rest of their title."""


class _Seen(NamedTuple):
    entity: int
    sentence: int
    mention: Mention
    is_subject: bool


def resolve_references(text: str, passages: Sequence[Passage], entities: Sequence[Entity]) -> None:
    """Fill in the owners of pronouns and role nouns. One that is in doubt keeps None."""
    gender = cache(lambda entity: gender_of(entities[entity], text))
    seen: list[_Seen] = []
    bodies: list[_Seen] = []
    holders: _Holders = {}
    for number, passage in enumerate(passages):
        mentions, owners = passage.reading.mentions, passage.owners
        words = [word.text.lower() for word in passage.words]
        for index in sorted(range(len(mentions)), key=lambda index: mentions[index].start):
            mention = mentions[index]
            if mention.type is None and state_of_adjective(words[mention.start]):
                continue
            if mention.type is None:
                recent = [
                    s for s in seen[-_MENTIONS_BACK:] if number - s.sentence <= _SENTENCES_BACK
                ]
                owners[index] = _antecedent(words, mention.start, number, recent, holders, gender)
                if owners[index] is None:
                    recent = bodies[-_MENTIONS_BACK:]
                    owners[index] = _state_or_body(words, mention.start, number, recent, entities)
            if (owner := owners[index]) is None:
                continue
            name, is_person = entities[owner].name, entities[owner].type == "PER"
            is_subject = _is_subject(words, mention, name if mention.type else None)
            (seen if is_person else bodies).append(_Seen(owner, number, mention, is_subject))
            if is_person and mention.type:
                holders |= {role: (owner, rest) for role, rest in _titles(words, mention)}


def _antecedent(
    words: Sequence[str],
    index: int,
    sentence: int,
    recent: Sequence[_Seen],
    holders: _Holders,
    gender: Callable[[int], str | None],
) -> int | None:
    if role := role_of(words[index]):
        # «Министр Франции заявил» may bring in someone new; «заявил министр» refers back.
        goes_on = index + 1 < len(words) and _names_a_domain(words[index + 1])
        if role[0] in holders:
            owner, title = holders[role[0]]
            return None if goes_on and _is_another_office(words[index + 1 :], title) else owner
        speakers = [s for s in recent if s.is_subject and sentence - s.sentence > 0]
        return speakers[-1].entity if speakers and not goes_on else None
    wanted = PRONOUN_GENDERS[words[index]]
    fitting = [s for s in recent if gender(s.entity) in (wanted, None)]
    here = [s for s in fitting if s.sentence == sentence]
    if _is_subject(words, Mention(index, index + 1, None), None):
        # Whoever says a quotation is not the one named inside it.
        is_attribution = not _CLAUSE_BORDERS.isdisjoint(words[max(0, index - 2) : index]) and any(
            word in ("»", '"', "”") for word in words[max(0, index - 6) : index]
        )
        fitting = fitting[: len(fitting) - len(here)] if is_attribution else fitting
        if not fitting or (not is_attribution and sentence - fitting[-1].sentence > 2):
            return None
        subjects = [s for s in fitting if s.is_subject and fitting[-1].sentence - s.sentence <= 1]
        latest = [s for s in subjects if s.sentence == subjects[-1].sentence]
        return (latest or fitting[-1:])[0].entity
    # «Его» is never the subject of its own clause: that would be «себя» or «свой».
    acting = {s.entity for s in here if _acts_at(s, words, index)}
    others = [s for s in fitting if s.entity not in acting and sentence - s.sentence <= 1]
    if not others:
        return None
    start = others[-1].mention.end if others[-1].sentence == sentence else 0
    is_thing_nearer = any(_is_thing(word, wanted) for word in words[start:index])
    return None if is_thing_nearer else others[-1].entity


def _state_or_body(
    words: Sequence[str],
    index: int,
    sentence: int,
    recent: Sequence[_Seen],
    entities: Sequence[Entity],
) -> int | None:
    """With no person at hand, a state or a body: one that opened the sentence before, or one
    earlier in this sentence. A common noun between the two is the likelier antecedent."""
    if not (wanted := PRONOUN_GENDERS.get(words[index])):
        return None
    for seen in reversed(recent):
        is_here = seen.sentence == sentence
        is_topic = seen.sentence == sentence - 1 and seen.is_subject and seen.mention.start <= 2
        if (is_here and not _acts_at(seen, words, index)) or is_topic:
            between = words[seen.mention.end if is_here else 0 : index]
            if any(_is_thing(word, wanted) for word in between):
                return None
            if wanted in _genders_of_thing(entities[seen.entity].name, words[index]):
                return seen.entity
    return None


def _genders_of_thing(name: str, pronoun: str) -> tuple[str, ...]:
    tags = (parses(word)[0].tag for word in name.split())
    head = next((tag for tag in tags if tag.POS == "NOUN"), None)
    if head is None or "plur" in head:
        return ()
    # A neuter name shares «его» and «ему» with the masculine.
    return (str(head.gender), *(["masc"] if "neut" in head and pronoun != "он" else []))


def _acts_at(seen: _Seen, words: Sequence[str], index: int) -> bool:
    return seen.is_subject and _CLAUSE_BORDERS.isdisjoint(words[seen.mention.end : index])


def _is_subject(words: Sequence[str], mention: Mention, name: str | None) -> bool:
    """In the nominative, or the source in «по словам Иванова» and «по его словам»."""
    around = (*words[max(0, mention.start - 1) : mention.start], *words[mention.end :][:1])
    if not SPEECH_NOUNS.isdisjoint(around):
        return True
    if name is not None:
        return set(words[mention.start : mention.end]) - {"."} <= set(name.lower().split())
    role = role_of(words[mention.start])
    return role[1] if role else words[mention.start] in ("он", "она")


def _titles(words: Sequence[str], mention: Mention) -> Iterator[tuple[str, Sequence[str]]]:
    """Each role noun before the name, with the words between the two."""
    for index in reversed(range(max(0, mention.start - _TITLE_LENGTH), mention.start)):
        word = words[index]
        if parses(word)[0].tag.POS == "VERB":
            return
        if role := role_of(word):
            yield role[0], words[index + 1 : mention.start]


def _is_another_office(following: Sequence[str], title: Sequence[str]) -> bool:
    """«Глава МИД Польши» is not the «глава МИД России» of a sentence ago."""
    domain = list(takewhile(_names_a_domain, following[:2]))
    return any(one != other for one, other in zip(domain, title, strict=False)) and (
        domain[0] not in _ANY_STATE
    )


def _names_a_domain(word: str) -> bool:
    return word[0].isalpha() and any(parse.tag.case == "gent" for parse in parses(word)[:2])


def _is_thing(word: str, gender: str) -> bool:
    """Whether it is an inanimate subject or object that a pronoun of that gender could mean."""
    tag = parses(word)[0].tag
    return {"NOUN", "inan", "sing", gender} <= tag.grammemes and tag.case in ("nomn", "accs")
