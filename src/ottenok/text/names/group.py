"""Mentions on their way to becoming an entity."""

from dataclasses import dataclass

from ottenok.document import EntityType, Span


@dataclass(eq=False, slots=True)
class Group:
    name: str
    mentions: dict[Span, str]
    """Each mention's own nominative."""
    type: EntityType | None = None
    """Set where the rules know better than the tagger."""
