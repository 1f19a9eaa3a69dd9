"""The first part of a network: from contexts or sentences to rows of vectors."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from ottenok.nn.hardware import device
from ottenok.papers.contexts import REACH, Context
from ottenok.papers.terms import Term
from ottenok.papers.vectors import WordVectors

Words = tuple[str, ...]

_FEATURE_WIDTH = 5
_TAGS = {
    tag: index
    for index, tag in enumerate(
        (
            *("", "NOUN", "ADJF", "ADJS", "COMP", "VERB", "INFN", "PRTF", "PRTS", "GRND"),
            *("NUMR", "ADVB", "NPRO", "PRED", "PREP", "CONJ", "PRCL", "INTJ"),
        )
    )
}
_MASKS = "<subject>", "<object>", "<entity>"
_MOST_WORDS = 100
_DROPOUT = 0.3
_LEARNT_ROWS, _LEARNT_WIDTH = 8192, 32


class Embedded(NamedTuple):
    vectors: Tensor
    """[row, position, width]"""
    mask: Tensor
    ends: Tensor | None = None
    """[row, 2]: the positions of the subject and the object."""


class TermEmbedder(nn.Module):
    """A word vector, the distance to each participant, and the part of speech."""

    def __init__(self, vectors: WordVectors) -> None:
        super().__init__()
        self.vectors = vectors
        self.width = vectors.width + 3 * _FEATURE_WIDTH
        self.distances = nn.Embedding(2 * REACH + 1, _FEATURE_WIDTH)
        self.tags = nn.Embedding(len(_TAGS), _FEATURE_WIDTH)
        # Near distances start out alike, as there are too few examples to learn each alone.
        steps = torch.arange(-REACH, REACH + 1.0)[:, None]
        scales = torch.tensor([0.5, 2.0, 6.0])
        self.distances.weight.data = 2 * torch.cat(
            [(steps / scales).tanh(), (-steps.abs() / scales[1:]).exp()], 1
        )

    def forward(self, contexts: Sequence[Context]) -> Embedded:
        windows = [context.window() for context in contexts]
        words, mask = _looked_up(self.vectors, [_keys(window) for window in windows])
        tags = _padded([[_TAGS.get(term.tag, 0) for term in w.terms] for w in windows])
        ends = torch.tensor([(w.subject, w.object) for w in windows], device=device())
        offsets = torch.arange(mask.shape[1], device=device())[:, None] - ends[:, None]
        distances = self.distances(offsets.clamp(-REACH, REACH) + REACH).flatten(2)
        vectors = torch.cat([_thinned(words, self.training), distances, self.tags(tags)], -1)
        return Embedded(vectors * mask[..., None], mask, ends)

    def files(self) -> dict[str, bytes]:
        return self.vectors.files()


class WordEmbedder(nn.Module):
    """A word vector, and a short learnt one, which also serves words that the file lacks."""

    def __init__(self, vectors: WordVectors) -> None:
        super().__init__()
        self.vectors = vectors
        self.width = vectors.width + _LEARNT_WIDTH
        self.learnt = nn.Embedding(_LEARNT_ROWS, _LEARNT_WIDTH)
        nn.init.zeros_(self.learnt.weight)

    def forward(self, sentences: Sequence[Words]) -> Embedded:
        rows = [[word.lower() for word in words[:_MOST_WORDS]] for words in sentences]
        words, mask = _looked_up(self.vectors, rows)
        hashes = _padded([[zlib.crc32(word.encode()) for word in row] for row in rows])
        parts = _thinned(words, self.training), self.learnt(hashes % _LEARNT_ROWS)
        return Embedded(torch.cat(parts, -1), mask)

    def files(self) -> dict[str, bytes]:
        return self.vectors.files()


def _keys(context: Context) -> list[str]:
    def key(term: Term, text: str) -> str:
        return f"<{term.tag}>" if term.tag in ("link", "number") else text

    return list(map(key, context.terms, context.masked(*_MASKS)))


def _looked_up(vectors: WordVectors, rows: Sequence[Sequence[str]]) -> tuple[Tensor, Tensor]:
    lengths = np.array([len(row) for row in rows])
    mask = np.arange(lengths.max()) < lengths[:, None]
    table = np.zeros((*mask.shape, vectors.width), np.float32)
    table[mask] = [vectors.of(word) for row in rows for word in row]
    return torch.from_numpy(table).to(device()), torch.from_numpy(mask).to(device())


def _thinned(vectors: Tensor, is_training: bool) -> Tensor:
    """Dropout with one draw for a whole row, which costs next to nothing."""
    return vectors * nn.functional.dropout(torch.ones_like(vectors[:, :1]), _DROPOUT, is_training)


def _padded(rows: Sequence[list[int]]) -> Tensor:
    longest = max(map(len, rows))
    return torch.tensor([row + [0] * (longest - len(row)) for row in rows], device=device())
