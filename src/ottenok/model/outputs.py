"""What the heads' output columns mean, and what a runtime must offer."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, Protocol

import numpy as np
from numpy.typing import NDArray

from ottenok.document import EntityType
from ottenok.model.inputs import Inputs

Floats = NDArray[np.float32]
Outputs = Mapping[str, Floats]
"""One window's scores by the head's name. Those of words have rows for the start and end marks."""

VECTORS = "vectors"
"""The output that is no head's: a vector for each word."""

NONE = 2
"""The column after positive and negative."""

NAME_TYPES: tuple[EntityType, ...] = ("PER", "ORG", "LOC", "PRODUCT", "EVENT")
TAGS = 1 + 2 * len(NAME_TYPES)
"""The head "tags": outside a name; then, for each type, a name's first word and its later words."""

OPENS = 3
"""The head "expressions": the signs, neither, and whether the word opens an expression."""

TARGET, HOLDER, REASON, MUTUAL = range(4)
"""The head "roles". The last is read at the start mark: holder and target hold it both ways."""

ANSWERS: tuple[Literal["implied", "tone", "stated"], ...] = ("implied", "tone", "stated")
"""The head "pairs": whether the first mention is for or against the second, broadly or in so many
words; and, for a mention paired with itself, the light in which the sentence shows it."""
IMPLIED, TONE, STATED = range(3)


class Runtime(Protocol):
    """Runs a network. Scores are logits."""

    def encode(self, windows: Sequence[Inputs]) -> list[Outputs]: ...

    def ask(self, head: str, vectors: Floats, spans: NDArray[np.int64]) -> Floats:
        """A head's scores for spans of one window, given by their first and last rows."""


def rows_of(ranges: Sequence[tuple[Any, ...]]) -> NDArray[np.int64]:
    """For each range of words, its first and last row among the vectors."""
    return np.array([(start + 1, end) for start, end, *_ in ranges], np.int64)


def in_batches(
    run: Callable[[list[Inputs]], Outputs], windows: Sequence[Inputs], most_pieces: int
) -> list[Outputs]:
    """Each window's own outputs. Those of like length run together, so that little is padding."""
    batches: list[list[int]] = []
    for index in sorted(range(len(windows)), key=lambda index: len(windows[index].ids)):
        if not batches or (len(batches[-1]) + 1) * len(windows[index].ids) > most_pieces:
            batches.append([])
        batches[-1].append(index)
    found: dict[int, Outputs] = {}
    for batch in batches:
        outputs = run([windows[index] for index in batch]).items()
        for row, index in enumerate(batch):
            size = len(windows[index].features)
            found[index] = {name: a[row, :size] if a.ndim == 3 else a[row] for name, a in outputs}
    return [found[index] for index in range(len(windows))]


def softmax(scores: Floats) -> Floats:
    powers = np.exp(scores - scores.max(-1, keepdims=True))
    return powers / powers.sum(-1, keepdims=True)


def sigmoid(scores: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(0.5 * scores)
