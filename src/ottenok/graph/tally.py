"""Names and attitudes, gathered a document at a time."""

import hashlib
from collections import Counter, defaultdict
from datetime import date

from ottenok.document import PARTY_TYPES, Attitude, Document, Sign
from ottenok.graph.identity import Name
from ottenok.graph.parts import Edge, Sighting
from ottenok.graph.quoting import Quoter


def between_parties(document: Document) -> list[Attitude]:
    """The attitudes, without any that has a product or an event at one end."""
    things = {entity.name for entity in document.entities if entity.type not in PARTY_TYPES}
    return [a for a in document.attitudes if things.isdisjoint((a.subject, a.object))]


class Census:
    """How many documents use each name, and say that an official speaks for someone."""

    def __init__(self, *, every_name: bool = False) -> None:
        """Unless `every_name`, it skips the names that cannot affect a graph: they cost time."""
        self.uses: Counter[Name] = Counter()
        self.offices: Counter[tuple[str, str]] = Counter()
        self._every_name = every_name

    def count(self, document: Document) -> None:
        involved = {name for a in between_parties(document) for name in (a.subject, a.object)}
        self.uses.update(
            (entity.name, entity.type)
            for entity in document.entities
            if self._every_name or entity.type == "PER" or entity.name in involved
        )
        # A corpus may name participants that it does not list as entities.
        self.uses.update((name, "ORG") for name in involved - {e.name for e in document.entities})
        self.offices.update(
            (e.name, e.speaks_for) for e in document.entities if e.speaks_for and e.type == "PER"
        )


class Tally(Census):
    def __init__(self, *, every_name: bool = False) -> None:
        super().__init__(every_name=every_name)
        self._sightings: dict[tuple[str, str, Sign], list[Sighting]] = defaultdict(list)
        self._copies: Counter[str] = Counter()

    def add(self, document: Document, day: date | None) -> None:
        self.count(document)
        if not (attitudes := between_parties(document)):
            return
        content = f"{document.id}\0{document.text}".encode(errors="replace")
        digest = hashlib.blake2b(content, digest_size=8).hexdigest()
        fingerprint, quoter = f"{digest}-{self._copies[digest]}", Quoter(document)
        self._copies[digest] += 1
        for a in attitudes:
            sighting = Sighting(document.id, fingerprint, a.confidence, day, quoter.attitude(a))
            self._sightings[a.subject, a.object, a.label].append(sighting)

    @property
    def edges(self) -> list[Edge]:
        return [Edge(*key, tuple(sightings)) for key, sightings in self._sightings.items()]
