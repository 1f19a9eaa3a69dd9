"""What a model says about one sentence."""

from typing import NamedTuple, Protocol

from ottenok.document import EntityType


class Mention(NamedTuple):
    """A range of words."""

    start: int
    end: int
    type: EntityType | None
    """None for a pronoun or a role noun."""


class Stance(NamedTuple):
    """The chances that one mention is for another, and against it. Mentions go by their index."""

    subject: int
    object: int
    positive: float
    negative: float


class Reading(NamedTuple):
    sentiment: tuple[float, ...]
    """In the order of SENTIMENTS."""
    mentions: tuple[Mention, ...] = ()
    """The names in their given order, then the pronouns and role nouns."""
    stances: tuple[Stance, ...] = ()
    tones: tuple[tuple[float, float], ...] = ()
    """For each mention, the chances that it is shown in a good light and in a bad one."""


class Reader(Protocol):
    """Thread-safe. A sentence is its normalised words."""

    def find_names(self, words: tuple[str, ...]) -> tuple[Mention, ...]: ...

    def read(self, words: tuple[str, ...], names: tuple[Mention, ...] | None = None) -> Reading:
        """Given names replace recognition; with an empty tuple of them only sentiment is read."""
