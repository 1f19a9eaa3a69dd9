"""Attitudes within sentences, end to end: the names are the model's own."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ottenok.document import SIGNS, Attitude, Document, Entity, Sign
from ottenok.evaluate.measures import Bin, Score, calibration_error, paired, reliability


@dataclass(frozen=True, slots=True)
class PairScores:
    f1: float
    precision: float
    recall: float
    calibration_error: float | None
    gold_pairs: int
    named_gold_pairs: int
    """Those that count: both holder and target overlap a name that the model recognised."""
    signs: dict[Sign, Score]
    reliability: dict[str, Bin]


def score(gold: Iterable[Document], predicted: Iterable[Document]) -> PairScores:
    right, guessed, expected = Counter[Sign](), Counter[Sign](), Counter[Sign]()
    outcomes, gold_pairs = [], 0
    for truth, guess in paired(gold, predicted):
        names = {entity.name: _overlapping(entity, guess.entities) for entity in truth.entities}
        named = [a for a in truth.attitudes if names[a.subject] and names[a.object]]
        gold_pairs += len(truth.attitudes)
        expected.update(attitude.label for attitude in named)
        for attitude, is_right in _match(named, guess.attitudes, names):
            guessed[attitude.label] += 1
            right[attitude.label] += is_right
            outcomes.append((attitude.confidence, is_right))
    total = Score.from_counts(right.total(), guessed.total(), expected.total())
    bins = reliability(outcomes)
    return PairScores(
        f1=total.f1,
        precision=total.precision,
        recall=total.recall,
        calibration_error=calibration_error(bins),
        gold_pairs=gold_pairs,
        named_gold_pairs=total.support,
        signs={s: Score.from_counts(right[s], guessed[s], expected[s]) for s in SIGNS},
        reliability=bins,
    )


def _overlapping(entity: Entity, others: Iterable[Entity]) -> set[str]:
    return {
        other.name
        for other in others
        if any(a < d and c < b for a, b in entity.mentions for c, d in other.mentions)
    }


def _match(
    gold: Iterable[Attitude], predicted: Iterable[Attitude], names: dict[str, set[str]]
) -> Iterator[tuple[Attitude, bool]]:
    """The most confident predictions choose first, and each gold pair is taken once."""
    free = list(gold)
    for guess in sorted(predicted, key=lambda attitude: -attitude.confidence):
        fitting = [
            truth
            for truth in free
            if truth.label == guess.label
            and guess.subject in names[truth.subject]
            and guess.object in names[truth.object]
        ]
        if fitting:
            free.remove(fitting[0])
        yield guess, bool(fitting)
