"""Structured pruning: the encoder loses the attention heads and inner neurons that matter least.

What stays is refitted by least squares to stand in for what goes, and the loss's gradients say
which outputs matter (the "optimal brain surgeon" method). Train afterwards to recover the rest.
"""

from collections.abc import Sequence
from functools import partial
from typing import cast

import torch
from torch import Tensor, nn
from torch.nn import functional

from ottenok.nn.blocks import Block, load_weights
from ottenok.nn.hardware import device
from ottenok.nn.network import Network
from ottenok.train.mixture import Batch

_NEURONS_AT_ONCE = 64
_LEAST_CUTS_LEFT = 4
_DAMPING = 1e-3
_ATTENTION_COST = 2.8
"""Of one input of `mix`, where an inner neuron costs 1: its four projections, and attention."""


def prune(network: Network, batches: Sequence[Batch], share: float) -> None:
    """Remove that share of the encoder's arithmetic. It needs about 2,000 sentences."""
    network.to(device())
    parts = [
        _Part(name, block, is_attention)
        for name, block in network.encoder.named_modules(prefix="encoder")
        if isinstance(block, Block)
        for is_attention in (True, False)
    ]
    hooks = [part.layer.register_forward_hook(part.watch) for part in parts]
    for batch in batches:
        network.loss(batch).backward()
    network.zero_grad()
    for hook in hooks:
        hook.remove()
    with torch.no_grad():
        wanted = (1 - share) * sum(part.work for part in parts)
        for part in parts:
            part.prepare()
        while sum(part.work for part in parts) > wanted:
            part = min(parts, key=lambda part: part.harm)
            if part.harm == torch.inf:  # Every part is at its smallest.
                break
            part.cut()
        weights = dict(network.state_dict())
        for part in parts:
            weights |= part.weights()
        load_weights(network, weights)


class _Part:
    """A block's attention or its inner neurons, seen as the inputs of the layer that follows."""

    def __init__(self, name: str, block: Block, is_attention: bool) -> None:
        self._name, self._block, self._is_attention = name, block, is_attention
        self.layer = block.mix if is_attention else block.reduce
        self._cut_size = block.head_width if is_attention else _NEURONS_AT_ONCE
        self._kept = torch.arange(self.layer.in_features, device=self.layer.weight.device)
        self._rows = 0
        self._products = self._sensitivity = self.layer.weight.new_zeros(()).double()

    @property
    def work(self) -> float:
        return len(self._kept) * self._rows * (_ATTENTION_COST if self._is_attention else 1)

    def watch(self, _: nn.Module, inputs: tuple[Tensor], output: Tensor) -> None:
        rows = functional.pad(inputs[0].detach().flatten(0, -2), (0, 1), value=1)  # For the bias.
        self._products = self._products + rows.T @ rows
        self._rows += len(rows)
        output.requires_grad_().register_hook(self._note_gradient)

    def prepare(self) -> None:
        products = self._products.double()
        products.diagonal().add_(_DAMPING * products.diagonal()[:-1].mean())
        self._inverse = torch.linalg.inv(products)
        self._weight = torch.cat([self.layer.weight, self.layer.bias[:, None]], 1).double()
        self._choose()

    def cut(self) -> None:
        inverse, gone = self._inverse, self._next
        shares = torch.linalg.solve(inverse[gone][:, gone], inverse[gone])
        self._weight -= self._weight[:, gone] @ shares
        inverse -= inverse[:, gone] @ shares
        self._kept = self._kept[~torch.isin(self._kept, gone)]
        self._choose()

    def weights(self) -> dict[str, Tensor]:
        before, after = ("project", "mix") if self._is_attention else ("expand", "reduce")
        source, width = cast(nn.Linear, self._block.get_submodule(before)), self.layer.in_features
        rows = torch.cat([self._kept + first for first in range(0, source.out_features, width)])
        return {
            f"{self._name}.{before}.weight": source.weight[rows],
            f"{self._name}.{before}.bias": source.bias[rows],
            f"{self._name}.{after}.weight": self._weight[:, self._kept].float(),
            f"{self._name}.{after}.bias": self._weight[:, -1].float(),
        }

    def _note_gradient(self, gradient: Tensor) -> None:
        self._sensitivity = self._sensitivity + gradient.flatten(0, -2).square().sum(0)

    def _choose(self) -> None:
        """The next cut, and its harm for each unit of work that it saves."""
        weight, kept = self._weight * self._sensitivity.sqrt()[:, None], self._kept
        if self._is_attention:
            options = list(kept.split(self._cut_size))
        else:
            harms = weight[:, kept].square().sum(0) / self._inverse.diagonal()[kept]
            options = [kept[harms.argsort()[: self._cut_size]]]
        harm_of = partial(_harm, weight, self._inverse)
        self._next = min(options, key=harm_of)
        self.harm = harm_of(self._next) * len(kept) / (self.work * self._cut_size)
        if len(kept) <= _LEAST_CUTS_LEFT * self._cut_size:
            self.harm = torch.inf


def _harm(weight: Tensor, inverse: Tensor, inputs: Tensor) -> float:
    lost = weight[:, inputs]
    return float((torch.linalg.solve(inverse[inputs][:, inputs], lost.T).T * lost).sum())
