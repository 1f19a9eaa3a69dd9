"""The thresholds and weights that a model's manifest sets for the pipeline."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, Self


@dataclass(frozen=True)
class Settings:
    merge: Mapping[str, Any] | str | None = None
    """For implied attitudes: the arguments of LearnedMerge, or "vote"."""
    stated_threshold: float | None = None
    """None for a model that does not tell stated attitudes from implied ones."""
    opinion_threshold: float | None = None
    """None for a model without the opinion heads."""
    tone_threshold: float = 0.5
    pair_share: float = 0.6
    """In an attitude's chance, the share of the pair head. The rest is the opinion heads'."""
    tone_share: float = 0.5
    """Likewise in a tone's chance."""
    verdict: Sequence[Sequence[float]] = ()
    """A row of weights for each class. Without them a text's class is a count of its sentences."""

    @classmethod
    def of(cls, manifest: Mapping[str, Any]) -> Self:
        return cls(**{f.name: manifest[f.name] for f in fields(cls) if f.name in manifest})
