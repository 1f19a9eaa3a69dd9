"""The sentiment of a document and of an entity, from that of their parts."""

from collections import Counter
from collections.abc import Iterable

from ottenok.document import Sentiment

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


def tone_of(chances: tuple[float, float], threshold: float) -> Sentiment:
    good, bad = chances
    return "neutral" if max(chances) < threshold else "positive" if good > bad else "negative"
