"""What the network's output columns mean, and what a runtime must offer."""

from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from ottenok.document import EntityType
from ottenok.model.inputs import Inputs

Floats = NDArray[np.float32]

NAME_TYPES: tuple[EntityType, ...] = ("PER", "ORG", "LOC")
TAGS = 1 + 2 * len(NAME_TYPES)
"""Outside a name; then, for each type, a name's first word and its later words."""

# A pair of mentions gets two answers, each over (positive, negative, none).
STATED = 0
"""The sentence itself says that the first is for or against the second."""
TONE = 1
"""For a mention paired with itself: the light in which the sentence shows it."""
NONE = 2


class Encoding(NamedTuple):
    vectors: Floats
    """A row per word, between the start and end marks."""
    tags: Floats
    sentiment: Floats


class Runtime(Protocol):
    """Runs a network on one window. Scores are logits."""

    def encode(self, inputs: Inputs) -> Encoding: ...

    def relate(self, vectors: Floats, mentions: NDArray[np.int64]) -> Floats:
        """From each mention's first and last row to scores [subject, object, answer, sign]."""


def softmax(scores: Floats) -> Floats:
    powers = np.exp(scores - scores.max(-1, keepdims=True))
    return powers / powers.sum(-1, keepdims=True)
