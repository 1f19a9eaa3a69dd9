"""The product's network: an encoder of words, and light heads over its vectors."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self, cast

import torch
from torch import Tensor, nn
from torch.nn import functional

from ottenok.model.folder import EncoderSpec
from ottenok.model.inputs import FEATURES, Inputs, Vocabulary, padded
from ottenok.model.outputs import VECTORS
from ottenok.nn.encoders import ENCODERS
from ottenok.nn.encoders.base import Encoder
from ottenok.nn.example import Row
from ottenok.nn.hardware import device
from ottenok.nn.heads import HEADS
from ottenok.nn.heads.base import WIDTH, Head


class Network(nn.Module):
    """`forward` reads sentences once; the heads that take spans are then asked about them."""

    def __init__(self, encoder: Encoder, heads: Iterable[str] = HEADS) -> None:
        super().__init__()
        self.encoder = encoder
        self.narrow = nn.Linear(encoder.width, WIDTH)
        self.grammar = nn.Linear(FEATURES, WIDTH)
        self.neighbours = nn.Linear(3 * WIDTH, WIDTH)
        self.norm = nn.LayerNorm(WIDTH)
        self.heads = nn.ModuleDict({name: HEADS[name]() for name in heads})

    def heads_that(self, *, take_spans: bool) -> dict[str, Head]:
        heads = cast(dict[str, Head], dict(self.heads.items()))
        return {name: head for name, head in heads.items() if head.takes_spans == take_spans}

    def forward(self, ids: Tensor, owners: Tensor, features: Tensor) -> dict[str, Tensor]:
        """Word vectors, and each head's scores. Padding has the owner -1."""
        vectors, mask = self._vectors(ids, owners, features)
        heads = self.heads_that(take_spans=False)
        return {VECTORS: vectors} | {name: head(vectors, mask) for name, head in heads.items()}

    def loss(self, batch: Sequence[tuple[Inputs, Row]]) -> Tensor:
        inputs, rows = zip(*batch, strict=True)
        vectors, mask = self._vectors(*pad_inputs(inputs))
        return sum(head.loss(vectors, mask, rows) for head in self.heads.values()) / len(rows)  # type: ignore[operator, return-value]

    def _vectors(self, ids: Tensor, owners: Tensor, features: Tensor) -> tuple[Tensor, Tensor]:
        rows = torch.arange(features.shape[1], device=ids.device)
        owned = (owners[:, None] == rows[:, None]).float()
        pieces = owned.sum(-1, keepdim=True)
        masks = owners >= 0, pieces[..., 0] > 0
        features = features.float() / 255
        encoded = self.encoder(ids, owned / pieces.clamp(min=1), features, *masks)
        vectors = (self.narrow(encoded) + self.grammar(features)) * pieces.clamp(max=1)
        wide = functional.pad(vectors, (0, 0, 1, 1))
        around = torch.cat([wide[:, :-2], vectors, wide[:, 2:]], -1)
        return self.norm(vectors + functional.gelu(self.neighbours(around))), masks[1]


class Model(NamedTuple):
    """A network with all that it takes to feed it and to save it."""

    network: Network
    vocabulary: Vocabulary
    encoder: EncoderSpec

    @classmethod
    def pretrained(
        cls, spec: EncoderSpec, connotations: bytes, heads: Iterable[str] = HEADS
    ) -> Self:
        """The hub's encoder under untrained heads."""
        encoder, tokenizer = ENCODERS[spec.kind].pretrained(spec)
        return cls(Network(encoder, heads), Vocabulary(tokenizer, connotations), spec)


def pad_inputs(batch: Sequence[Inputs]) -> list[Tensor]:
    return [torch.from_numpy(array).to(device()) for array in padded(batch)]
