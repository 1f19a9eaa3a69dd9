"""The encoder of `large`: XLM-R large from the hub, frozen, under a low-rank adapter."""

from typing import Self

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn

from ottenok.model.folder import EncoderSpec
from ottenok.nn.blocks import Block, add_adapters, bert_weights
from ottenok.nn.encoders.base import Encoder, hub_tokenizer, hub_weights
from ottenok.nn.hardware import compute_type

# Of 24 layers. The last ones serve only the guessing of masked words.
_LAYERS, _FROZEN_LAYERS = 20, 8
_RANK = 24
_FIRST_POSITION = 2
_EPSILON = 1e-5


class XlmRoberta(Encoder):
    default = EncoderSpec(
        "xlm-roberta", "FacebookAI/xlm-roberta-large", "c23d21b0620b635a76227c604d44e43a9f0ee389"
    )

    def __init__(self, vocabulary_size: int, width: int = 1024) -> None:
        super().__init__()
        self.width = width
        self.pieces = nn.Embedding(vocabulary_size, width)
        self.positions = nn.Embedding(514, width)
        self.norm = nn.LayerNorm(width, eps=_EPSILON)
        self.blocks = nn.ModuleList(Block(width, 16, 4 * width, _EPSILON) for _ in range(_LAYERS))

    @classmethod
    def pretrained(cls, spec: EncoderSpec) -> tuple[Self, Tokenizer]:
        source = {name.removeprefix("roberta."): w for name, w in hub_weights(spec).items()}
        weights = bert_weights(source, _LAYERS)
        with torch.device("meta"):
            encoder = cls(*weights["pieces.weight"].shape)
        encoder.load_state_dict(weights, assign=True)
        for module in encoder.requires_grad_(False).modules():
            if isinstance(module, nn.Linear):
                module.to(compute_type())
        add_adapters(encoder.blocks[_FROZEN_LAYERS:], _RANK)
        return encoder, hub_tokenizer(spec)

    def forward(
        self,
        ids: Tensor,
        pooling: Tensor,
        features: Tensor,
        piece_mask: Tensor,
        word_mask: Tensor,
    ) -> Tensor:
        positions = torch.arange(ids.shape[1], device=ids.device) + _FIRST_POSITION
        vectors = self.norm(self.pieces(ids) + self.positions(positions))
        for block in self.blocks:
            vectors = block(vectors, piece_mask)
        return pooling @ vectors
