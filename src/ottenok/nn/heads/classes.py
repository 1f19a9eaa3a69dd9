"""The four classes: of the sentence itself, and of the text that it seems to come from."""

from collections.abc import Sequence

import numpy as np
from torch import Tensor, nn

from ottenok.document import SENTIMENTS
from ottenok.nn.blocks import attend
from ottenok.nn.example import Row
from ottenok.nn.heads.base import WIDTH, Head, beside

_VIEWS = 4
_UNLABELLED = np.zeros(len(SENTIMENTS), np.float32)


class _Classifier(Head):
    def __init__(self) -> None:
        super().__init__()
        self.salience = nn.Linear(WIDTH, _VIEWS)
        self.judge = nn.Sequential(
            nn.Linear(_VIEWS * WIDTH, WIDTH), nn.GELU(), nn.Linear(WIDTH, len(SENTIMENTS))
        )

    def forward(self, vectors: Tensor, mask: Tensor | None = None) -> Tensor:
        weights = attend(self.salience(vectors).transpose(1, 2)[:, None], mask)[:, 0]
        return self.judge((weights @ vectors).flatten(1)[:, None])[:, 0]


class Sentiment(_Classifier):
    def loss(self, vectors: Tensor, mask: Tensor, rows: Sequence[Row]) -> Tensor | float:
        shares = [_weighted(row.example.sentiment, row.weight("sentiment")) for row in rows]
        priors = beside(vectors, np.stack([row.log_prior for row in rows]))
        chances = (self(vectors, mask).float() + priors).log_softmax(-1)
        return -(beside(vectors, np.stack(shares)) * chances).sum()


class Verdict(_Classifier):
    """«Никому не советую» tells how the whole review ends up; a remark on the heater does not."""

    def loss(self, vectors: Tensor, mask: Tensor, rows: Sequence[Row]) -> Tensor | float:
        shares = [_weighted(row.example.verdict, row.weight("verdict")) for row in rows]
        chances = self(vectors, mask).float().log_softmax(-1)
        return -(beside(vectors, np.stack(shares)) * chances).sum()


def _weighted(shares: np.ndarray | None, weight: float) -> np.ndarray:
    return _UNLABELLED if shares is None else shares * weight
