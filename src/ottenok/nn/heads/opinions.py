"""Opinions: first the words that express one, then whom those words point to."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as binary_loss

from ottenok.document import SIGNS
from ottenok.model.outputs import MUTUAL, NONE, OPENS, rows_of
from ottenok.nn.blocks import Block
from ottenok.nn.example import LabelledExpression, Row
from ottenok.nn.heads.base import WIDTH, Head, beside, span_vectors

_REACH = 20
_WORD_WEIGHT, _OPENING_WEIGHT, _ROLE_WEIGHT = 0.4, 0.1, 0.5
_SHIFTED = 0.25


class Expressions(Head):
    """For each word: positive, negative or neither, and whether it opens an expression."""

    def __init__(self) -> None:
        super().__init__()
        self.judge = nn.Sequential(nn.Linear(WIDTH, WIDTH), nn.GELU(), nn.Linear(WIDTH, OPENS + 1))

    def forward(self, vectors: Tensor, mask: Tensor | None = None) -> Tensor:
        return self.judge(vectors)

    def loss(self, vectors: Tensor, mask: Tensor, rows: Sequence[Row]) -> Tensor | float:
        shares = np.zeros((*mask.shape, OPENS + 1), np.float32)
        weights = np.zeros(mask.shape, np.float32)
        for index, row in enumerate(rows):
            if row.example.expressions is None:
                continue
            weights[index, 1 : len(row.example.words) + 1] = row.weight("opinions")
            for (start, end), sign, share, *_ in sorted(row.example.expressions, key=_firmness):
                shares[index, start + 1 : end + 1] = 0
                shares[index, start + 1 : end + 1, SIGNS.index(sign)] = share
                shares[index, start + 1, OPENS] = 1
        shares[..., NONE] = 1 - shares[..., :NONE].sum(-1)
        wanted, scores = beside(vectors, shares), self(vectors).float()
        signs = -(wanted[..., :OPENS] * scores[..., :OPENS].log_softmax(-1)).sum(-1)
        openings = binary_loss(scores[..., OPENS], wanted[..., OPENS], reduction="none")
        losses = _WORD_WEIGHT * signs + _OPENING_WEIGHT * openings * (wanted[..., NONE] < 1)
        return (losses * beside(vectors, weights)).sum()


class Roles(Head):
    """Reads the word vectors again for each expression, and marks its target, holder and reason.

    All the words of a role are judged together, so rivals for it can rule each other out.
    """

    takes_spans = True

    def __init__(self) -> None:
        super().__init__()
        self.expression = nn.Linear(2 * WIDTH, WIDTH)
        self.distance = nn.Embedding(2 * _REACH + 1, WIDTH)
        self.norm = nn.LayerNorm(WIDTH)
        self.blocks = nn.ModuleList(Block(WIDTH, 4, 2 * WIDTH) for _ in range(2))
        self.score = nn.Linear(WIDTH, MUTUAL + 1)
        # Near distances start out alike, and far ones more so.
        steps = torch.arange(-_REACH, _REACH + 1).float()
        waves = (steps.sign() * steps.abs().log1p())[:, None] * torch.randn(WIDTH) * 1.5
        self.distance.weight.data = (waves + 6.3 * torch.rand(WIDTH)).sin()
        nn.init.constant_(self.score.bias, -3.0)

    def forward(self, vectors: Tensor, spans: Tensor, mask: Tensor | None = None) -> Tensor:
        """A mask is for a batch with one expression in each sentence."""
        expressions, offset = span_vectors(vectors, spans)
        distance = self.distance(offset.clamp(-_REACH, _REACH) + _REACH)
        asked = self.norm(vectors[:, None] + self.expression(expressions)[:, :, None] + distance)
        words = asked.flatten(0, 1)
        for block in self.blocks:
            words = block(words, mask)
        return self.score(words).reshape(spans.shape[0], spans.shape[1], -1, MUTUAL + 1)

    def loss(self, vectors: Tensor, mask: Tensor, rows: Sequence[Row]) -> Tensor | float:
        asked = [(n, e) for n, row in enumerate(rows) for e in row.example.expressions or ()]
        if not asked:
            return 0.0
        wanted = np.zeros((len(asked), mask.shape[1], MUTUAL + 1), np.float32)
        weights = np.zeros_like(wanted)
        for place, (index, expression) in enumerate(asked):
            for role, spans in enumerate(expression.roles):
                for start, end in spans:
                    wanted[place, start + 1 : end + 1, role] = 1
            wanted[place, :, MUTUAL] = expression.is_mutual
            weight = rows[index].weight("opinions") * expression.share
            weights[place, 1 : len(rows[index].example.words) + 1] = weight * np.array(
                [1, 1, 0.25, 0]
            )
            weights[place, 0, MUTUAL] = weight
        indices = [index for index, _ in asked]
        exact = beside(vectors, rows_of([expression.span for _, expression in asked]))
        scores = self(vectors[indices], _shifted(exact)[:, None], mask[indices])[:, 0].float()
        losses = binary_loss(scores, beside(vectors, wanted), reduction="none")
        return _ROLE_WEIGHT * (losses * beside(vectors, weights)).sum()


def _shifted(spans: Tensor) -> Tensor:
    """Found expressions are often a word shorter than labelled ones."""
    cut = (torch.rand(spans.shape, device=spans.device) < _SHIFTED / 2).long()
    first = torch.minimum(spans[:, 0] + cut[:, 0], spans[:, 1])
    return torch.stack([first, torch.maximum(spans[:, 1] - cut[:, 1], first)], -1)


def _firmness(expression: LabelledExpression) -> tuple[float, int]:
    """Where two overlap, the firmer and then the shorter is written last, and stays."""
    return expression.share, expression.span[0] - expression.span[1]
