"""The sixteen networks, each an embedder, a pooler and a head."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np
import safetensors.torch
import torch
from torch import Tensor, nn
from torch.nn import functional

from ottenok.document import SENTIMENTS
from ottenok.model.outputs import Floats
from ottenok.nn.hardware import mixed_precision
from ottenok.papers import ARCHITECTURES, BERTS, poolers
from ottenok.papers.contexts import LABELS, Context
from ottenok.papers.embedders import Words

WEIGHTS = "weights.safetensors"
_READ_AT_ONCE = 128
_DROPOUT = 0.3

_POOLERS: dict[str, Callable[[int], poolers.Pooler]] = {
    "cnn": poolers.Convolution,
    "pcnn": partial(poolers.Convolution, piecewise=True),
    "lstm": poolers.LastState,
    "bilstm": partial(poolers.LastState, directions=2),
    "att-cnn": poolers.AspectAttention,
    "att-pcnn": partial(poolers.AspectAttention, piecewise=True),
    "ian": poolers.InteractiveAttention,
    "att-blstm": poolers.SelfAttention,
    "bert": poolers.Mean,
    "bert-qa": poolers.Mean,
    "bert-nli": poolers.Mean,
    "att-lstm": partial(poolers.DotAttention, cell=nn.LSTM),
    "dual-att-gru": partial(poolers.DotAttention, cell=nn.GRU, dual=True),
    "bert-single": poolers.First,
    "bert-multi": poolers.First,
    "bert-dual": partial(poolers.DotAttention, cell=None, dual=True),
}
_WITH_SIGMOIDS = ("dual-att-gru", "bert-multi", "bert-dual")


class TwoSigmoids(nn.Module):
    """Is it positive, and is it negative? A class's chance is the product of the two answers'.

    So the likeliest class is the one that thresholds of one half give, and the usual loss over
    classes is the sum of the two binary losses.
    """

    def __init__(self, width: int) -> None:
        super().__init__()
        self.signs = nn.Linear(width, 2)

    def forward(self, vectors: Tensor) -> Tensor:
        scores = self.signs(vectors).float()
        good, bad = (scores.diagonal(dim1=1, dim2=2) if scores.dim() == 3 else scores).unbind(1)
        sums = {"positive": good, "negative": bad, "neutral": 0 * good, "mixed": good + bad}
        return torch.stack([sums[label] for label in SENTIMENTS], 1)


class Network(nn.Module):
    """Takes contexts, or sentences as their words."""

    def __init__(self, name: str, embedder: Any) -> None:
        super().__init__()
        self.labels: tuple[str, ...] = SENTIMENTS if name in ARCHITECTURES["sentences"] else LABELS
        self.embedder = embedder
        self.pooler = _POOLERS[name](embedder.width)
        self.dropout = nn.Dropout(0.0 if name in BERTS else _DROPOUT)
        width, classes = self.pooler.width, len(self.labels)
        self.head = TwoSigmoids(width) if name in _WITH_SIGMOIDS else nn.Linear(width, classes)
        self.odds = nn.Buffer(torch.ones(classes))
        """Multiplies the classes' chances; it is not learnt."""

    def forward(self, items: Sequence[Any]) -> Tensor:
        pooled = self.pooler(self.embedder(items))
        return self.head(self.dropout(pooled.vector)).float() + self.odds.log()

    def loss(self, batch: Sequence[tuple[Any, str]]) -> Tensor:
        scores = self([item for item, _ in batch])
        targets = [self.labels.index(label) for _, label in batch]
        return functional.cross_entropy(scores, torch.tensor(targets, device=scores.device))

    def chances(self, items: Sequence[Any]) -> Floats:
        """A row for each item, in the order of `labels`."""
        chances = np.zeros((len(items), len(self.labels)), np.float32)
        with torch.inference_mode(), mixed_precision():
            for rows in by_length(items):
                chances[rows] = self([items[row] for row in rows]).softmax(-1).cpu().numpy()
        return chances

    def files(self) -> dict[str, bytes]:
        # Copies, as safetensors refuses the weights that an encoder ties together.
        weights = {name: value.cpu().clone() for name, value in self.state_dict().items()}
        return self.embedder.files() | {WEIGHTS: safetensors.torch.save(weights)}


def length_of(item: Context | Words) -> int:
    return len(item.window().terms if isinstance(item, Context) else item)


def by_length(items: Sequence[Context | Words]) -> Iterator[list[int]]:
    """The items' indices in batches of like length, as padding costs as much as text."""
    order = sorted(range(len(items)), key=lambda index: length_of(items[index]))
    return (order[at : at + _READ_AT_ONCE] for at in range(0, len(order), _READ_AT_ONCE))
