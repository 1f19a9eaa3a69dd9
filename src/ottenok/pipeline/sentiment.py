"""The sentiment of a document and of an entity, from that of their parts."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from ottenok.document import Entity, Sentiment
from ottenok.pipeline.passage import Passage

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


def with_tones(
    entities: Sequence[Entity], passages: Sequence[Passage], threshold: float
) -> tuple[Entity, ...]:
    """An entity's parts are its mentions, pronouns included."""
    tones: defaultdict[int | None, list[Sentiment]] = defaultdict(list)
    for passage in passages:
        for owner, chances in zip(passage.owners, passage.reading.tones, strict=True):
            tones[owner].append(_tone(chances, threshold))
    return tuple(replace(e, sentiment=overall(tones[index])) for index, e in enumerate(entities))


def _tone(chances: tuple[float, float], threshold: float) -> Sentiment:
    good, bad = chances
    return "neutral" if max(chances) < threshold else "positive" if good > bad else "negative"
