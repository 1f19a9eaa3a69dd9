"""Reads a text sentence by sentence, and settles whom each name means."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain

from ottenok.document import SENTIMENTS, Entity, Span
from ottenok.model.reading import Encoded, Mention, Reader, Reading
from ottenok.parallel import ordered_map
from ottenok.pipeline.passage import Passage
from ottenok.text.language import foreign_sentences
from ottenok.text.names import Synonyms, group_mentions
from ottenok.text.words import Word, split_words, word_range

UNREAD = Reading((1 / len(SENTIMENTS),) * len(SENTIMENTS))
_READ_TOGETHER = 16

Read = Callable[[int, list[Word], Encoded], tuple[Reading, list[int | None]]]
"""From a sentence's number, words and vectors to its reading, with the owners known so far."""


def read_passages(
    text: str, spans: Sequence[Span], reader: Reader, read: Read, workers: int
) -> list[Passage]:
    is_foreign = foreign_sentences(text, spans)

    def read_from(first: int) -> Iterator[Passage]:
        numbers = range(first, min(first + _READ_TOGETHER, len(spans)))
        split = {number: split_words(text, *spans[number]) for number in numbers}
        readable = [number for number in numbers if split[number] and not is_foreign[number]]
        sentences = reader.encode([tuple(word.text for word in split[n]) for n in readable])
        encoded = dict(zip(readable, sentences, strict=True))
        for number, words in split.items():
            reading, owners = (
                read(number, words, encoded[number]) if number in encoded else (UNREAD, [])
            )
            unknown = [None] * (len(reading.mentions) - len(owners))
            yield Passage(spans[number], words, reading, [*owners, *unknown])

    firsts = range(0, len(spans), _READ_TOGETHER)
    workers = workers if len(firsts) > 1 else 1
    return list(chain.from_iterable(ordered_map(lambda n: list(read_from(n)), firsts, workers)))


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
