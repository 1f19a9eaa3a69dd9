"""The encoder of `base`: MiniLM with a Russian vocabulary, reading whole words from halfway up."""

import json
import re

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from tokenizers import Tokenizer, normalizers
from torch import Tensor, nn

from ottenok.model.inputs import FEATURES, Vocabulary
from ottenok.nn.network import Block, Network

PRETRAINED = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_WIDTH = 384
_PIECE_LAYERS = 5
_WORD_LAYERS = 5
_LATIN_PIECES = 6_000
_RUSSIAN = re.compile(r"▁?(?:[а-яА-Я]+|\d{1,2}|(?:19|20)\d\d|[^\w\s]{1,3}|[\u0400-\u04ff])?")
_LATIN = re.compile(r"▁?[a-zA-Z]+")
_PARTS = {
    "mix": "attention.output.dense",
    "mix_norm": "attention.output.LayerNorm",
    "expand": "intermediate.dense",
    "reduce": "output.dense",
    "norm": "output.LayerNorm",
}


class SmallEncoder(nn.Module):
    """A sentence has a third fewer words than subwords, so the upper layers cost that much less."""

    def __init__(self, vocabulary_size: int) -> None:
        super().__init__()
        self.pieces = nn.Embedding(vocabulary_size, _WIDTH).requires_grad_(False)
        self.positions = nn.Embedding(512, _WIDTH).requires_grad_(False)
        self.norm = nn.LayerNorm(_WIDTH, eps=1e-12)
        self.grammar = nn.Linear(FEATURES, _WIDTH, bias=False)
        self.blocks = nn.ModuleList(
            Block(_WIDTH, 12, 4 * _WIDTH) for _ in range(_PIECE_LAYERS + _WORD_LAYERS)
        )

    @property
    def layers(self) -> nn.ModuleList:
        return self.blocks

    def forward(
        self,
        ids: Tensor,
        pooling: Tensor,
        features: Tensor,
        piece_mask: Tensor | None,
        word_mask: Tensor | None,
    ) -> Tensor:
        positions = torch.arange(ids.shape[1], device=ids.device)
        vectors, mask = self.norm(self.pieces(ids) + self.positions(positions)), piece_mask
        for depth, block in enumerate(self.blocks):
            if depth == _PIECE_LAYERS:
                vectors, mask = pooling @ vectors + self.grammar(features), word_mask
            vectors = block(vectors, mask)
        return vectors


def blank(tokenizer: Tokenizer) -> Network:
    return Network(SmallEncoder(tokenizer.get_vocab_size()), _WIDTH)


def pretrained(connotations: bytes) -> tuple[Network, Vocabulary]:
    tokenizer, kept = _russian_tokenizer()
    source = load_file(hf_hub_download(PRETRAINED, "model.safetensors"))
    weights = {
        "pieces.weight": source["embeddings.word_embeddings.weight"][kept],
        "positions.weight": source["embeddings.position_embeddings.weight"]
        + source["embeddings.token_type_embeddings.weight"][0],
        "grammar.weight": torch.zeros(_WIDTH, FEATURES),
    }
    for kind in ("weight", "bias"):
        weights[f"norm.{kind}"] = source[f"embeddings.LayerNorm.{kind}"]
        for depth in range(_PIECE_LAYERS + _WORD_LAYERS):
            layer = f"encoder.layer.{depth}"
            weights[f"blocks.{depth}.project.{kind}"] = torch.cat(
                [source[f"{layer}.attention.self.{p}.{kind}"] for p in ("query", "key", "value")]
            )
            for ours, theirs in _PARTS.items():
                weights[f"blocks.{depth}.{ours}.{kind}"] = source[f"{layer}.{theirs}.{kind}"]
    network = blank(tokenizer)
    network.encoder.load_state_dict(weights)
    return network, Vocabulary(tokenizer, connotations)


def _russian_tokenizer() -> tuple[Tokenizer, list[int]]:
    """The tokenizer with only the pieces that Russian text needs, and their former ids."""
    spec = json.loads(Tokenizer.from_pretrained(PRETRAINED).to_str())
    pieces = [piece for piece, _ in spec["model"]["vocab"]]
    # Pieces stand in order of frequency, after the four special ones.
    latin = [i for i, piece in enumerate(pieces) if _LATIN.fullmatch(piece)]
    kept = sorted(
        {*range(4), *latin[:_LATIN_PIECES], *(i for i in latin if len(pieces[i]) <= 2)}
        | {i for i, piece in enumerate(pieces) if _RUSSIAN.fullmatch(piece)}
    )
    spec["model"]["vocab"] = [spec["model"]["vocab"][i] for i in kept]
    spec |= {"added_tokens": [], "truncation": None, "padding": None}
    tokenizer = Tokenizer.from_str(json.dumps(spec))
    tokenizer.normalizer = normalizers.NFKC()
    return tokenizer, kept
