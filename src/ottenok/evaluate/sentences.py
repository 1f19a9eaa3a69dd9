"""Four-class sentiment of sentences."""

from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean

from ottenok.document import SENTIMENTS, Document, Sentiment
from ottenok.evaluate.measures import (
    Score,
    calibration_error,
    class_scores,
    confusion,
    paired,
    ratio,
    reliability,
)


@dataclass(frozen=True, slots=True)
class SentenceScores:
    f1: float
    """The classes' F, weighted by their sizes."""
    balanced_f1: float
    balanced_mixed_f1: float
    accuracy: float
    adjacent_errors: float
    """The share of errors between a sign and mixed."""
    opposite_errors: float
    """The share of errors between positive and negative."""
    calibration_error: float | None
    count: int
    classes: dict[Sentiment, Score]
    balanced_classes: dict[Sentiment, Score]
    confusion: dict[Sentiment, dict[Sentiment, int]]


def score(gold: Iterable[Document], predicted: Iterable[Document]) -> SentenceScores:
    """Each gold Document is one item, however many sentences the prediction cuts it into."""
    labels, outcomes = [], []
    for truth, guess in paired(gold, predicted):
        label = label_of(guess)
        labels.append((truth.sentiment, label))
        if len(guess.sentences) == 1 and label in (scores := guess.sentences[0].scores):
            outcomes.append((scores[label], label == truth.sentiment))
    return score_labels(labels, outcomes)


def label_of(document: Document) -> Sentiment:
    return document.sentences[0].sentiment if len(document.sentences) == 1 else document.sentiment


def score_labels(
    labels: Iterable[tuple[Sentiment, Sentiment]], outcomes: Iterable[tuple[float, bool]] = ()
) -> SentenceScores:
    """Score (gold, predicted) pairs; (confidence, is right) pairs give the calibration error."""
    matrix = confusion(labels, SENTIMENTS)
    classes, balanced = class_scores(matrix), class_scores(matrix, balanced=True)
    count = sum(part.support for part in classes.values())
    right = sum(matrix[label][label] for label in SENTIMENTS)

    def errors(one: Sentiment, other: Sentiment) -> float:
        return ratio(matrix[one][other] + matrix[other][one], count - right)

    return SentenceScores(
        f1=ratio(sum(part.f1 * part.support for part in classes.values()), count),
        balanced_f1=fmean([part.f1 for part in balanced.values() if part.support] or [0]),
        balanced_mixed_f1=balanced["mixed"].f1,
        accuracy=ratio(right, count),
        adjacent_errors=errors("positive", "mixed") + errors("negative", "mixed"),
        opposite_errors=errors("positive", "negative"),
        calibration_error=calibration_error(reliability(outcomes)),
        count=count,
        classes=classes,
        balanced_classes=balanced,
        confusion=matrix,
    )
