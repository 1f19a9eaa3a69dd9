"""What the network asks of a head."""

from collections.abc import Sequence
from typing import ClassVar

import numpy as np
import torch
from torch import Tensor, nn

from ottenok.nn.example import Row

WIDTH = 256
"""Of the word vectors that every head reads."""


class Head(nn.Module):
    """`forward(vectors, mask)` scores the sentence, or each of its words.

    A head that takes spans runs later, when asked: `forward(vectors, spans, mask)`.
    """

    takes_spans: ClassVar[bool] = False

    def loss(self, vectors: Tensor, mask: Tensor, rows: Sequence[Row]) -> Tensor | float:
        """The sum over the rows that have labels for this head."""
        raise NotImplementedError


def beside(vectors: Tensor, array: np.ndarray) -> Tensor:
    """The array on the vectors' device."""
    return torch.from_numpy(array).to(vectors.device)


def span_vectors(vectors: Tensor, spans: Tensor) -> tuple[Tensor, Tensor]:
    """For spans given by first and last row: their vectors, and each word's distance from them."""
    first, last = spans[..., :1], spans[..., 1:]
    rows = torch.arange(vectors.shape[1], device=vectors.device)
    offset = (rows - last).clamp(min=0) + (rows - first).clamp(max=0)
    inside, head = (offset == 0).float(), (rows == first).float()
    return torch.cat([head @ vectors, inside / (last - first + 1) @ vectors], -1), offset
