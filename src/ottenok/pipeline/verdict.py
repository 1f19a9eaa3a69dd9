"""The class of a whole text, from what its sentences say."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from ottenok.document import SENTIMENTS, Sentiment
from ottenok.model.outputs import Floats, softmax
from ottenok.model.reading import Reading

_LEAST_COLOURED = 0.25


def overall(labels: Iterable[Sentiment]) -> Sentiment:
    """Neutral if under a quarter of the parts have a sign; else mixed if the rarer sign occurs at
    least half as often as the commoner; else the commoner. A mixed part has both signs."""
    counts = Counter(labels)
    good, bad = counts["positive"] + counts["mixed"], counts["negative"] + counts["mixed"]
    if not good + bad or counts.total() - counts["neutral"] < _LEAST_COLOURED * counts.total():
        return "neutral"
    if 2 * min(good, bad) >= max(good, bad):
        return "mixed"
    return "positive" if good > bad else "negative"


def verdict_scores(
    readings: Sequence[Reading], weights: Sequence[Sequence[float]]
) -> Sequence[float]:
    """A logistic regression over the sentences. A lone sentence speaks for itself."""
    if len(readings) == 1:
        return readings[0].sentiment
    return softmax(np.array(weights) @ verdict_features(readings)).tolist()


def verdict_features(readings: Sequence[Reading]) -> Floats:
    classes = np.array([reading.sentiment for reading in readings])
    hints = np.array([reading.verdict for reading in readings])
    coloured = 1 - classes[:, SENTIMENTS.index("neutral")]
    parts = [
        classes.mean(0),
        classes.max(0),
        coloured @ classes / (coloured.sum() + 0.1),
        hints.mean(0),
        hints.max(0),
        coloured @ hints / (coloured.sum() + 0.1),
        np.log(hints + 0.01).mean(0) / 2,
        hints[0],
        hints[-1],
        [min(np.log(len(readings)), 3) / 2, 1],
    ]
    return np.concatenate(parts)
