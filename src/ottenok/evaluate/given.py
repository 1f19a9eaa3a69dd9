"""Running a model on gold documents' own entities."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ottenok.document import Document, Entity
from ottenok.record import Record

if TYPE_CHECKING:
    from ottenok.analyzer import Analyzer


def with_given_entities(analyzer: "Analyzer", gold: Iterable[Document]) -> Iterable[Document]:
    # The gold sentiment stays behind.
    return analyzer.map(
        Record(d.text, d.id, entities=tuple(Entity(e.name, e.type, e.mentions) for e in d.entities))
        for d in gold
    )
