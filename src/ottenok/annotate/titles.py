"""Pairs from titles: the first step of distant supervision."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ottenok.annotate.reprints import fingerprints
from ottenok.document import Entity, Sign
from ottenok.formats.fields import title_of
from ottenok.record import Record
from ottenok.text.frames import FrameMatch, Lexicon
from ottenok.text.morphology import parses
from ottenok.text.names.gazetteer import look_up_declined
from ottenok.text.names.spelling import QUOTES, spell
from ottenok.text.words import Word, split_words, word_range

MAX_TITLE_LENGTH = 500

FindEntities = Callable[[str], Sequence[Entity]]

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


class Headline(NamedTuple):
    """What one article gave. Only an article with pairs has the fields after `recognised`."""

    title: str | None
    recognised: bool = False
    """Whether the title passed the cheap tests, so that its entities were sought."""
    entities: tuple[Entity, ...] = ()
    pairs: tuple[tuple[str, str, Sign], ...] = ()
    fingerprints: tuple[int, ...] = ()
    record: Record | None = None


@dataclass(frozen=True, slots=True)
class TitleReader:
    """A pure function of one record, so it can run in any thread or process."""

    lexicon: Lexicon
    find_entities: FindEntities
    first_line: bool = False
    """Take the first line for the title of a record that has none."""

    def __call__(self, record: Record) -> Headline:
        title = self._title(record)
        if not title.strip() or len(title) > MAX_TITLE_LENGTH:
            return Headline(None)
        words = split_words(title)
        frames = self.lexicon.find(words)
        if record.entities is not None:
            entities = within(record.entities, len(title))
        elif may_have_pairs(words, frames):
            entities = tuple(self.find_entities(title))
        else:
            return Headline(title)
        entities = tuple(map(as_state, entities))
        found = find_pairs(words, frames, entities)
        pairs = dict.fromkeys((p.subject.entity.name, p.object.entity.name, p.sign) for p in found)
        if not pairs:
            return Headline(title, True)
        prints = tuple(fingerprints(title, record.text[len(title) :]))
        return Headline(title, True, entities, tuple(pairs), prints, record)

    def _title(self, record: Record) -> str:
        """The title as the text begins with it."""
        _, title = title_of(record.meta)
        if title.strip() and record.text.startswith(title):
            return title
        if not self.first_line:
            return ""
        head = record.text[: MAX_TITLE_LENGTH + 1]
        end = head.find("\n", len(head) - len(head.lstrip()))
        return head if end < 0 else head[:end].rstrip()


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


def word_before(words: Sequence[Word], index: int) -> int:
    """The index of the word before, past opening quotes; -1 if there is none."""
    return next((i for i in range(index - 1, -1, -1) if words[i].text.strip(QUOTES)), -1)


def _names_a_place(words: Sequence[Word], start: int) -> bool:
    before = word_before(words, start)
    return before >= 0 and words[before].text.lower() in _PLACE_PREPOSITIONS


def within(entities: Sequence[Entity], end: int) -> tuple[Entity, ...]:
    cut = (replace(e, mentions=tuple(m for m in e.mentions if m[1] <= end)) for e in entities)
    return tuple(entity for entity in cut if entity.mentions)


def as_state(entity: Entity) -> Entity:
    """Some corpora call states and their capitals LOC."""
    entry = look_up_declined(spell(entity.name).words) if entity.type == "LOC" else None
    return replace(entity, type="GEO") if entry and entry.type == "GEO" else entity
