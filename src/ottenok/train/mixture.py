"""Batches drawn from several datasets at once."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count, islice
from random import Random

import numpy as np

from ottenok.document import SENTIMENTS
from ottenok.model.inputs import WINDOW, Inputs, Vocabulary
from ottenok.model.outputs import Floats
from ottenok.nn.example import Example, Row, Task
from ottenok.train.augment import Augmenter

Batch = list[tuple[Inputs, Row]]

_BATCHES_SORTED_TOGETHER = 20


@dataclass(frozen=True)
class Dataset:
    examples: Sequence[Example]
    share: float = 1.0
    """Of the sentences in a batch, relative to the other datasets."""
    swap_share: float = 0.0
    """Of its sentences, those that get other names."""
    weights: Mapping[Task, float] = field(default_factory=dict)
    """Of each task's loss; 1 by default."""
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


@dataclass(frozen=True)
class Mixture:
    datasets: Sequence[Dataset]
    vocabulary: Vocabulary
    augment: Augmenter
    batch_size: int
    seed: int

    def batches(self, first_step: int) -> Iterator[Batch]:
        first_round, skipped = divmod(first_step, _BATCHES_SORTED_TOGETHER)
        batches = (batch for number in count(first_round) for batch in self._round(number))
        return islice(batches, skipped, None)

    def fingerprint(self) -> str:
        """Changes with any example, share or weight."""
        digest = hashlib.sha256(repr((self.batch_size, self.seed)).encode())
        digest.update(self.vocabulary.connotations)
        for dataset in self.datasets:
            digest.update(repr((dataset.share, dataset.swap_share, dataset.weights)).encode())
            digest.update(dataset.log_prior.tobytes())
            for example in dataset.examples:
                digest.update(example.fingerprint())
        return digest.hexdigest()

    def _round(self, number: int) -> list[Batch]:
        """Sentences of like length go together, as padding costs as much as text."""
        random = Random(f"{self.seed} {number}")
        size = self.batch_size * _BATCHES_SORTED_TOGETHER
        rows = []
        for dataset in self.datasets:
            taken = round(size * dataset.share / sum(other.share for other in self.datasets))
            for example in self._draw(dataset, number * taken, taken):
                augmented = self.augment(example, dataset.swap_share, random)
                kept = augmented if len(augmented.words) <= WINDOW else example
                row = Row(kept, dataset.weights, dataset.log_prior)
                rows.append((self.vocabulary.encode(kept.words), row))
        rows.sort(key=lambda row: len(row[0].ids) + len(row[0].features))
        parts = np.array_split(np.arange(len(rows)), _BATCHES_SORTED_TOGETHER)
        return [[rows[i] for i in part] for part in random.sample(parts, len(parts))]

    def _draw(self, dataset: Dataset, start: int, taken: int) -> Iterator[Example]:
        """The next examples of an endless row of shuffled epochs."""
        orders = {}
        for position in range(start, start + taken):
            epoch, index = divmod(position, len(dataset.examples))
            if epoch not in orders:
                generator = np.random.default_rng([self.seed, epoch])
                orders[epoch] = generator.permutation(len(dataset.examples))
            yield dataset.examples[orders[epoch][index]]
