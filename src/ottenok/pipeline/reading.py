"""The pipeline's first half: a record through the model, with every mention resolved."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from ottenok.document import Entity, Span
from ottenok.model.reading import Encoded, Mention, Reader, Reading
from ottenok.pipeline.passage import Passage
from ottenok.pipeline.quotations import attribute_quotations
from ottenok.pipeline.references import resolve_references
from ottenok.pipeline.sentences import (
    Assignment,
    read_passages,
    recognised_entities,
    with_given_names,
)
from ottenok.pipeline.states import resolve_adjectives
from ottenok.record import Record
from ottenok.text.markup import mask_markup
from ottenok.text.names import Synonyms, mend_borders
from ottenok.text.sentences import split_sentences
from ottenok.text.words import Word

if TYPE_CHECKING:
    from ottenok.text.watchlist import Watchlist


class ReadText(NamedTuple):
    record: Record
    text: str
    """The record's text with its markup blanked out."""
    passages: list[Passage]
    entities: tuple[Entity, ...] = ()
    unnamed: tuple[Entity, ...] = ()
    """States that only an adjective names. They are reported if something is said about them."""


@dataclass(frozen=True)
class TextReader:
    reader: Reader
    synonyms: Synonyms | None = None
    watchlist: "Watchlist | None" = None
    only_sentiment: bool = False

    def read(self, record: Record, workers: int = 1) -> ReadText:
        return self.read_all([record], workers)[0]

    def read_all(self, records: Sequence[Record], workers: int = 1) -> list[ReadText]:
        """Quicker than one by one, with the same results."""
        texts = list(map(self._assignment, records))
        return list(map(self._resolved, records, texts, read_passages(texts, self.reader, workers)))

    def find_entities(self, text: str, workers: int = 1) -> tuple[Entity, ...]:
        text = mask_markup(text)
        finder = _NameFinder(text, self.reader, self.watchlist, _names_alone)
        assignment = Assignment(text, split_sentences(text), finder)
        [passages] = read_passages([assignment], self.reader, workers)
        return recognised_entities(text, passages, self.synonyms, finder.titles)

    def _assignment(self, record: Record) -> Assignment:
        text = mask_markup(record.text)
        spans = split_sentences(text)
        if self.only_sentiment:
            return Assignment(text, spans, self._classes)
        if record.entities is not None:
            return Assignment(text, spans, with_given_names(self.reader, spans, record.entities))
        finder = _NameFinder(text, self.reader, self.watchlist, self.reader.read)
        return Assignment(text, spans, finder)

    def _resolved(self, record: Record, read: Assignment, passages: list[Passage]) -> ReadText:
        text, entities = read.text, record.entities or ()
        if self.only_sentiment:
            return ReadText(record, text, passages)
        if isinstance(read.read, _NameFinder):
            entities = recognised_entities(text, passages, self.synonyms, read.read.titles)
        resolve_references(text, passages, entities)
        unnamed = resolve_adjectives(passages, entities, self.synonyms)
        if record.entities is not None:  # The user's list is the whole list.
            unnamed = ()
            for owners in (passage.owners for passage in passages):
                owners[:] = [None if o is None or o >= len(entities) else o for o in owners]
        attribute_quotations(text, passages, self.reader)
        return ReadText(record, text, passages, entities, unnamed)

    def _classes(
        self, _: int, words: list[Word], encoded: Encoded
    ) -> tuple[Reading, list[int | None]]:
        return self.reader.read(encoded, None), []


@dataclass(frozen=True)
class _NameFinder:
    """Reads one text's sentences with the names that the tagger and the watchlist find."""

    text: str
    reader: Reader
    watchlist: "Watchlist | None"
    finish: Callable[[Encoded, Sequence[Mention]], Reading]
    titles: dict[Span, str] = field(default_factory=dict)
    """The watchlist's name for each of its mentions so far."""

    def __call__(
        self, _: int, words: list[Word], encoded: Encoded
    ) -> tuple[Reading, list[int | None]]:
        tagged = [(a, b, kind) for a, b, kind in self.reader.find_names(encoded) if kind]
        names = [Mention(*name) for name in mend_borders(words, tagged)]
        spans = [name[:2] for name in names]
        listed = self.watchlist.find(self.text, words, spans) if self.watchlist else []
        for start, end, title in listed:
            name = _as_listed(names, start, end)
            apart = (n for n in names if n.end <= name.start or name.end <= n.start)
            names = sorted([name, *apart])
            self.titles[words[name.start].start, words[name.end - 1].end] = title
        return self.finish(encoded, names), []


def _names_alone(_: Encoded, names: Sequence[Mention]) -> Reading:
    return Reading((), mentions=tuple(names))


def _as_listed(tagged: Sequence[Mention], start: int, end: int) -> Mention:
    """The tagger's own name if it is the listed one, or a person's full name around it."""
    for name in tagged:
        if name[:2] == (start, end) or (
            name.type == "PER" and name.start <= start and end <= name.end
        ):
            return name
    return Mention(start, end, "ORG")
