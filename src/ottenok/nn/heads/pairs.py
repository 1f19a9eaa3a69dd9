"""Attitudes and tone, for every ordered pair of mentions."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from ottenok.model.outputs import ANSWERS, rows_of
from ottenok.nn.blocks import attend
from ottenok.nn.example import Row
from ottenok.nn.heads.base import WIDTH, Head, beside, span_vectors

_VIEWS = 4
_REACH = 12


class Pairs(Head):
    """Each pair looks for its own words in the sentence."""

    takes_spans = True

    def __init__(self) -> None:
        super().__init__()
        self.subject = nn.Linear(2 * WIDTH, WIDTH)
        self.object = nn.Linear(2 * WIDTH, WIDTH)
        self.gap = nn.Embedding(4 * _REACH + 1, WIDTH)
        self.query = nn.Linear(2 * WIDTH, WIDTH)
        self.key = nn.Linear(WIDTH, WIDTH)
        self.near_subject = nn.Embedding(2 * _REACH + 1, _VIEWS)
        self.near_object = nn.Embedding(2 * _REACH + 1, _VIEWS)
        self.between = nn.Parameter(torch.tensor([2.0, 1.0, 0.0, 0.0]))
        self.judge = nn.Sequential(
            nn.Linear(3 * WIDTH, 384), nn.GELU(), nn.Linear(384, 3 * len(ANSWERS))
        )
        # Training is short, so views start out looking between the two, or beside one of them.
        distance = torch.arange(-_REACH, _REACH + 1).abs()[:, None].float()
        self.near_subject.weight.data = -distance * torch.tensor([0.0, 0.0, 0.4, 0.0])
        self.near_object.weight.data = -distance * torch.tensor([0.0, 0.15, 0.0, 0.4])
        nn.init.normal_(self.gap.weight, std=0.1)

    def forward(self, vectors: Tensor, spans: Tensor, mask: Tensor | None = None) -> Tensor:
        batch, count = spans.shape[:2]
        mentions, offset = span_vectors(vectors, spans)
        subject, target = self.subject(mentions)[:, :, None], self.object(mentions)[:, None]
        first = spans[..., :1]
        gap = (first.transpose(1, 2) - first).clamp(-2 * _REACH, 2 * _REACH) + 2 * _REACH
        pair = torch.cat([subject + target + self.gap(gap), subject * target], -1).flatten(1, 2)

        near = offset.clamp(-_REACH, _REACH) + _REACH
        is_between = (offset[:, :, None] * offset[:, None] < 0).float()
        bias = self.near_subject(near)[:, :, None] + self.near_object(near)[:, None]
        bias = (bias + is_between[..., None] * self.between).flatten(1, 2).permute(0, 3, 1, 2)
        scores = _by_view(self.query(pair)) @ _by_view(self.key(vectors)).transpose(-1, -2)
        context = attend(scores / 8 + bias, mask) @ _by_view(vectors)
        judged = self.judge(torch.cat([pair, context.transpose(1, 2).flatten(2)], -1))
        return judged.reshape(batch, count, count, len(ANSWERS), 3)

    def loss(self, vectors: Tensor, mask: Tensor, rows: Sequence[Row]) -> Tensor | float:
        labelled = {
            index: relations
            for index, row in enumerate(rows)
            if (relations := row.example.relations) is not None
        }
        if not labelled:
            return 0.0
        most = max(map(len, labelled.values()))
        spans = np.zeros((len(labelled), most, 2), np.int64)
        shares = np.zeros((len(labelled), most, most, len(ANSWERS), 3), np.float32)
        for place, (index, relations) in enumerate(labelled.items()):
            size, row = len(relations), rows[index]
            spans[place, :size] = rows_of(row.example.mentions)
            # Pairs grow as the square of the mentions; a crowded sentence must not rule its batch.
            weights = np.array([[row.weight(answer)] for answer in ANSWERS]) * min(1.0, 3 / size)
            shares[place, :size, :size] = relations * weights
        scores = self(vectors[[*labelled]], beside(vectors, spans), mask[[*labelled]])
        return -(beside(vectors, shares) * scores.float().log_softmax(-1)).sum()


def _by_view(vectors: Tensor) -> Tensor:
    return vectors.reshape(vectors.shape[0], -1, _VIEWS, WIDTH // _VIEWS).transpose(1, 2)
