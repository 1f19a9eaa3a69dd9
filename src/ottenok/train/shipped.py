"""The recipes of `base` and `large`. Each is seeded, and resumes from its work folder."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import torch
from safetensors.torch import load_file

from ottenok.model import folder
from ottenok.model.folder import Folder
from ottenok.model.inputs import Vocabulary
from ottenok.nn import distilled, low_rank
from ottenok.nn.hardware import device
from ottenok.nn.network import Network
from ottenok.nn.runtime import TorchRuntime
from ottenok.pipeline.loading import load_reader
from ottenok.train import export, labels
from ottenok.train.augment import Augmenter
from ottenok.train.calibration import calibrate
from ottenok.train.mixture import Dataset, Mixture, loss_of
from ottenok.train.sources import Material
from ottenok.train.teaching import read_lesson, write_lessons
from ottenok.train.trainer import Progress, Schedule, fit, trained_parameters


class Stage(NamedTuple):
    schedule: Schedule
    batch_size: int
    shares: Mapping[str, float]
    """Of a batch, by source."""


# Each source's share of a batch. The first stages teach names and attitudes, and the later ones
# lean towards classes and tone.
_SHARES = {
    # name: (first, large's second, base's third)
    "names": (4, 2, 2),
    "sentences": (14, 14, 6),
    "classes": (0, 28, 35),
    "quotations": (2, 1, 0.5),
    "reviews": (5, 5, 2.5),
    "written": (8, 3, 5),
    "joined": (2, 1, 1),
    "tones": (3.5, 3, 1.5),
    "named tones": (0, 6, 5),
    "opinions": (1, 1, 0.5),
    "named": (11, 3, 4),
    "labelled": (18, 10, 6),
    "toned": (18, 16, 15),
    "generated": (13, 7, 8),
}
_FIRST, _LARGE_NEXT, _BASE_NEXT = (
    {name: shares[column] for name, shares in _SHARES.items() if shares[column]}
    for column in range(3)
)
_BASE_RATES = {"encoder.grammar": 7e-4, "encoder.": 1e-4}
_BASE_NEXT_RATES = {"encoder.grammar": 1e-3, "grammar": 1e-3, "encoder.": 8e-5}
LARGE = (
    Stage(Schedule(3600, 7e-4, {"encoder.": 5e-4}), 24, _FIRST),
    Stage(Schedule(4500, 5e-4, {"encoder.": 4e-4}, cool_down=0.6), 24, _LARGE_NEXT),
)
BASE = (
    Stage(Schedule(8000, 7e-4, _BASE_RATES, cool_down=0.01), 32, _FIRST),
    Stage(Schedule(4000, 7e-4, _BASE_RATES, cool_down=0.9), 32, _FIRST | {"taught": 55}),
    Stage(Schedule(9000, 5e-4, _BASE_NEXT_RATES, cool_down=0.7), 32, _BASE_NEXT | {"taught": 8}),
    # A small encoder is slow to learn that case outweighs word order.
    Stage(
        Schedule(1000, 2e-4, _BASE_NEXT_RATES | {"encoder.": 3e-5}, cool_down=0.7),
        32,
        _BASE_NEXT | {"taught": 8, "directions": 45},
    ),
)
# The later stages blunt attitudes a little; a share of the earlier weights brings them back.
_BLENDED_STAGE, _BLENDED_SHARE = 2, 0.3
_TAUGHT_SENTENCES = 50_000


def build_large(data: Path, out: Path, work: Path, seed: int, progress: Progress) -> None:
    folder.check_target(out)
    torch.manual_seed(seed)
    material = Material(data, seed)
    network, vocabulary = low_rank.pretrained(labels.connotations())
    mixtures = _mixtures(LARGE, material.sources, vocabulary, material.augment, seed)
    _train(network, LARGE, mixtures, work / "large", progress)
    _save(out, "adapter", low_rank.adapter_files(network, vocabulary), data)


def build_base(
    data: Path, out: Path, work: Path, seed: int, progress: Progress, teacher: str = "large"
) -> None:
    folder.check_target(out)
    material = Material(data, seed)
    taught = list(chain.from_iterable(map(read_lesson, _lessons(material, teacher, work))))
    torch.manual_seed(seed)
    network, vocabulary = distilled.pretrained(labels.connotations())
    mixtures = _mixtures(BASE, material.sources_with(taught), vocabulary, material.augment, seed)
    _train(network, BASE, mixtures, work / "base", progress)
    earlier = load_file(_checkpoint(work / "base", _BLENDED_STAGE), str(device()))
    for name, weights in trained_parameters(network).items():
        weights.data.lerp_(earlier[name], _BLENDED_SHARE)
    _save(out, "onnx", export.onnx_files(network, vocabulary), data)


def _lessons(material: Material, teacher: str, work: Path) -> Iterator[Path]:
    network, vocabulary = low_rank.restore(Folder.open(teacher))
    sentences = material.lesson_sentences(_TAUGHT_SENTENCES)
    return write_lessons(TorchRuntime(network), vocabulary, sentences, work / "lessons")


def _mixtures(
    stages: Sequence[Stage],
    sources: Mapping[str, Dataset],
    vocabulary: Vocabulary,
    augment: Augmenter,
    seed: int,
) -> Iterator[Mixture]:
    for number, (_, size, shares) in enumerate(stages):
        drawn = [replace(sources[name], share=share) for name, share in shares.items()]
        yield Mixture(drawn, vocabulary, augment, size, seed + number)


def _train(
    network: Network,
    stages: Sequence[Stage],
    mixtures: Iterator[Mixture],
    stem: Path,
    progress: Progress,
) -> None:
    layers: Any = network.encoder.layers
    for layer in layers:
        layer.forward = torch.compile(layer.forward, dynamic=True)
    loss = partial(loss_of, network)
    for number, (stage, mixture) in enumerate(zip(stages, mixtures, strict=True), 1):
        fit(network, mixture.batches, loss, stage.schedule, _checkpoint(stem, number), progress)
    for layer in layers:
        del layer.forward  # The export traces the plain one.


def _checkpoint(stem: Path, stage: int) -> Path:
    return stem.with_suffix(f".{stage}.safetensors")


def _save(out: Path, runtime: str, files: Mapping[str, bytes], data: Path) -> None:
    """Settings are fitted to the saved weights, as rounding moves the scores a little."""
    card = (
        f"# {out.name}\n\nRebuilt with `ottenok train shipped`. Its training data and their "
        "licences are those in Ottenok's docs/models.md. It has not been scored; "
        "`benchmarks/quality.py --model FOLDER` does that.\n"
    )
    folder.save(out, runtime, files, {}, card)
    folder.save(out, runtime, files, calibrate(load_reader(Folder.open(out)), data), card)
