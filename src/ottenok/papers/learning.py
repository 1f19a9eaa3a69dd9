"""Trains any of the architectures on contexts or sentences."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from random import Random
from typing import Any, Protocol

import torch

from ottenok.document import SIGNS
from ottenok.errors import OttenokError
from ottenok.model.outputs import Floats
from ottenok.papers import BERTS, CLASSICAL, SENTENCE_NETWORKS
from ottenok.papers.classical import Classical
from ottenok.papers.contexts import LABELS, NEUTRAL_ODDS, REACH, Context
from ottenok.papers.embedders import TermEmbedder, WordEmbedder, Words
from ottenok.papers.networks import Network, length_of
from ottenok.papers.setup import Setup
from ottenok.train.checkpoints import checkpoint_in
from ottenok.train.trainer import Progress, Schedule, fit

Labelled = tuple[Any, str]

_LEAST_OF_A_SIGN = 3
_CLASSICAL_NEUTRAL_RATIO = 3  # They get one draw, where a network gets one for each epoch.
_JOINT_ODDS = 2.0  # Of neutral: four distant contexts in five have a sign.
_BATCH = 32
_BATCHES_SORTED_TOGETHER = 12
_RATE, _HEAD_RATE, _ENCODER_RATE = 2e-3, 5e-4, 1e-4
_ENCODER_WIDTH = 384  # The encoder's rate is for this width, and falls as it grows.


class Predictor(Protocol):
    def chances(self, items: Sequence[Any], /) -> Floats: ...


class Classifier(Predictor, Protocol):
    def files(self) -> dict[str, bytes]: ...


@dataclass(frozen=True)
class Learner:
    setup: Setup
    checkpoints: Path | None = None
    """A folder. A run resumes from its own file there, and a finished one is not repeated."""
    progress: Progress | None = None
    keeps_last_stage: bool = True
    """False leaves only the pre-training's file, which other runs can share."""

    def sentences(self, labelled: Sequence[tuple[Words, str]]) -> Network:
        network = self._network()
        present = {label for _, label in labelled}
        network.odds.copy_(torch.tensor([label in present for label in network.labels]))
        self._fit(network, [labelled] * self.setup.passes, self.keeps_last_stage)
        return network

    def contexts(self, contexts: Sequence[Context], distant: Sequence[Context] = ()) -> Classifier:
        setup, random = self.setup, Random(self.setup.seed)
        for sign in SIGNS:
            if sum(context.label == sign for context in contexts) < _LEAST_OF_A_SIGN:
                raise OttenokError(
                    f"training needs {_LEAST_OF_A_SIGN} {sign} contexts: sentences where the two "
                    f"entities stand within {REACH} words of each other"
                )
        if setup.supervision != "none" and not distant:
            raise OttenokError("the distantly labelled corpus has no attitudes")
        is_classical = setup.architecture in CLASSICAL
        passes, neutral_ratio = (1, _CLASSICAL_NEUTRAL_RATIO) if is_classical else (setup.passes, 1)
        epochs = [_epoch(contexts, neutral_ratio, random) for _ in range(passes)]
        if setup.supervision == "joint":
            for epoch in epochs:  # Half and half, so that the larger corpus does not take over.
                epoch += random.sample(distant, min(len(epoch), len(distant)))
        if is_classical:
            return Classical(setup.architecture, epochs[0], setup.seed, grid=setup.grid)
        network = self._network()
        if setup.supervision == "pretrain":
            self._pretrain(network, [(context, context.label) for context in distant])
        labelled = [[(context, context.label) for context in epoch] for epoch in epochs]
        self._fit(network, labelled, self.keeps_last_stage, after=len(distant))
        if setup.architecture not in BERTS:
            is_joint = setup.supervision == "joint"
            network.odds[LABELS.index("neutral")] = _JOINT_ODDS if is_joint else NEUTRAL_ODDS
        return network

    def _pretrain(self, network: Network, labelled: Sequence[Labelled]) -> None:
        """One pass. As in the paper, all three BERT variants are pre-trained as `bert-nli`."""
        if self.setup.architecture not in BERTS:
            self._fit(network, [labelled], keep=True)
            return
        from ottenok.papers.bert import SECOND_SEGMENTS

        own, network.embedder.second = network.embedder.second, SECOND_SEGMENTS["bert-nli"]
        shared = replace(self, setup=replace(self.setup, architecture="bert-nli"))
        shared._fit(network, [labelled], keep=True)
        network.embedder.second = own

    def _network(self) -> Network:
        name = self.setup.architecture
        torch.manual_seed(self.setup.seed)
        if name in BERTS:
            from ottenok.papers.bert import SECOND_SEGMENTS, BertEmbedder

            options = self.setup.encoder, SECOND_SEGMENTS.get(name), self.setup.frozen_layers
            return Network(name, BertEmbedder.pretrained(*options))
        embedder = WordEmbedder if name in SENTENCE_NETWORKS else TermEmbedder
        return Network(name, embedder(self.setup.word_vectors))

    def _fit(
        self, network: Network, epochs: Sequence[Sequence[Labelled]], keep: bool, after: int = 0
    ) -> None:
        random = Random(self.setup.seed)
        batches = [batch for epoch in epochs for batch in _batches(epoch, random)]
        rate, rates = _RATE, {}
        if self.setup.architecture in BERTS:
            narrowness = min(1.0, _ENCODER_WIDTH / network.embedder.width)
            rate, rates = _HEAD_RATE, {"embedder.": _ENCODER_RATE * narrowness}
        schedule = Schedule(len(batches), rate, rates, len(batches) // 12 + 1, cool_down=0.7)
        rows = (_fingerprint(*row) for batch in batches for row in batch)
        checkpoint = checkpoint_in(self.checkpoints, chain([self.setup, after], rows))
        fit(network, lambda step: batches[step:], network.loss, schedule, checkpoint, self.progress)
        if checkpoint and not keep:
            checkpoint.unlink()


def _fingerprint(item: Context | Words, label: str) -> object:
    if isinstance(item, Context):
        return " ".join(term.text for term in item.terms), item.subject, item.object, label
    return item, label


def _epoch(contexts: Sequence[Context], neutral_ratio: int, random: Random) -> list[Context]:
    """Every context with a sign, and a fresh draw of the far commoner neutral ones."""
    signed = [context for context in contexts if context.label != "neutral"]
    neutral = [context for context in contexts if context.label == "neutral"]
    return signed + random.sample(neutral, min(neutral_ratio * len(signed), len(neutral)))


def _batches(epoch: Sequence[Labelled], random: Random) -> Iterator[list[Labelled]]:
    shuffled, size = random.sample(epoch, len(epoch)), _BATCH * _BATCHES_SORTED_TOGETHER
    for start in range(0, len(shuffled), size):
        rows = sorted(shuffled[start : start + size], key=lambda row: length_of(row[0]))
        batches = [rows[at : at + _BATCH] for at in range(0, len(rows), _BATCH)]
        yield from random.sample(batches, len(batches))
