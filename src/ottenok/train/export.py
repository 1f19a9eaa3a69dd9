"""A trained model as a folder, and back. The small encoder becomes int8 ONNX graphs."""

import io
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from ottenok.model import folder as folders
from ottenok.model.folder import Folder
from ottenok.model.inputs import CONNOTATIONS, padded
from ottenok.model.outputs import VECTORS
from ottenok.model.sessions import ENCODER, RUNTIME, TOKENIZER, graph_of, vocabulary_of
from ottenok.nn import adapters
from ottenok.nn.blocks import load_weights
from ottenok.nn.encoders.minilm import MiniLm
from ottenok.nn.migration import from_version_1
from ottenok.nn.network import Model, Network
from ottenok.text.words import split_words
from ottenok.train.quantisation import input_ranges, quantised, weights_of
from ottenok.train.synthetic.attitudes import generate

_SAMPLE_SIZE = 64
"""Sentences that set the int8 scales. Generated ones do it as well as real ones."""
_TRACED = (("Канада", "поблагодарила", "Чили", "."), ("Спасибо",))


def save(model: Model, path: Path, settings: Mapping[str, Any], card: str) -> None:
    """MiniLM is saved whole, to run without torch. Other encoders leave only their adapter."""
    is_small = isinstance(model.network.encoder, MiniLm)
    runtime = RUNTIME if is_small else adapters.RUNTIME
    files = _onnx_files(model) if is_small else adapters.files_of(model)
    folders.save(path, runtime, model.encoder, model.network.heads, files, settings, card)


def restore(folder: Folder) -> Model:
    """A saved model, to train further. An exported one keeps int8's rounding."""
    if folder.runtime == adapters.RUNTIME:
        return adapters.restore(folder)
    weights = weights_of(folder.read(ENCODER))
    for head in folder.heads:
        if graph_of(head) in folder.checksums:
            prefix = f"{head}." if folder.version == 1 else f"heads.{head}."
            weights |= {prefix + n: w for n, w in weights_of(folder.read(graph_of(head))).items()}
    weights = from_version_1(weights) if folder.version == 1 else weights
    network = Network(MiniLm(*weights["encoder.pieces.weight"].shape), folder.heads)
    load_weights(network, weights)
    return Model(network, vocabulary_of(folder), folder.encoder)


def _onnx_files(model: Model) -> dict[str, bytes]:
    network, vocabulary = model.network.cpu().eval(), model.vocabulary
    sample = ([word.text for word in split_words(d.text)] for d in generate(_SAMPLE_SIZE, 0))
    ranges = input_ranges(network, map(vocabulary.encode, sample))
    batch = padded([vocabulary.encode(words) for words in _TRACED])
    inputs = {name: torch.tensor(array) for name, array in batch._asdict().items()}
    outputs = network(**inputs)
    asked = {"vectors": outputs[VECTORS][:1].detach(), "spans": torch.tensor([[[1, 1], [3, 3]]])}
    return {
        ENCODER: quantised(_graph(network, inputs, list(outputs), has_batches=True), ranges),
        **{
            graph_of(name): quantised(_graph(head, asked, ["scores"]), {})
            for name, head in network.heads_that(take_spans=True).items()
        },
        TOKENIZER: vocabulary.tokenizer.to_str().encode(),
        CONNOTATIONS: vocabulary.connotations,
    }


def _graph(
    module: nn.Module, inputs: dict[str, Tensor], outputs: list[str], has_batches: bool = False
) -> bytes:
    batch = {0: "windows"} if has_batches else {}
    traced = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            module,
            tuple(inputs.values()),
            traced,  # type: ignore[arg-type]
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes={name: batch | {1: f"{name}_length"} for name in inputs},
            opset_version=20,
            do_constant_folding=False,  # Folding would lose the weights' names.
            dynamo=False,
        )
    return traced.getvalue()
