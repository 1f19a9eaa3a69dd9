"""What one article's title gives."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from ottenok.annotate.confirmation import Analyze, find_doubts
from ottenok.annotate.reprints import fingerprints
from ottenok.annotate.titles import (
    Claim,
    FindEntities,
    as_state,
    find_pairs,
    may_have_pairs,
    within,
)
from ottenok.document import Entity
from ottenok.formats.fields import title_of
from ottenok.record import Record
from ottenok.text.frames import Lexicon
from ottenok.text.words import split_words

MAX_TITLE_LENGTH = 500


class Headline(NamedTuple):
    """What one article gave. Only an article with pairs has the fields after `recognised`."""

    title: str | None
    recognised: bool = False
    """Whether the title passed the cheap tests, so that its entities were sought."""
    entities: tuple[Entity, ...] = ()
    pairs: Mapping[Claim, str | None] = {}
    """Each with the reason to doubt it, if there is one."""
    fingerprints: tuple[int, ...] = ()
    record: Record | None = None


@dataclass(frozen=True, slots=True)
class TitleReader:
    """A pure function of one record, so it can run in any thread or process."""

    lexicon: Lexicon
    find_entities: FindEntities
    analyze: Analyze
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
        if not (found := list(find_pairs(words, frames, entities))):
            return Headline(title, True)
        pairs = find_doubts(title, words, found, entities, self.analyze)
        prints = tuple(fingerprints(title, record.text[len(title) :]))
        return Headline(title, True, entities, pairs, prints, record)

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
