"""The light in which a text shows each entity."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import ceil

from ottenok.document import OPPOSITE, SENTIMENTS, SIGNS, Entity, Sign

_LEAST_COLOURED = 0.25
_MARGIN = 0.001


def mention_tone(chance: float, threshold: float, is_shown: bool) -> float:
    """The chance on a scale where a half is the threshold, and only a shown tone passes it."""
    scaled = chance * (1 - threshold) / (chance * (1 - threshold) + (1 - chance) * threshold)
    return max(scaled, 0.5 + _MARGIN) if is_shown else min(scaled, 0.5 - _MARGIN)


def with_tone(entity: Entity, mentions: Sequence[Mapping[Sign, float]]) -> Entity:
    """A sign counts if a quarter of the mentions have it, and half as many as have the other."""
    if not mentions:
        return entity
    chances = {sign: sorted((m[sign] for m in mentions), reverse=True) for sign in SIGNS}

    def strength(sign: Sign) -> float:
        rivals = sum(chance > 0.5 for chance in chances[OPPOSITE[sign]])
        return chances[sign][max(ceil(_LEAST_COLOURED * len(mentions)), ceil(rivals / 2)) - 1]

    good, bad = map(strength, SIGNS)
    shares = good * (1 - bad), bad * (1 - good), (1 - good) * (1 - bad), good * bad
    scores = {label: round(share, 4) for label, share in zip(SENTIMENTS, shares, strict=True)}
    return replace(entity, sentiment=SENTIMENTS[shares.index(max(shares))], scores=scores)
