"""The sentiment towards given entities, as RuSentNE measures it."""

from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean

from ottenok.document import SIGNS, Document, Sentiment
from ottenok.evaluate.measures import Score, class_scores, confusion, paired

_TONES: tuple[Sentiment, ...] = (*SIGNS, "neutral")


@dataclass(frozen=True, slots=True)
class ToneScores:
    f1: float
    """The mean of the two signs' F1."""
    three_class_f1: float
    classes: dict[Sentiment, Score]
    confusion: dict[Sentiment, dict[Sentiment, int]]


def score(gold: Iterable[Document], predicted: Iterable[Document]) -> ToneScores:
    """Entities are matched by name. One that is mixed or missing counts as neutral."""
    labels = []
    for truth, guess in paired(gold, predicted):
        tones = {entity.name: entity.sentiment for entity in guess.entities}
        labels += [(_tone(e.sentiment), _tone(tones.get(e.name))) for e in truth.entities]
    matrix = confusion(labels, _TONES)
    classes = class_scores(matrix)
    return ToneScores(
        f1=fmean(classes[sign].f1 for sign in SIGNS),
        three_class_f1=fmean(part.f1 for part in classes.values()),
        classes=classes,
        confusion=matrix,
    )


def _tone(sentiment: Sentiment | None) -> Sentiment:
    return sentiment if sentiment in SIGNS else "neutral"
