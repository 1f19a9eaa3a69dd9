"""A training sentence, and how a labelled Document becomes several."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ottenok.document import SENTIMENTS, SIGNS, Document, Entity, EntityType, Sentence
from ottenok.model.inputs import WINDOW
from ottenok.model.outputs import NONE, STATED, TONE, Floats
from ottenok.model.reading import Mention
from ottenok.text.words import split_words, word_range

Task = Literal["names", "sentiment", "stated", "tone"]

WEAK = 0.55
"""The share that a doubtful label gets."""
MOST_PAIRED = 12
"""Sentences with more mentions are lists; their pairs would swamp a batch."""


@dataclass(frozen=True, slots=True)
class Example:
    words: tuple[str, ...]
    mentions: tuple[Mention, ...] = ()
    has_all_names: bool = False
    sentiment: Floats | None = None
    relations: Floats | None = None
    """Shares [subject, object, answer, sign]; all zero where the answer is unknown."""


def examples_of(document: Document, tasks: Collection[Task]) -> Iterator[Example]:
    """An example per sentence, labelled for the tasks that the document's corpus speaks to."""
    anaphors = document.meta.get("anaphors", ())
    for index, sentence in enumerate(document.sentences):
        words = split_words(document.text, sentence.start, sentence.end)
        if not 0 < len(words) <= WINDOW:
            continue
        ranges = {
            word_range(words, start, end): entity
            for entity in document.entities
            for start, end in entity.mentions
            if sentence.start <= start < sentence.end
        }
        found = sorted((span, entity) for span, entity in ranges.items() if span[0] < span[1])
        yield Example(
            tuple(word.text for word in words),
            tuple(Mention(*s, None if e.name in anaphors else _tagged_type(e)) for s, e in found),
            "names" in tasks,
            _shares(sentence) if "sentiment" in tasks else None,
            _relations(document, index, [entity for _, entity in found], tasks),
        )


def rows_of(mentions: Sequence[Mention]) -> np.ndarray:
    """Each mention's first and last row among the network's vectors."""
    return np.array([(start + 1, end) for start, end, _ in mentions], np.int64)


def _tagged_type(entity: Entity) -> EntityType:
    return "LOC" if entity.type == "GEO" else entity.type  # The gazetteer tells states apart.


def _shares(sentence: Sentence) -> Floats:
    scores = sentence.scores or {sentence.sentiment: 1.0}
    return np.array([scores.get(label, 0.0) for label in SENTIMENTS], np.float32)


def _relations(
    document: Document, sentence: int, entities: list[Entity], tasks: Collection[Task]
) -> Floats | None:
    if not 0 < len(entities) <= MOST_PAIRED:
        return None
    relations = np.zeros((len(entities), len(entities), 2, 3), np.float32)
    attitudes = {
        (attitude.subject, attitude.object): attitude
        for attitude in document.attitudes
        if not attitude.evidence or any(e.sentence == sentence for e in attitude.evidence)
    }
    for row, subject in enumerate(entities):
        if "tone" in tasks and subject.sentiment != "mixed":
            share = WEAK if subject.name in document.meta.get("weak_tones", ()) else 1
            relations[row, row, TONE, NONE] = 1 - share
            relations[row, row, TONE, SENTIMENTS.index(subject.sentiment)] += share
        for column, target in enumerate(entities):
            if subject is target or "stated" not in tasks:
                continue
            shares = relations[row, column, STATED]
            if attitude := attitudes.get((subject.name, target.name)):
                shares[SIGNS.index(attitude.label)] = attitude.confidence
            shares[NONE] = 1 - shares.sum()
    return relations if relations.any() else None
