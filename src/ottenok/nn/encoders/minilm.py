"""The encoder of `base`: MiniLM with a Russian vocabulary, reading whole words from halfway up."""

import json
import re
from typing import Self

import torch
from tokenizers import Tokenizer, normalizers
from torch import Tensor, nn

from ottenok.model.folder import MINILM, EncoderSpec
from ottenok.model.inputs import FEATURES
from ottenok.nn.blocks import Block, Packing, bert_weights
from ottenok.nn.encoders.base import Encoder, hub_tokenizer, hub_weights

_PIECE_LAYERS = 5
_WORD_LAYERS = 5
_LATIN_PIECES = 6_000
_RUSSIAN = re.compile(r"▁?(?:[а-яА-Я]+|\d{1,2}|(?:19|20)\d\d|[^\w\s]{1,3}|[\u0400-\u04ff])?")
_LATIN = re.compile(r"▁?[a-zA-Z]+")


class MiniLm(Encoder):
    """A sentence has a third fewer words than subwords, so the upper layers cost that much less."""

    default = MINILM

    def __init__(self, vocabulary_size: int, width: int = 384) -> None:
        super().__init__()
        self.width = width
        self.pieces = nn.Embedding(vocabulary_size, width).requires_grad_(False)
        self.positions = nn.Embedding(512, width).requires_grad_(False)
        self.norm = nn.LayerNorm(width, eps=1e-12)
        self.grammar = nn.Linear(FEATURES, width, bias=False)
        self.blocks = nn.ModuleList(
            Block(width, 12, 4 * width) for _ in range(_PIECE_LAYERS + _WORD_LAYERS)
        )

    @classmethod
    def pretrained(cls, spec: EncoderSpec) -> tuple[Self, Tokenizer]:
        tokenizer, kept = _for_russian(hub_tokenizer(spec))
        weights = bert_weights(hub_weights(spec), _PIECE_LAYERS + _WORD_LAYERS)
        weights["pieces.weight"] = weights["pieces.weight"][kept]
        encoder = cls(*weights["pieces.weight"].shape)
        encoder.load_state_dict(weights | {"grammar.weight": torch.zeros(encoder.width, FEATURES)})
        return encoder, tokenizer

    def forward(
        self,
        ids: Tensor,
        pooling: Tensor,
        features: Tensor,
        piece_mask: Tensor,
        word_mask: Tensor,
    ) -> Tensor:
        pieces, words = Packing.of(piece_mask), Packing.of(word_mask)
        positions = self.positions(pieces.kept % ids.shape[1])
        vectors = self.norm(self.pieces(ids.flatten()[pieces.kept]) + positions)
        for block in self.blocks[:_PIECE_LAYERS]:
            vectors = block(vectors, piece_mask, pieces)
        vectors = words.pack(pooling @ pieces.pad(vectors) + self.grammar(features))
        for block in self.blocks[_PIECE_LAYERS:]:
            vectors = block(vectors, word_mask, words)
        return words.pad(vectors)


def _for_russian(whole: Tokenizer) -> tuple[Tokenizer, list[int]]:
    """The tokenizer with only the pieces that Russian text needs, and their former ids."""
    spec = json.loads(whole.to_str())
    pieces = [piece for piece, _ in spec["model"]["vocab"]]
    # Pieces stand in order of frequency, after the four special ones.
    latin = [i for i, piece in enumerate(pieces) if _LATIN.fullmatch(piece)]
    kept = sorted(
        {*range(4), *latin[:_LATIN_PIECES], *(i for i in latin if len(pieces[i]) <= 2)}
        | {i for i, piece in enumerate(pieces) if _RUSSIAN.fullmatch(piece)}
    )
    spec["model"]["vocab"] = [spec["model"]["vocab"][i] for i in kept]
    tokenizer = Tokenizer.from_str(json.dumps(spec | {"added_tokens": []}))
    tokenizer.normalizer = normalizers.NFKC()
    return tokenizer, kept
