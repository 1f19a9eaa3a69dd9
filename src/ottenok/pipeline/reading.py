"""Reads a text sentence by sentence, and settles whom each mention means."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from ottenok.document import SENTIMENTS, Entity, Span
from ottenok.model.reading import Mention, Reader, Reading
from ottenok.parallel import ordered_map
from ottenok.pipeline.passage import Passage, characters_of
from ottenok.text.language import is_foreign
from ottenok.text.names import Synonyms, group_mentions
from ottenok.text.words import Word, split_words, word_range

UNREAD = Reading((1 / len(SENTIMENTS),) * len(SENTIMENTS))
_LEAST_FOREIGN_WORDS = 4

_Given = list[tuple[Span, int]]


def read_passages(
    text: str, spans: Sequence[Span], reader: Reader, given: Sequence[Entity] | None, workers: int
) -> list[Passage]:
    """Given entities replace recognition, and own their mentions."""
    starts = [start for start, _ in spans]
    placed: defaultdict[int, _Given] = defaultdict(list)
    for owner, entity in enumerate(given or ()):
        for mention in entity.mentions:
            placed[bisect_right(starts, mention[0]) - 1].append((mention, owner))
    jobs = ((span, None if given is None else placed[n]) for n, span in enumerate(spans))
    return list(ordered_map(partial(_read, text, reader, given or ()), jobs, workers))


def recognised_entities(
    text: str, passages: Sequence[Passage], synonyms: Synonyms | None
) -> tuple[Entity, ...]:
    """Group the names that the model found, and fill in their owners."""
    found = [
        (passage, index, characters_of(passage.words, mention), mention.type)
        for passage in passages
        for index, mention in enumerate(passage.reading.mentions)
        if mention.type
    ]
    entities = group_mentions(text, [(*span, kind) for _, _, span, kind in found], synonyms)
    owners = {span: owner for owner, entity in enumerate(entities) for span in entity.mentions}
    for passage, index, span, _ in found:
        passage.owners[index] = owners.get(span)
    return entities


def is_readable(text: str, span: Span, words: Sequence[Word]) -> bool:
    return bool(words) and not is_foreign(text[span[0] : span[1]], _LEAST_FOREIGN_WORDS)


def _read(
    text: str, reader: Reader, entities: Sequence[Entity], job: tuple[Span, _Given | None]
) -> Passage:
    span, given = job
    words = split_words(text, *span)
    if not is_readable(text, span, words):
        return Passage(span, words, UNREAD, [])
    ranges = sorted((word_range(words, *mention), owner) for mention, owner in given or ())
    ranges = [(place, owner) for place, owner in ranges if place[0] < place[1]]
    names = tuple(Mention(*place, entities[owner].type) for place, owner in ranges)
    reading = reader.read(tuple(word.text for word in words), None if given is None else names)
    owners: list[int | None] = [owner for _, owner in ranges]
    return Passage(span, words, reading, owners + [None] * (len(reading.mentions) - len(owners)))
