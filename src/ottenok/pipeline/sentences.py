"""Reads a text sentence by sentence, and settles whom each name means."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import chain, islice
from math import ceil
from typing import NamedTuple

from ottenok.document import SENTIMENTS, Entity, Span
from ottenok.model.reading import Encoded, Mention, Reader, Reading
from ottenok.parallel import ordered_map
from ottenok.pipeline.passage import Passage
from ottenok.text.language import foreign_sentences
from ottenok.text.names import Synonyms, group_mentions
from ottenok.text.words import Word, split_words, word_range

UNREAD = Reading((1 / len(SENTIMENTS),) * len(SENTIMENTS))
_LEAST_SHARED, _MOST_TOGETHER = 6, 96

Read = Callable[[int, list[Word], Encoded], tuple[Reading, list[int | None]]]
"""From a sentence's number, words and vectors to its reading, with the owners known so far."""


class Assignment(NamedTuple):
    """A text to read, without its markup."""

    text: str
    spans: Sequence[Span]
    read: Read


def read_passages(texts: Sequence[Assignment], reader: Reader, workers: int) -> list[list[Passage]]:
    """The encoder takes many sentences at once, whichever text they are from."""
    places = [
        (text, number, is_foreign)
        for text in texts
        for number, is_foreign in enumerate(foreign_sentences(text.text, text.spans))
    ]
    size = min(_MOST_TOGETHER, max(_LEAST_SHARED, ceil(len(places) / workers)))
    parts = [places[first : first + size] for first in range(0, len(places), size)]
    read = ordered_map(partial(_read_together, reader), parts, workers if len(parts) > 1 else 1)
    passages = chain.from_iterable(list(read))
    return [list(islice(passages, len(text.spans))) for text in texts]


def _read_together(reader: Reader, places: Sequence[tuple[Assignment, int, bool]]) -> list[Passage]:
    split = [split_words(text.text, *text.spans[number]) for text, number, _ in places]
    readable = [at for at, (_, _, is_foreign) in enumerate(places) if split[at] and not is_foreign]
    sentences = reader.encode([tuple(word.text for word in split[at]) for at in readable])
    encoded, passages = dict(zip(readable, sentences, strict=True)), []
    for at, ((text, number, _), words) in enumerate(zip(places, split, strict=True)):
        reading, owners = text.read(number, words, encoded[at]) if at in encoded else (UNREAD, [])
        unknown = [None] * (len(reading.mentions) - len(owners))
        passages.append(Passage(text.spans[number], words, reading, [*owners, *unknown]))
    return passages


def with_given_names(reader: Reader, spans: Sequence[Span], entities: Sequence[Entity]) -> Read:
    """Given entities replace recognition, and own their mentions."""
    starts = [start for start, _ in spans]
    placed = defaultdict(list)
    for owner, entity in enumerate(entities):
        for mention in entity.mentions:
            placed[bisect_right(starts, mention[0]) - 1].append((mention, owner))

    def read(number: int, words: list[Word], encoded: Encoded) -> tuple[Reading, list[int | None]]:
        ranges = sorted((word_range(words, *span), owner) for span, owner in placed.get(number, ()))
        ranges = [(place, owner) for place, owner in ranges if place[0] < place[1]]
        names = [Mention(*place, entities[owner].type) for place, owner in ranges]
        return reader.read(encoded, names), [owner for _, owner in ranges]

    return read


def recognised_entities(
    text: str, passages: Sequence[Passage], synonyms: Synonyms | None, listed: Mapping[Span, str]
) -> tuple[Entity, ...]:
    """Group the names that were found, and fill in their owners."""
    found = [
        (passage, index, passage.characters_of(mention), mention.type)
        for passage in passages
        for index, mention in enumerate(passage.reading.mentions)
        if mention.type
    ]
    entities = group_mentions(text, [(*span, kind) for _, _, span, kind in found], synonyms, listed)
    owners = {span: owner for owner, entity in enumerate(entities) for span in entity.mentions}
    for passage, index, span, _ in found:
        passage.owners[index] = owners.get(span)
    return entities
