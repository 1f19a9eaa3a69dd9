"""The arithmetic that the scorers share."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from statistics import fmean
from typing import Self, TypeVar

from ottenok.document import Document
from ottenok.errors import OttenokError

Label = TypeVar("Label", bound=str)
_BINS = 10


@dataclass(frozen=True, slots=True)
class Score:
    precision: float
    recall: float
    f1: float
    support: int
    """The number of gold items."""

    @classmethod
    def of(cls, precision: float, recall: float, support: int) -> Self:
        return cls(precision, recall, ratio(2 * precision * recall, precision + recall), support)

    @classmethod
    def from_counts(cls, right: int, predicted: int, gold: int) -> Self:
        return cls.of(ratio(right, predicted), ratio(right, gold), gold)


@dataclass(frozen=True, slots=True)
class Bin:
    """Predictions of about the same confidence, and the share of them that is right."""

    count: int
    confidence: float
    precision: float


def ratio(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


def paired(
    gold: Iterable[Document], predicted: Iterable[Document]
) -> Iterator[tuple[Document, Document]]:
    """Gold and predicted documents side by side; they must have the same texts in one order."""
    for number, (truth, guess) in enumerate(zip_longest(gold, predicted), 1):
        if truth is None or guess is None or truth.text != guess.text:
            raise OttenokError(
                f"the gold and the predictions part at document {number}; "
                "give one prediction for each gold text, in the same order"
            )
        yield truth, guess


def confusion(
    pairs: Iterable[tuple[Label, Label]], labels: Sequence[Label]
) -> dict[Label, dict[Label, int]]:
    """Counts by gold label, then by predicted label."""
    matrix = {truth: dict.fromkeys(labels, 0) for truth in labels}
    for truth, guess in pairs:
        matrix[truth][guess] += 1
    return matrix


def class_scores(
    matrix: Mapping[Label, Mapping[Label, int]], *, balanced: bool = False
) -> dict[Label, Score]:
    """With `balanced`, as if every gold class had the same number of items."""
    support = {label: sum(row.values()) for label, row in matrix.items()}
    weight = {label: ratio(1, count) if balanced else 1 for label, count in support.items()}
    scores = {}
    for label, row in matrix.items():
        predicted = sum(weight[truth] * matrix[truth][label] for truth in matrix)
        precision = ratio(weight[label] * row[label], predicted)
        scores[label] = Score.of(precision, ratio(row[label], support[label]), support[label])
    return scores


def reliability(outcomes: Iterable[tuple[float, bool]]) -> dict[str, Bin]:
    """(confidence, is right) pairs by tenth of confidence. Empty bins are left out."""
    bins = defaultdict(list)
    for confidence, is_right in outcomes:
        bins[min(int(confidence * _BINS), _BINS - 1)].append((confidence, is_right))
    return {
        f"{index / _BINS:.1f}-{(index + 1) / _BINS:.1f}": Bin(
            len(items), fmean(c for c, _ in items), fmean(right for _, right in items)
        )
        for index, items in sorted(bins.items())
    }


def calibration_error(bins: Mapping[str, Bin]) -> float | None:
    """The expected gap between confidence and precision; None with no predictions."""
    total = sum(part.count for part in bins.values())
    gap = sum(part.count * abs(part.confidence - part.precision) for part in bins.values())
    return gap / total if total else None
