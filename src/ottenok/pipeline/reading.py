"""The pipeline's first half: a record through the model, with every mention resolved."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from ottenok.document import Entity, Span
from ottenok.model.reading import Encoded, Mention, Reader, Reading
from ottenok.pipeline.passage import Passage
from ottenok.pipeline.quotations import attribute_quotations
from ottenok.pipeline.references import resolve_references
from ottenok.pipeline.sentences import read_passages, recognised_entities, with_given_names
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
        text = mask_markup(record.text)
        spans, entities = split_sentences(text), record.entities
        if self.only_sentiment:
            return ReadText(
                record, text, read_passages(text, spans, self.reader, self._classes, workers)
            )
        if entities is None:
            passages, entities = self._recognise(text, spans, self.reader.read, workers)
        else:
            read = with_given_names(self.reader, spans, entities)
            passages = read_passages(text, spans, self.reader, read, workers)
        resolve_references(text, passages, entities)
        unnamed = resolve_adjectives(passages, entities, self.synonyms)
        if record.entities is not None:  # The user's list is the whole list.
            unnamed = ()
            for owners in (passage.owners for passage in passages):
                owners[:] = [None if o is None or o >= len(entities) else o for o in owners]
        attribute_quotations(text, passages, self.reader)
        return ReadText(record, text, passages, entities, unnamed)

    def find_entities(self, text: str) -> tuple[Entity, ...]:
        text = mask_markup(text)
        return self._recognise(text, split_sentences(text), _names_alone, 1)[1]

    def _recognise(
        self,
        text: str,
        spans: Sequence[Span],
        finish: Callable[[Encoded, Sequence[Mention]], Reading],
        workers: int,
    ) -> tuple[list[Passage], tuple[Entity, ...]]:
        titles: dict[Span, str] = {}

        def read(_: int, words: list[Word], encoded: Encoded) -> tuple[Reading, list[int | None]]:
            tagged = [(a, b, kind) for a, b, kind in self.reader.find_names(encoded) if kind]
            names = [Mention(*name) for name in mend_borders(words, tagged)]
            listed = (
                self.watchlist.find(text, words, [n[:2] for n in names]) if self.watchlist else []
            )
            for start, end, title in listed:
                name = _as_listed(names, start, end)
                names = sorted(
                    [name, *(n for n in names if n.end <= name.start or name.end <= n.start)]
                )
                titles[words[name.start].start, words[name.end - 1].end] = title
            return finish(encoded, names), []

        passages = read_passages(text, spans, self.reader, read, workers)
        return passages, recognised_entities(text, passages, self.synonyms, titles)

    def _classes(
        self, _: int, words: list[Word], encoded: Encoded
    ) -> tuple[Reading, list[int | None]]:
        return self.reader.read(encoded, None), []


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
