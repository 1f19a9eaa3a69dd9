"""Name recognition, by exact span and type."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from ottenok.document import Document
from ottenok.evaluate.measures import Score, paired

_TYPES = ("PER", "ORG", "LOC")


@dataclass(frozen=True, slots=True)
class EntityScores:
    f1: float
    precision: float
    recall: float
    types: dict[str, Score]


def score(gold: Iterable[Document], predicted: Iterable[Document]) -> EntityScores:
    """Mentions are pooled over documents and types. GEO counts as LOC; grouping is not scored.

    Products and events are left out, as the corpora's readers give none.
    """
    right, guessed, expected = Counter[str](), Counter[str](), Counter[str]()
    for truth, guess in paired(gold, predicted):
        theirs, ours = _mentions(truth), _mentions(guess)
        for counter, mentions in ((right, theirs & ours), (guessed, ours), (expected, theirs)):
            counter.update(kind for kind, _, _ in mentions)
    total = Score.from_counts(right.total(), guessed.total(), expected.total())
    types = {kind: Score.from_counts(right[kind], guessed[kind], expected[kind]) for kind in _TYPES}
    return EntityScores(total.f1, total.precision, total.recall, types)


def _mentions(document: Document) -> set[tuple[str, int, int]]:
    return {
        ("LOC" if entity.type == "GEO" else entity.type, start, end)
        for entity in document.entities
        if entity.type in (*_TYPES, "GEO")
        for start, end in entity.mentions
    }
