"""What a model says about one sentence."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from ottenok.document import EntityType, Sign
from ottenok.model.outputs import Floats, Outputs

Words = tuple[str, ...]
"""A sentence's normalised words."""


class Mention(NamedTuple):
    """A range of words."""

    start: int
    end: int
    type: EntityType | None
    """None for a pronoun, a role noun or a state's adjective."""


class Stance(NamedTuple):
    """The chances that one mention is for another, and against it. Mentions go by their index."""

    subject: int
    object: int
    positive: float
    negative: float


class Expression(NamedTuple):
    """A range of words that may express an opinion."""

    start: int
    end: int
    sign: Sign
    chance: float
    roles: Floats
    """[word, role]: the chances that a word is in the target, the holder and the reason."""
    mutual: float


class Reading(NamedTuple):
    sentiment: tuple[float, ...]
    """In the order of SENTIMENTS."""
    verdict: tuple[float, ...] = ()
    """Likewise, for the whole text, as far as this sentence tells."""
    mentions: tuple[Mention, ...] = ()
    """The names in their given order, then the words that stand for a name."""
    stated: tuple[Stance, ...] = ()
    implied: tuple[Stance, ...] = ()
    tones: tuple[tuple[float, float], ...] = ()
    """For each mention, the chances that it is shown in a good light and in a bad one."""
    expressions: tuple[Expression, ...] = ()


class Encoded(NamedTuple):
    """A sentence after the encoder: once, or in overlapping windows if it is long."""

    words: Words
    windows: list[tuple[range, Outputs]]


class Reader(Protocol):
    """Thread-safe."""

    def encode(self, sentences: Sequence[Words]) -> list[Encoded]: ...

    def find_names(self, sentence: Encoded) -> tuple[Mention, ...]: ...

    def read(self, sentence: Encoded, names: Sequence[Mention] | None) -> Reading:
        """With None for names, only the classes are read."""
