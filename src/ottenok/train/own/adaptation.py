"""Trains `base`, or a model made from it, further. Its own answers keep its other skills."""

from collections.abc import Iterator, Mapping, Sequence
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
from ottenok.model.folder import Folder, save
from ottenok.model.inputs import WINDOW
from ottenok.model.sessions import Sessions
from ottenok.parallel import ordered_map
from ottenok.text.words import split_words
from ottenok.train import export
from ottenok.train.augment import Augmenter
from ottenok.train.checkpoints import checkpoint_in
from ottenok.train.examples import examples_of
from ottenok.train.mixture import Dataset, Mixture, loss_of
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
        self._network, self._vocabulary = export.restore(start)
        self._answer = partial(answers, Sessions(start), self._vocabulary)
        self._settings: Mapping[str, Any] = start.settings

    def learn_sentences(self, documents: Sequence[Document]) -> None:
        rows = [(words, d.sentiment) for d in documents for words in _windows(d.text)]
        classes = np.eye(len(SENTIMENTS), dtype=np.float32)
        answered = ordered_map(self._answer, (words for words, _ in rows))
        examples = [
            replace(example, sentiment=classes[SENTIMENTS.index(label)])
            for example, (_, label) in zip(answered, rows, strict=True)
        ]
        own = Dataset(examples, _OWN_SHARE)
        self._fit(documents, [own], sentiment_weight=0)
        # The network favours no class, so the user's frequencies go back in here.
        present = {label for _, label in rows}
        priors = zip(SENTIMENTS, own.log_prior.tolist(), strict=True)
        bias = [round(prior, 3) if label in present else _NEVER for label, prior in priors]
        self._settings = {**self._settings, "sentiment_scale": 1.0, "sentiment_bias": bias}

    def learn_attitudes(self, documents: Sequence[Document]) -> None:
        examples = [e for d in documents for e in examples_of(d, ["stated"])]
        examples = [example for example in examples if example.relations is not None]
        if not examples:
            raise OttenokError(f"no sentence of up to {WINDOW} words names two entities")
        answered = list(ordered_map(self._answer, (example.words for example in examples)))
        own = Dataset(examples, 0.75 * _OWN_SHARE, swap_share=0.7)
        kept = Dataset(answered, 0.25 * _OWN_SHARE, stated_weight=0, is_balanced=True)
        self._fit(documents, [own, kept], sentiment_weight=1)

    def save(self, path: Path, card: str) -> None:
        files = export.onnx_files(self._network, self._vocabulary)
        save(path, "onnx", files, self._settings, card)

    def _fit(
        self, documents: Sequence[Document], sources: list[Dataset], sentiment_weight: float
    ) -> None:
        """The first source has the user's labels, and sets the length of training."""
        seen = (self._epochs or _EPOCHS) * len(sources[0].examples) / sources[0].share
        steps = max(ceil(seen / _BATCH), 1 if self._epochs else _LEAST_STEPS)
        count = min(_MOST_GENERATED, ceil(steps * _BATCH * (1 - _OWN_SHARE)))
        generated = (words for d in generate(count, self._seed) for words in _windows(d.text))
        replay = list(ordered_map(self._answer, generated))
        sources.append(Dataset(replay, 1 - _OWN_SHARE, 0, sentiment_weight, is_balanced=True))
        augment = Augmenter(example for source in sources for example in source.examples)
        mixture = Mixture(sources, self._vocabulary, augment, _BATCH, self._seed)
        for name, parameter in self._network.encoder.named_parameters():
            layer = name.split(".")[1]
            if not layer.isdigit() or int(layer) < _FROZEN_LAYERS:
                parameter.requires_grad_(False)
        torch.manual_seed(self._seed)
        run = self._start.checksums, steps, self._seed, len(sources)
        fit(
            self._network,
            mixture.batches,
            partial(loss_of, self._network),
            Schedule(steps, _RATE, {"encoder.": _ENCODER_RATE}, steps // 10 + 1, cool_down=0.7),
            checkpoint_in(self._checkpoints, chain(run, documents)),
            self._progress,
        )


def _windows(text: str) -> Iterator[tuple[str, ...]]:
    """A long text in equal parts that the network can read."""
    words = [word.text for word in split_words(text)]
    size = ceil(len(words) / ceil(len(words) / WINDOW)) if words else 1
    return (tuple(words[start : start + size]) for start in range(0, len(words), size))
