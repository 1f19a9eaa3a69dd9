"""Batches drawn from several sources at once, and their loss."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, islice
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from ottenok.document import SENTIMENTS
from ottenok.model.inputs import WINDOW, Inputs, Vocabulary
from ottenok.model.outputs import NAME_TYPES, Floats
from ottenok.nn.hardware import device
from ottenok.nn.network import Network
from ottenok.train.augment import Augmenter
from ottenok.train.examples import Example, rows_of

_BATCHES_SORTED_TOGETHER = 20
_UNKNOWN_TAG = -100
_TAG_WEIGHT = 0.25


@dataclass(frozen=True)
class Dataset:
    examples: Sequence[Example]
    share: float = 1.0
    """Of the sentences in a batch, relative to the other sources."""
    swap_share: float = 0.0
    sentiment_weight: float = 1.0
    stated_weight: float = 1.0
    tone_weight: float = 1.0
    is_balanced: bool = False
    """Whether the soft labels already have the classes' frequencies divided out."""
    modelled_on: "Dataset | None" = None
    """Whose frequencies the labels follow, where the sentences were picked for rare classes."""

    @cached_property
    def log_prior(self) -> Floats:
        """Added to the scores in training, so that the network itself favours no class."""
        examples = (self.modelled_on or self).examples
        labels = [e.sentiment for e in examples if e.sentiment is not None]
        if self.is_balanced or not labels:
            return np.zeros(len(SENTIMENTS), np.float32)
        return np.log(np.mean(labels, axis=0) + 1e-3)


class Batch(NamedTuple):
    ids: Tensor
    owners: Tensor
    features: Tensor
    mentions: Tensor
    tags: Tensor
    sentiment: Tensor
    log_prior: Tensor
    relations: Tensor


@dataclass(frozen=True)
class Mixture:
    sources: Sequence[Dataset]
    vocabulary: Vocabulary
    augment: Augmenter
    batch_size: int
    seed: int

    def batches(self, first_step: int) -> Iterator[Batch]:
        first_round, skipped = divmod(first_step, _BATCHES_SORTED_TOGETHER)
        batches = (batch for number in count(first_round) for batch in self._round(number))
        return islice(batches, skipped, None)

    def _round(self, number: int) -> list[Batch]:
        """Sentences of like length go together, as padding costs as much as text."""
        random = Random(f"{self.seed} {number}")
        size = self.batch_size * _BATCHES_SORTED_TOGETHER
        rows = []
        for source in self.sources:
            taken = round(size * source.share / sum(other.share for other in self.sources))
            for example in self._draw(source, number * taken, taken):
                augmented = self.augment(example, source.swap_share, random)
                kept = augmented if len(augmented.words) <= WINDOW else example
                rows.append((self.vocabulary.encode(kept.words), kept, source))
        rows.sort(key=lambda row: len(row[0].ids) + len(row[0].features))
        parts = np.array_split(np.arange(len(rows)), _BATCHES_SORTED_TOGETHER)
        return [_collate([rows[i] for i in part]) for part in random.sample(parts, len(parts))]

    def _draw(self, source: Dataset, start: int, taken: int) -> Iterator[Example]:
        """The next examples of an endless row of shuffled epochs."""
        orders = {}
        for position in range(start, start + taken):
            epoch, index = divmod(position, len(source.examples))
            if epoch not in orders:
                generator = np.random.default_rng([self.seed, epoch])
                orders[epoch] = generator.permutation(len(source.examples))
            yield source.examples[orders[epoch][index]]


def loss_of(network: Network, batch: Batch) -> Tensor:
    batch = Batch(*(tensor.to(device()) for tensor in batch))
    vectors, tags, sentiment = network(batch.ids, batch.owners, batch.features, padded=True)
    is_word = torch.arange(vectors.shape[1], device=device()) <= batch.owners.amax(1, keepdim=True)
    relations = network.pairs(vectors, batch.mentions, is_word)
    tag_loss = torch.nn.functional.cross_entropy(
        tags.float().flatten(0, 1), batch.tags.flatten(), ignore_index=_UNKNOWN_TAG, reduction="sum"
    )
    return (
        _TAG_WEIGHT * tag_loss
        - (batch.sentiment * (sentiment.float() + batch.log_prior).log_softmax(-1)).sum()
        - (batch.relations * relations.float().log_softmax(-1)).sum()
    ) / len(batch.ids)


def _collate(rows: list[tuple[Inputs, Example, Dataset]]) -> Batch:
    most = max(len(e.relations) if e.relations is not None else 1 for _, e, _ in rows)
    mentions = np.zeros((len(rows), most, 2), np.int64)
    relations = np.zeros((len(rows), most, most, 2, 3), np.float32)
    sentiment = np.zeros((len(rows), len(SENTIMENTS)), np.float32)
    for row, (_, example, source) in enumerate(rows):
        if example.sentiment is not None:
            sentiment[row] = example.sentiment * source.sentiment_weight
        if example.relations is not None:
            size = len(example.relations)
            mentions[row, :size] = rows_of(example.mentions)
            # Pairs grow as the square of the mentions; a crowded sentence must not rule its batch.
            weights = np.array([[source.stated_weight], [source.tone_weight]]) * min(1.0, 3 / size)
            relations[row, :size, :size] = example.relations * weights
    return Batch(
        *pad_inputs([inputs for inputs, _, _ in rows]),
        torch.from_numpy(mentions),
        _pad([_tags(example) for _, example, _ in rows], _UNKNOWN_TAG),
        torch.from_numpy(sentiment),
        torch.from_numpy(np.stack([source.log_prior for _, _, source in rows])),
        torch.from_numpy(relations),
    )


def pad_inputs(batch: Sequence[Inputs]) -> tuple[Tensor, Tensor, Tensor]:
    ids, owners, features = map(list, zip(*batch, strict=True))
    return _pad(ids, 0), _pad(owners, -1), _pad(features, 0)


def _pad(arrays: list[np.ndarray], value: int) -> Tensor:
    return pad_sequence([torch.tensor(array) for array in arrays], True, value)


def _tags(example: Example) -> np.ndarray:
    tags = np.full(len(example.words) + 2, _UNKNOWN_TAG)
    if example.has_all_names:
        tags[1:-1] = 0
        for start, end, kind in example.mentions:
            if kind:
                tags[start + 1] = 1 + 2 * NAME_TYPES.index(kind)
                tags[start + 2 : end + 1] = tags[start + 1] + 1
    return tags
