"""What a graph is made of."""

import datetime
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

from ottenok.document import EntityType, Sign
from ottenok.errors import OttenokError


def chosen_types(given: str | Iterable[str], known: Sequence[EntityType]) -> set[str]:
    """The types that a filter names, in any letter case or with commas; with none, them all."""
    listed = given if isinstance(given, str) else ",".join(given)
    kinds = {kind.strip().upper() for kind in listed.split(",") if kind.strip()}
    if unknown := kinds.difference(known):
        raise OttenokError(f"no type {min(unknown)}; the types are {', '.join(known)}")
    return kinds or set(known)


@dataclass(frozen=True, slots=True)
class Node:
    name: str
    type: EntityType
    aliases: tuple[str, ...] = ()
    ambiguous: bool = False
    """A lone surname that several people in the documents bear."""
    speaks_for: str | None = None
    """For an official, the state or body that most of the documents which give one agree on."""


@dataclass(frozen=True, slots=True)
class Sighting:
    """One document's word for an edge."""

    document: str | int | None
    fingerprint: str
    """Tells documents apart across graphs, where ids may repeat."""
    confidence: float
    date: datetime.date | None = None
    quotation: str = ""


@dataclass(frozen=True, slots=True)
class Edge:
    """A pair that is both praised and blamed has two edges, one of each sign."""

    subject: str
    object: str
    label: Sign
    sightings: tuple[Sighting, ...]

    @property
    def key(self) -> tuple[str, str, Sign]:
        return self.subject, self.object, self.label

    @property
    def count(self) -> int:
        return len(self.sightings)

    @property
    def weight(self) -> int:
        return self.count if self.label == "positive" else -self.count

    @property
    def confidence(self) -> float:
        return fmean(sighting.confidence for sighting in self.sightings)

    @property
    def dates(self) -> list[datetime.date]:
        return sorted(sighting.date for sighting in self.sightings if sighting.date)

    @property
    def quotation(self) -> str:
        """From the document that states it most surely."""
        return max(self.sightings, key=lambda s: (bool(s.quotation), s.confidence)).quotation

    def __repr__(self) -> str:
        return f"Edge({self.subject!r}, {self.object!r}, {self.label!r}, count={self.count})"
