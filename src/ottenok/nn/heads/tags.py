"""Names, as a tag on each word."""

from collections.abc import Sequence

import numpy as np
from torch import Tensor, nn

from ottenok.model.outputs import NAME_TYPES, TAGS
from ottenok.nn.example import Row
from ottenok.nn.heads.base import WIDTH, Head, beside

_WEIGHT = 0.25


class Tags(Head):
    def __init__(self) -> None:
        super().__init__()
        self.score = nn.Linear(WIDTH, TAGS)

    def forward(self, vectors: Tensor, mask: Tensor | None = None) -> Tensor:
        return self.score(vectors)

    def loss(self, vectors: Tensor, mask: Tensor, rows: Sequence[Row]) -> Tensor | float:
        allowed = np.ones((*mask.shape, TAGS), bool)
        for tags, (example, _, _) in zip(allowed, rows, strict=True):
            if not example.name_types:
                continue
            # An unmarked word may still be a name of a type that its corpus does not mark.
            for kind in example.name_types:
                column = 1 + 2 * NAME_TYPES.index(kind)
                tags[1 : len(example.words) + 1, column : column + 2] = False
            for start, end, found in example.mentions:
                if found:
                    column = 1 + 2 * NAME_TYPES.index(found)
                    tags[start + 1 : end + 1] = False
                    tags[start + 1, column] = tags[start + 2 : end + 1, column + 1] = True
        chances = self(vectors).float().log_softmax(-1)
        losses = -chances.masked_fill(~beside(vectors, allowed), -1e4).logsumexp(-1).sum(1)
        return _WEIGHT * (losses * losses.new_tensor([row.weight("names") for row in rows])).sum()
