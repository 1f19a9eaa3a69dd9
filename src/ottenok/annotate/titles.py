"""Pairs from titles: the first step of distant supervision."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ottenok.document import PARTY_TYPES, Entity, Sign
from ottenok.text.frames import FrameMatch
from ottenok.text.morphology import parses
from ottenok.text.names.gazetteer import look_up_declined
from ottenok.text.names.spelling import QUOTES, spell
from ottenok.text.words import Word, word_range

FindEntities = Callable[[str], Sequence[Entity]]
Claim = tuple[str, str, Sign]
"""A subject's name, an object's name and a sign."""

_PLACE_PREPOSITIONS = ("в", "во", "на")
_NEVER_NAMES = frozenset(["VERB", "INFN", "PREP", "CONJ", "PRCL", "ADVB", "NPRO", "NUMR", "PRED"])


class TitleName(NamedTuple):
    start: int
    end: int
    """Word indices."""
    entity: Entity


class TitlePair(NamedTuple):
    subject: TitleName
    object: TitleName
    sign: Sign
    frames: tuple[FrameMatch, ...]

    @property
    def claim(self) -> Claim:
        return self.subject.entity.name, self.object.entity.name, self.sign


def find_pairs(
    words: Sequence[Word], frames: Sequence[FrameMatch], entities: Sequence[Entity]
) -> Iterator[TitlePair]:
    """Each earlier and later mention that pass the paper's rules."""
    mentions = sorted(
        (TitleName(*word_range(words, *span), e) for e in entities for span in e.mentions),
        key=lambda mention: mention[:2],
    )
    named = {index for mention in mentions for index in range(mention.start, mention.end)}
    frames = [frame for frame in frames if named.isdisjoint(range(frame.start, frame.end))]
    mentions = [mention for mention in mentions if mention.entity.type in PARTY_TYPES]
    for index, subject in enumerate(mentions):
        if subject.entity.type == "LOC" or _names_a_place(words, subject.start):
            continue
        for object in mentions[index + 1 :]:
            between = tuple(f for f in frames if subject.end <= f.start < object.start)
            if object.entity.type == "LOC" or not all(frame.sign for frame in between):
                break
            if between and subject.entity != object.entity:
                is_positive = all(frame.sign == "positive" for frame in between)
                if not _names_a_place(words, object.start):
                    yield TitlePair(
                        subject, object, "positive" if is_positive else "negative", between
                    )


def may_have_pairs(words: Sequence[Word], frames: Sequence[FrameMatch]) -> bool:
    """Whether a frame with a sign lies between two words that may be names."""
    signed = [frame for frame in frames if frame.sign]
    if not signed:
        return False
    has_capitals = any(word.text != word.text.lower() for word in words)
    places = [
        index
        for index, word in enumerate(words)
        if (not has_capitals or _may_be_name(word.text, index)) and not _names_a_place(words, index)
    ]
    return any(places[0] < f.start and f.end <= places[-1] for f in signed) if places else False


def _may_be_name(word: str, index: int) -> bool:
    if word == word.lower():
        return word.isascii() and word.isalpha()
    if index or word.isupper():
        return len(word) > 1
    return not all(
        parse.is_known and parse.tag.POS in _NEVER_NAMES for parse in parses(word.lower())
    )


def _names_a_place(words: Sequence[Word], start: int) -> bool:
    before = (words[index].text.lower() for index in reversed(range(start)))
    return next((word for word in before if word.strip(QUOTES)), "") in _PLACE_PREPOSITIONS


def within(entities: Sequence[Entity], end: int) -> tuple[Entity, ...]:
    cut = (replace(e, mentions=tuple(m for m in e.mentions if m[1] <= end)) for e in entities)
    return tuple(entity for entity in cut if entity.mentions)


def as_state(entity: Entity) -> Entity:
    """Some corpora call states and their capitals LOC."""
    entry = look_up_declined(spell(entity.name).words) if entity.type == "LOC" else None
    return replace(entity, type="GEO") if entry and entry.type == "GEO" else entity
