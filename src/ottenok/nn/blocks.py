"""Layers that the encoders and the heads share."""

from collections.abc import Mapping
from typing import NamedTuple, Self

import torch
from torch import Tensor, nn
from torch.nn import functional

_MASKED = -1e4
_BERT_NAMES = {
    "mix": "attention.output.dense",
    "mix_norm": "attention.output.LayerNorm",
    "expand": "intermediate.dense",
    "reduce": "output.dense",
    "norm": "output.LayerNorm",
}


class Packing(NamedTuple):
    """A padded batch's real rows, end to end. Only attention needs the padding."""

    kept: Tensor
    """[1, row]: where each packed row stands in the flattened batch."""
    places: Tensor
    """[window, position]: the packed row that stands there. Padding repeats the last."""

    @classmethod
    def of(cls, mask: Tensor) -> Self:
        flat = mask.flatten()
        return cls(flat.nonzero().T, (flat.long().cumsum(0) - 1).reshape(mask.shape))

    def pack(self, padded: Tensor) -> Tensor:
        return functional.embedding(self.kept, padded.flatten(0, 1))

    def pad(self, packed: Tensor) -> Tensor:
        return functional.embedding(self.places, packed.squeeze(0))


class Block(nn.Module):
    """A BERT layer with its three projections fused and no dropout, which is slow on a CPU."""

    def __init__(self, width: int, heads: int, inner: int, epsilon: float = 1e-12) -> None:
        super().__init__()
        self.head_width = width // heads
        self.project = nn.Linear(width, 3 * width)
        self.mix = nn.Linear(width, width)
        self.mix_norm = nn.LayerNorm(width, eps=epsilon)
        self.expand = nn.Linear(width, inner)
        self.reduce = nn.Linear(inner, width)
        self.norm = nn.LayerNorm(width, eps=epsilon)

    def forward(
        self, vectors: Tensor, mask: Tensor | None, packing: Packing | None = None
    ) -> Tensor:
        """With a packing, the vectors are packed rows."""
        projected = packing.pad(self.project(vectors)) if packing else self.project(vectors)
        shape = (*projected.shape[:2], 3, -1, self.head_width)
        query, key, value = projected.reshape(shape).permute(2, 0, 3, 1, 4)
        scores = query @ key.transpose(-1, -2) * self.head_width**-0.5
        context = (attend(scores, mask) @ value).transpose(1, 2).flatten(2)
        vectors = self.mix_norm(vectors + self.mix(packing.pack(context) if packing else context))
        return self.norm(vectors + self.reduce(functional.gelu(self.expand(vectors))))


class LowRank(nn.Module):
    """A frozen linear layer under a low-rank adapter (LoRA)."""

    def __init__(self, frozen: nn.Linear, rank: int) -> None:
        super().__init__()
        self.frozen = frozen
        self.down = nn.Linear(frozen.in_features, rank, bias=False)
        self.up = nn.Linear(rank, frozen.out_features, bias=False)
        nn.init.zeros_(self.up.weight)

    def forward(self, vectors: Tensor) -> Tensor:
        return self.frozen(vectors) + self.up(self.down(vectors))


def add_adapters(layers: nn.Module, rank: int) -> None:
    for name, module in list(layers.named_modules()):
        if isinstance(module, nn.Linear):
            layers.set_submodule(name, LowRank(module, rank))


def merge_adapters(network: nn.Module) -> None:
    for name, module in list(network.named_modules()):
        if isinstance(module, LowRank):
            weight = module.frozen.weight
            weight.data = (weight + module.up.weight @ module.down.weight).to(weight.dtype).detach()
            network.set_submodule(name, module.frozen)


def load_weights(model: nn.Module, weights: Mapping[str, Tensor]) -> None:
    """Linear layers take the size of the given weights, which may have been pruned."""
    for name, layer in model.named_modules():
        if isinstance(layer, nn.Linear):
            for kind, parameter in layer.named_parameters():
                parameter.data = parameter.new_empty(weights[f"{name}.{kind}"].shape)
            layer.out_features, layer.in_features = layer.weight.shape
    model.load_state_dict({name: weights[name] for name in model.state_dict()})


def trained_parameters(model: nn.Module) -> dict[str, nn.Parameter]:
    return {name: value for name, value in model.named_parameters() if value.requires_grad}


def attend(scores: Tensor, mask: Tensor | None) -> Tensor:
    if mask is not None:
        scores = scores + (~mask[:, None, None]).to(scores.dtype) * _MASKED
    return scores.softmax(-1)


def bert_weights(source: Mapping[str, Tensor], layers: int) -> dict[str, Tensor]:
    """A hub checkpoint's weights, for an encoder with `pieces`, `positions`, `norm`, `blocks`."""
    weights = {
        "pieces.weight": source["embeddings.word_embeddings.weight"],
        "positions.weight": source["embeddings.position_embeddings.weight"]
        + source["embeddings.token_type_embeddings.weight"][0],
    }
    for kind in ("weight", "bias"):
        weights[f"norm.{kind}"] = source[f"embeddings.LayerNorm.{kind}"]
        for depth in range(layers):
            layer = f"encoder.layer.{depth}"
            weights[f"blocks.{depth}.project.{kind}"] = torch.cat(
                [source[f"{layer}.attention.self.{p}.{kind}"] for p in ("query", "key", "value")]
            )
            for ours, theirs in _BERT_NAMES.items():
                weights[f"blocks.{depth}.{ours}.{kind}"] = source[f"{layer}.{theirs}.{kind}"]
    return weights
