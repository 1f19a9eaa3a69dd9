"""The middle part of a network: from a row of vectors to one vector."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from ottenok.papers.embedders import Embedded

Cell = type[nn.LSTM] | type[nn.GRU]

_FILTERS = 192
_STATE = 96
_ATTENTION = 64


class Pooled(NamedTuple):
    vector: Tensor
    """[row, width], or [row, 2, width] with a vector for each sign."""
    attention: Tensor | None = None
    """[row, position]"""


class Pooler(nn.Module):
    width: int


class First(Pooler):
    """BERT's sentence vector."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.width = width

    def forward(self, rows: Embedded) -> Pooled:
        return Pooled(rows.vectors[:, 0])


class Mean(First):
    def forward(self, rows: Embedded) -> Pooled:
        return Pooled(_mean(rows.vectors, rows.mask))


class Convolution(Pooler):
    """Three terms wide. Piecewise, it pools the stretches that the participants mark off."""

    def __init__(self, width: int, *, piecewise: bool = False) -> None:
        super().__init__()
        self.filters = nn.Linear(3 * width, _FILTERS)  # Faster than Conv1d on changing lengths.
        self.pieces = 3 if piecewise else 1
        self.width = self.pieces * _FILTERS

    def forward(self, rows: Embedded) -> Pooled:
        wide = functional.pad(rows.vectors, (0, 0, 1, 1))
        found = self.filters(torch.cat([wide[:, :-2], rows.vectors, wide[:, 2:]], -1)).relu()
        stretches = [rows.mask]
        if self.pieces > 1:
            piece = (_positions(rows.mask)[:, None] > _ends(rows)[:, None]).sum(-1)
            stretches = [rows.mask & (piece == number) for number in range(self.pieces)]
        return Pooled(torch.cat([(found * mask[..., None]).max(1).values for mask in stretches], 1))


class Recurrence(nn.Module):
    """States at every position. The backward pass reads each row from its own end."""

    def __init__(self, width: int, cell: Cell = nn.LSTM, directions: int = 1) -> None:
        super().__init__()
        self.cells = nn.ModuleList(cell(width, _STATE, batch_first=True) for _ in range(directions))
        self.width = directions * _STATE

    def forward(self, vectors: Tensor, mask: Tensor) -> Tensor:
        states = self.cells[0](vectors)[0]
        if len(self.cells) == 1:
            return states
        mirror = (mask.sum(1, keepdim=True) - 1 - _positions(mask)).clamp(min=0)
        backward = self.cells[1](_pick(vectors, mirror))[0]
        return torch.cat([states, _pick(backward, mirror)], -1)


class LastState(Pooler):
    def __init__(self, width: int, directions: int = 1) -> None:
        super().__init__()
        self.recurrence = Recurrence(width, directions=directions)
        self.width = self.recurrence.width

    def forward(self, rows: Embedded) -> Pooled:
        states = self.recurrence(rows.vectors, rows.mask)
        last = _pick(states, rows.mask.sum(1, keepdim=True) - 1)[:, 0]
        return Pooled(torch.cat([last[:, :_STATE], states[:, 0, _STATE:]], -1))


class AspectAttention(Pooler):
    """A convolution, joined with the inputs as attended by each participant."""

    def __init__(self, width: int, *, piecewise: bool = False) -> None:
        super().__init__()
        self.convolution = Convolution(width, piecewise=piecewise)
        # The two halves of W·[x, aspect].
        self.term = nn.Linear(width, _ATTENTION)
        self.aspect = nn.Linear(width, _ATTENTION, bias=False)
        self.score = nn.Linear(_ATTENTION, 1)
        self.width = self.convolution.width + width

    def forward(self, rows: Embedded) -> Pooled:
        aspects = self.aspect(_pick(rows.vectors, _ends(rows)))
        scores = self.score((self.term(rows.vectors)[:, None] + aspects[:, :, None]).tanh())
        weights = _weights(scores[..., 0], rows.mask[:, None]).mean(1)
        parts = self.convolution(rows).vector, _sum(weights, rows.vectors)
        return Pooled(torch.cat(parts, -1), weights)


class InteractiveAttention(Pooler):
    """The context and the participants are read apart, and each is attended by the other's mean."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.readers = nn.ModuleList(Recurrence(width) for _ in range(2))
        self.matches = nn.ModuleList(nn.Linear(_STATE, _STATE, bias=False) for _ in range(2))
        self.biases = nn.Parameter(torch.zeros(2))
        self.width = 2 * _STATE

    def forward(self, rows: Embedded) -> Pooled:
        inputs = rows.vectors, _pick(rows.vectors, _ends(rows))
        masks = rows.mask, torch.ones_like(_ends(rows), dtype=torch.bool)
        states = [self.readers[side](inputs[side], masks[side]) for side in (0, 1)]
        weights = []
        for side, other in ((0, 1), (1, 0)):
            query = self.matches[side](_mean(states[other], masks[other]))
            scores = (states[side] @ query[..., None])[..., 0] + self.biases[side]
            weights.append(_weights(scores.tanh(), masks[side]))
        return Pooled(torch.cat(list(map(_sum, weights, states)), -1), weights[0])


class SelfAttention(Pooler):
    """Att-BLSTM."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.recurrence = Recurrence(width, directions=2)
        self.width = self.recurrence.width
        self.score = nn.Linear(self.width, 1, bias=False)

    def forward(self, rows: Embedded) -> Pooled:
        states = self.recurrence(rows.vectors, rows.mask)
        weights = _weights(self.score(states.tanh())[..., 0], rows.mask)
        return Pooled(_sum(weights, states).tanh(), weights)


class DotAttention(Pooler):
    """Scaled dot-product attention, averaged over positions; if dual, a separate one per sign."""

    def __init__(self, width: int, cell: Cell | None, *, dual: bool = False) -> None:
        super().__init__()
        self.recurrence = Recurrence(width, cell) if cell else None
        self.width = self.recurrence.width if self.recurrence else width
        self.project = nn.Linear(self.width, 3 * (1 + dual) * self.width, bias=False)

    def forward(self, rows: Embedded) -> Pooled:
        states = self.recurrence(rows.vectors, rows.mask) if self.recurrence else rows.vectors
        parts = self.project(states).unflatten(-1, (3, -1, self.width))
        query, key, value = parts.permute(2, 0, 3, 1, 4)
        scores = query @ key.transpose(-1, -2) * self.width**-0.5
        weights = _mean(_weights(scores, rows.mask[:, None, None]), rows.mask[:, None])
        return Pooled(_sum(weights, value).squeeze(1), weights.mean(1))


def _ends(rows: Embedded) -> Tensor:
    assert rows.ends is not None
    return rows.ends


def _positions(mask: Tensor) -> Tensor:
    return torch.arange(mask.shape[1], device=mask.device)


def _pick(vectors: Tensor, positions: Tensor) -> Tensor:
    return vectors.gather(1, positions[..., None].expand(-1, -1, vectors.shape[-1]))


def _weights(scores: Tensor, mask: Tensor) -> Tensor:
    return scores.float().masked_fill(~mask, -torch.inf).softmax(-1)


def _sum(weights: Tensor, vectors: Tensor) -> Tensor:
    return (weights[..., None] * vectors).sum(-2)


def _mean(vectors: Tensor, mask: Tensor) -> Tensor:
    return _sum(mask / mask.sum(-1, keepdim=True), vectors)
