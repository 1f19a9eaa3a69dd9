"""The recipes of `base` and `large`. Each is seeded, and resumes from its work folder."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

import torch
from tokenizers import Tokenizer

from ottenok.model import folder
from ottenok.model.folder import Folder
from ottenok.model.inputs import Vocabulary
from ottenok.model.loading import load_reader
from ottenok.train import adapted, export, small
from ottenok.train.calibration import calibrate
from ottenok.train.mixture import Batch, Mixture, Source, loss_of
from ottenok.train.network import Network
from ottenok.train.running import TorchRuntime
from ottenok.train.sources import Material
from ottenok.train.teaching import read_lesson, write_lessons
from ottenok.train.trainer import Progress, Schedule, fit

LARGE = Schedule(3600, 7e-4, {"encoder.": 5e-4})
BASE = Schedule(12_000, 7e-4, {"encoder.grammar": 7e-4, "encoder.": 1e-4}, cool_down=0.3)
_LARGE_BATCH, _BASE_BATCH = 24, 32
_FIRST_TAUGHT_STEP = 8000
_TAUGHT_SENTENCES = 50_000


def build_large(data: Path, out: Path, work: Path, seed: int, progress: Progress) -> None:
    folder.check_target(out)
    torch.manual_seed(seed)
    material = Material(data, seed)
    network, tokenizer = adapted.pretrained()
    mixture = _mixture(material, material.sources, tokenizer, _LARGE_BATCH, seed)
    _train(network, mixture.batches, LARGE, work / "large.safetensors", progress)
    _save(out, "adapter", adapted.adapter_files(network), data)


def build_base(
    data: Path, out: Path, work: Path, seed: int, progress: Progress, teacher: str = "large"
) -> None:
    folder.check_target(out)
    material = Material(data, seed)
    taught = list(chain.from_iterable(map(read_lesson, lessons(material, teacher, work))))
    torch.manual_seed(seed)
    network, tokenizer = small.pretrained()
    early = _mixture(material, material.sources, tokenizer, _BASE_BATCH, seed)
    late = _mixture(material, material.sources_with(taught), tokenizer, _BASE_BATCH, seed)

    def batches(step: int) -> Iterator[Batch]:
        yield from islice(early.batches(step), max(0, _FIRST_TAUGHT_STEP - step))
        yield from late.batches(max(step, _FIRST_TAUGHT_STEP))

    _train(network, batches, BASE, work / "base.safetensors", progress)
    _save(out, "onnx", export.onnx_files(network, tokenizer), data)


def lessons(material: Material, teacher: str, work: Path) -> Iterator[Path]:
    network, tokenizer = adapted.restore(Folder.open(teacher))
    sentences = material.lesson_sentences(_TAUGHT_SENTENCES)
    return write_lessons(TorchRuntime(network), Vocabulary(tokenizer), sentences, work / "lessons")


def _mixture(
    material: Material, sources: Mapping[str, Source], tokenizer: Tokenizer, size: int, seed: int
) -> Mixture:
    return Mixture(list(sources.values()), Vocabulary(tokenizer), material.disguise, size, seed)


def _train(
    network: Network,
    batches: Callable[[int], Iterator[Batch]],
    schedule: Schedule,
    checkpoint: Path,
    progress: Progress,
) -> None:
    layers: Any = network.encoder.layers
    for layer in layers:
        layer.forward = torch.compile(layer.forward, dynamic=True)
    fit(network, batches, partial(loss_of, network), schedule, checkpoint, progress)
    for layer in layers:
        del layer.forward  # The export traces the plain one.


def _save(out: Path, runtime: str, files: Mapping[str, bytes], data: Path) -> None:
    """Settings are fitted to the saved weights, as rounding moves the scores a little."""
    card = (
        f"# {out.name}\n\nRebuilt with `ottenok train shipped`. Its training data and their "
        "licences are those in Ottenok's docs/models.md. It has not been scored; "
        "`benchmarks/quality.py --model FOLDER` does that.\n"
    )
    folder.save(out, runtime, files, {}, card)
    folder.save(out, runtime, files, calibrate(load_reader(Folder.open(out)), data), card)
