"""The product's network: an encoder of words, and light heads over its vectors."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from ottenok.document import SENTIMENTS
from ottenok.model.inputs import FEATURES
from ottenok.model.outputs import TAGS

WIDTH = 256
_HEADS = 4
_REACH = 12
_MASKED = -1e4


class Block(nn.Module):
    """A BERT layer with its three projections fused and no dropout, which is slow on a CPU."""

    def __init__(self, width: int, heads: int, inner: int) -> None:
        super().__init__()
        self.heads, self.head_width = heads, width // heads
        self.project = nn.Linear(width, 3 * width)
        self.mix = nn.Linear(width, width)
        self.mix_norm = nn.LayerNorm(width, eps=1e-12)
        self.expand = nn.Linear(width, inner)
        self.reduce = nn.Linear(inner, width)
        self.norm = nn.LayerNorm(width, eps=1e-12)

    def forward(self, vectors: Tensor, mask: Tensor | None) -> Tensor:
        shape = (vectors.shape[0], -1, 3, self.heads, self.head_width)
        query, key, value = self.project(vectors).reshape(shape).permute(2, 0, 3, 1, 4)
        scores = query @ key.transpose(-1, -2) * self.head_width**-0.5
        context = _attend(scores, mask) @ value
        vectors = self.mix_norm(vectors + self.mix(context.transpose(1, 2).flatten(2)))
        return self.norm(vectors + self.reduce(functional.gelu(self.expand(vectors))))


class PairHead(nn.Module):
    """Scores every ordered pair of mentions; each pair looks for its own words in the sentence."""

    def __init__(self) -> None:
        super().__init__()
        self.subject = nn.Linear(2 * WIDTH, WIDTH)
        self.object = nn.Linear(2 * WIDTH, WIDTH)
        self.gap = nn.Embedding(4 * _REACH + 1, WIDTH)
        self.query = nn.Linear(2 * WIDTH, WIDTH)
        self.key = nn.Linear(WIDTH, WIDTH)
        self.near_subject = nn.Embedding(2 * _REACH + 1, _HEADS)
        self.near_object = nn.Embedding(2 * _REACH + 1, _HEADS)
        self.between = nn.Parameter(torch.tensor([2.0, 1.0, 0.0, 0.0]))
        self.judge = nn.Sequential(nn.Linear(3 * WIDTH, 384), nn.GELU(), nn.Linear(384, 6))
        # Training is short, so heads start out looking between the two, or beside one of them.
        distance = torch.arange(-_REACH, _REACH + 1).abs()[:, None].float()
        self.near_subject.weight.data = -distance * torch.tensor([0.0, 0.0, 0.4, 0.0])
        self.near_object.weight.data = -distance * torch.tensor([0.0, 0.15, 0.0, 0.4])
        nn.init.normal_(self.gap.weight, std=0.1)

    def forward(self, vectors: Tensor, mentions: Tensor, mask: Tensor | None = None) -> Tensor:
        batch, count = mentions.shape[:2]
        first, last = mentions[..., :1], mentions[..., 1:]
        rows = torch.arange(vectors.shape[1], device=vectors.device)
        offset = (rows - last).clamp(min=0) + (rows - first).clamp(max=0)
        inside, head = (offset == 0).float(), (rows == first).float()
        spans = torch.cat([head @ vectors, inside / (last - first + 1) @ vectors], -1)
        subject, target = self.subject(spans)[:, :, None], self.object(spans)[:, None]
        gap = (first.transpose(1, 2) - first).clamp(-2 * _REACH, 2 * _REACH) + 2 * _REACH
        pair = torch.cat([subject + target + self.gap(gap), subject * target], -1).flatten(1, 2)

        near = offset.clamp(-_REACH, _REACH) + _REACH
        is_between = (offset[:, :, None] * offset[:, None] < 0).float()
        bias = self.near_subject(near)[:, :, None] + self.near_object(near)[:, None]
        bias = (bias + is_between[..., None] * self.between).flatten(1, 2).permute(0, 3, 1, 2)
        scores = _by_head(self.query(pair)) @ _by_head(self.key(vectors)).transpose(-1, -2)
        context = _attend(scores / 8 + bias, mask) @ _by_head(vectors)
        judged = self.judge(torch.cat([pair, context.transpose(1, 2).flatten(2)], -1))
        return judged.reshape(batch, count, count, 2, 3)


class Network(nn.Module):
    """`forward` reads sentences once; `pairs` then scores the mentions found in them."""

    def __init__(self, encoder: nn.Module, encoder_width: int) -> None:
        super().__init__()
        self.encoder = encoder
        self.narrow = nn.Linear(encoder_width, WIDTH)
        self.grammar = nn.Linear(FEATURES, WIDTH)
        self.neighbours = nn.Linear(3 * WIDTH, WIDTH)
        self.norm = nn.LayerNorm(WIDTH)
        self.tags = nn.Linear(WIDTH, TAGS)
        self.salience = nn.Linear(WIDTH, _HEADS)
        self.sentiment = nn.Sequential(
            nn.Linear(_HEADS * WIDTH, WIDTH), nn.GELU(), nn.Linear(WIDTH, len(SENTIMENTS))
        )
        self.pairs = PairHead()

    def forward(
        self, ids: Tensor, owners: Tensor, features: Tensor, padded: bool = False
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Word vectors, tag scores and sentence scores. Padding has the owner -1."""
        rows = torch.arange(features.shape[1], device=ids.device)
        owned = (owners[:, None] == rows[:, None]).float()
        pieces = owned.sum(-1, keepdim=True)
        masks = (owners >= 0, pieces[..., 0] > 0) if padded else (None, None)
        features = features.float() / 255
        encoded = self.encoder(ids, owned / pieces.clamp(min=1), features, *masks)
        vectors = self.narrow(encoded) + self.grammar(features)
        vectors = vectors * pieces.clamp(max=1)
        wide = functional.pad(vectors, (0, 0, 1, 1))
        around = torch.cat([wide[:, :-2], vectors, wide[:, 2:]], -1)
        vectors = self.norm(vectors + functional.gelu(self.neighbours(around)))
        weights = _attend(self.salience(vectors).transpose(1, 2)[:, None], masks[1])[:, 0]
        return (
            vectors,
            self.tags(vectors),
            self.sentiment((weights @ vectors).flatten(1)[:, None])[:, 0],
        )


def _attend(scores: Tensor, mask: Tensor | None) -> Tensor:
    if mask is not None:
        scores = scores + (~mask[:, None, None]).to(scores.dtype) * _MASKED
    return scores.softmax(-1)


def _by_head(vectors: Tensor) -> Tensor:
    return vectors.reshape(vectors.shape[0], -1, _HEADS, WIDTH // _HEADS).transpose(1, 2)
