"""Trains `base`, or a model made from it, further. Its own answers keep its other skills."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from math import ceil
from pathlib import Path
from typing import Any

import numpy as np
import torch

from ottenok.document import SENTIMENTS, Document
from ottenok.errors import OttenokError
from ottenok.model.folder import Folder
from ottenok.model.inputs import WINDOW
from ottenok.model.reading import Words
from ottenok.model.sessions import Sessions
from ottenok.nn.example import Example, Task
from ottenok.parallel import ordered_map
from ottenok.text.markup import mask_markup
from ottenok.text.words import split_words
from ottenok.train import export
from ottenok.train.augment import Augmenter
from ottenok.train.checkpoints import checkpoint_in
from ottenok.train.examples import examples_of, with_expressions
from ottenok.train.mixture import Dataset, Mixture
from ottenok.train.quantisation import round_at_random
from ottenok.train.synthetic.attitudes import generate
from ottenok.train.teaching import answers
from ottenok.train.trainer import Progress, Schedule, fit

_EPOCHS = 4
_BATCH = 16
_LEAST_STEPS = 40
_OWN_SHARE = 0.75
_MOST_GENERATED = 4000
_FROZEN_LAYERS = 5
_RATE, _ENCODER_RATE = 3e-4, 1e-4
_NEVER = -1e4


class Adaptation:
    def __init__(
        self,
        start: Folder,
        epochs: int | None,
        seed: int,
        checkpoints: Path | None,
        progress: Progress | None,
    ) -> None:
        self._start, self._epochs, self._seed = start, epochs, seed
        self._checkpoints, self._progress = checkpoints, progress
        self._model, self._runtime = export.restore(start), Sessions(start)
        self._settings: Mapping[str, Any] = start.settings

    def learn_sentences(self, documents: Sequence[Document]) -> None:
        rows = [(words, d.sentiment) for d in documents for words in _windows(d.text)]
        classes = np.eye(len(SENTIMENTS), dtype=np.float32)
        answered = self._answers(words for words, _ in rows)
        examples = [
            replace(example, sentiment=classes[SENTIMENTS.index(label)])
            for example, (_, label) in zip(answered, rows, strict=True)
        ]
        own = Dataset(examples, _OWN_SHARE)
        self._fit([own], {"sentiment": 0})
        # The network favours no class, so the user's frequencies go back in here.
        present = {label for _, label in rows}
        priors = zip(SENTIMENTS, own.log_prior.tolist(), strict=True)
        bias = [round(prior, 3) if label in present else _NEVER for label, prior in priors]
        # The verdict was fitted to other classes, so the text's class becomes a count again.
        self._set(sentiment_scale=1.0, sentiment_bias=bias, verdict=())

    def learn_attitudes(self, documents: Sequence[Document]) -> None:
        examples = [e for d in documents for e in examples_of(d, ["stated", "implied"])]
        examples = [example for example in examples if example.relations is not None]
        if not examples:
            raise OttenokError(f"no sentence of up to {WINDOW} words names two entities")
        answered = self._answers(example.words for example in examples)
        own = Dataset(examples, 0.75 * _OWN_SHARE, swap_share=0.7)
        kept = Dataset(answered, 0.25 * _OWN_SHARE, 0, {"stated": 0, "implied": 0}, True)
        self._fit([own, kept])
        self._set(pair_share=1.0)  # The user's attitudes need no expression that the model knows.

    def learn_opinions(self, documents: Sequence[Document]) -> None:
        labelled = [e for d in documents for e in examples_of(d, ["opinions"])]
        answered = self._answers(example.words for example in labelled)
        examples = [
            with_expressions(a, e.expressions or ())
            for a, e in zip(answered, labelled, strict=True)
        ]
        self._fit([Dataset(examples, _OWN_SHARE, 0.3, is_balanced=True)], {"opinions": 0.2})

    def save(self, path: Path, card: str) -> None:
        round_at_random(self._model.network, self._seed)
        export.save(self._model, path, self._settings, card)

    def _set(self, **settings: Any) -> None:
        self._settings = {**self._settings, **settings}

    def _answers(self, sentences: Iterable[Words]) -> list[Example]:
        answer = partial(answers, self._runtime, self._model.vocabulary)
        listed = list(sentences)
        parts = (listed[start : start + _BATCH] for start in range(0, len(listed), _BATCH))
        return list(chain.from_iterable(ordered_map(answer, parts)))

    def _fit(self, datasets: list[Dataset], replay_weights: Mapping[Task, float] = {}) -> None:
        """The first dataset has the user's labels, and sets the length of training."""
        seen = (self._epochs or _EPOCHS) * len(datasets[0].examples) / datasets[0].share
        steps = max(ceil(seen / _BATCH), 1 if self._epochs else _LEAST_STEPS)
        count = min(_MOST_GENERATED, ceil(steps * _BATCH * (1 - _OWN_SHARE)))
        generated = (words for d in generate(count, self._seed) for words in _windows(d.text))
        datasets.append(Dataset(self._answers(generated), 1 - _OWN_SHARE, 0, replay_weights, True))
        augment = Augmenter(example for dataset in datasets for example in dataset.examples)
        network, vocabulary, _ = self._model
        mixture = Mixture(datasets, vocabulary, augment, _BATCH, self._seed)
        network.encoder.freeze(_FROZEN_LAYERS)
        torch.manual_seed(self._seed)
        run = self._start.checksums, steps, mixture.fingerprint()
        fit(
            network,
            mixture.batches,
            network.loss,
            Schedule(steps, _RATE, {"encoder.": _ENCODER_RATE}, steps // 10 + 1, cool_down=0.7),
            checkpoint_in(self._checkpoints, run),
            self._progress,
        )


def _windows(text: str) -> Iterator[tuple[str, ...]]:
    """A long text in equal parts that the network can read."""
    words = [word.text for word in split_words(mask_markup(text))]
    size = ceil(len(words) / ceil(len(words) / WINDOW)) if words else 1
    return (tuple(words[start : start + size]) for start in range(0, len(words), size))
