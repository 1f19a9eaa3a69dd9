"""Names and attitudes, gathered a document at a time."""

import hashlib
from collections import Counter, defaultdict
from datetime import date

from ottenok.document import Document, Sign
from ottenok.graph.identity import Name
from ottenok.graph.parts import Edge, Sighting


class Tally:
    def __init__(self, *, every_name: bool = False) -> None:
        """Unless `every_name`, it skips the names that cannot affect a graph: they cost time."""
        self.uses: Counter[Name] = Counter()
        self._every_name = every_name
        self._sightings: dict[tuple[str, str, Sign], list[Sighting]] = defaultdict(list)
        self._copies: Counter[str] = Counter()

    def add(self, document: Document, day: date | None) -> None:
        involved = {name for a in document.attitudes for name in (a.subject, a.object)}
        self.uses.update(
            (entity.name, entity.type)
            for entity in document.entities
            if self._every_name or entity.type == "PER" or entity.name in involved
        )
        if not involved:
            return
        # A corpus may name participants that it does not list as entities.
        self.uses.update((name, "ORG") for name in involved - {e.name for e in document.entities})
        content = f"{document.id}\0{document.text}".encode(errors="replace")
        digest = hashlib.blake2b(content, digest_size=8).hexdigest()
        fingerprint = f"{digest}-{self._copies[digest]}"
        self._copies[digest] += 1
        for a in document.attitudes:
            sighting = Sighting(document.id, fingerprint, a.confidence, day)
            self._sightings[a.subject, a.object, a.label].append(sighting)

    @property
    def edges(self) -> list[Edge]:
        return [Edge(*key, tuple(sightings)) for key, sightings in self._sightings.items()]
