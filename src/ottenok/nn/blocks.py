"""Layers that the encoders and the heads share."""

from collections.abc import Mapping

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


class Block(nn.Module):
    """A BERT layer with its three projections fused and no dropout, which is slow on a CPU."""

    def __init__(self, width: int, heads: int, inner: int, epsilon: float = 1e-12) -> None:
        super().__init__()
        self.heads, self.head_width = heads, width // heads
        self.project = nn.Linear(width, 3 * width)
        self.mix = nn.Linear(width, width)
        self.mix_norm = nn.LayerNorm(width, eps=epsilon)
        self.expand = nn.Linear(width, inner)
        self.reduce = nn.Linear(inner, width)
        self.norm = nn.LayerNorm(width, eps=epsilon)

    def forward(self, vectors: Tensor, mask: Tensor | None) -> Tensor:
        shape = (vectors.shape[0], -1, 3, self.heads, self.head_width)
        query, key, value = self.project(vectors).reshape(shape).permute(2, 0, 3, 1, 4)
        scores = query @ key.transpose(-1, -2) * self.head_width**-0.5
        context = attend(scores, mask) @ value
        vectors = self.mix_norm(vectors + self.mix(context.transpose(1, 2).flatten(2)))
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
