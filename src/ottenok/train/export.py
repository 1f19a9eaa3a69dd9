"""A trained model as a folder, and back. The small encoder becomes int8 ONNX graphs."""

import io
import logging
import tempfile
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn

from ottenok.model import folder as folders
from ottenok.model.folder import Folder
from ottenok.model.inputs import CONNOTATIONS
from ottenok.model.sessions import ENCODER, RUNTIME, TOKENIZER, graph_of, vocabulary_of
from ottenok.nn import adapters
from ottenok.nn.encoders.minilm import MiniLm
from ottenok.nn.migration import from_version_1
from ottenok.nn.network import Model, Network

_LEVELS = 64
"""Of int8's reduced range, on each side of zero."""
_EXACT = ("score", "salience", "grammar", "judge.2")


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
    weights = _weights(folder.read(ENCODER))
    for head in folder.heads:
        if graph_of(head) in folder.checksums:
            prefix = f"{head}." if folder.version == 1 else f"heads.{head}."
            weights |= {prefix + n: w for n, w in _weights(folder.read(graph_of(head))).items()}
    weights = from_version_1(weights) if folder.version == 1 else weights
    network = Network(MiniLm(*weights["encoder.pieces.weight"].shape), folder.heads)
    network.load_state_dict({name: weights[name] for name in network.state_dict()})
    return Model(network, vocabulary_of(folder), folder.encoder)


def round_at_random(network: Network, seed: int) -> None:
    """Put the trained weights on int8's levels, by stochastic rounding.

    Restored weights start on those levels, and a short run moves most by under half a level.
    Rounding to the nearest would undo it; this keeps each change on average.
    """
    random = torch.Generator().manual_seed(seed)
    for name, layer in network.cpu().named_modules():
        is_trained = isinstance(layer, nn.Linear) and layer.weight.requires_grad
        if is_trained and not any(part in name for part in _EXACT):
            weight = layer.get_parameter("weight").data
            level = weight.abs().amax(1, keepdim=True) / _LEVELS
            rounded = (weight / level + torch.rand(weight.shape, generator=random)).floor()
            weight.copy_(rounded.clamp(-_LEVELS, _LEVELS) * level)


def _onnx_files(model: Model) -> dict[str, bytes]:
    network, vocabulary = model.network.cpu().eval(), model.vocabulary
    sample = vocabulary.encode(["Канада", "поблагодарила", "Чили", "."])
    inputs = {name: torch.tensor(array)[None] for name, array in sample._asdict().items()}
    outputs = network(**inputs)
    asked = {"vectors": outputs["vectors"].detach(), "spans": torch.tensor([[[1, 1], [3, 3]]])}
    heads = network.heads_that(take_spans=True)
    return {
        ENCODER: _graph(network, inputs, list(outputs)),
        **{graph_of(name): _graph(head, asked, ["scores"]) for name, head in heads.items()},
        TOKENIZER: vocabulary.tokenizer.to_str().encode(),
        CONNOTATIONS: vocabulary.connotations,
    }


def _weights(content: bytes) -> dict[str, Tensor]:
    graph = onnx.load_from_string(content).graph
    arrays = {tensor.name: numpy_helper.to_array(tensor) for tensor in graph.initializer}
    for node in graph.node:  # The exporter stores equal weights once.
        if node.op_type == "Identity" and node.input[0] in arrays:
            arrays[node.output[0]] = arrays[node.input[0]]
    weights = {}
    for name, array in arrays.items():
        if name.endswith("_quantized"):
            name = name.removesuffix("_quantized")
            array = (array.astype(np.float32) - arrays[f"{name}_zero_point"]) * arrays[
                f"{name}_scale"
            ]
        weights[name.removesuffix(".T")] = torch.tensor(array.T if name.endswith(".T") else array)
    return weights


def _graph(module: nn.Module, inputs: dict[str, Tensor], outputs: list[str]) -> bytes:
    traced = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            module,
            tuple(inputs.values()),
            traced,  # type: ignore[arg-type]
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes={name: {1: f"{name}_length"} for name in inputs},
            opset_version=20,
            do_constant_folding=False,  # Folding would lose the weights' names.
            dynamo=False,
        )
    model = onnx.load_from_string(traced.getvalue())
    _fold_transposes(model.graph)
    exact = [node.name for node in model.graph.node if _stays_exact(node)]
    logging.disable(logging.WARNING)  # The quantiser advises on the root logger.
    try:
        with tempfile.TemporaryDirectory() as scratch:
            path = Path(scratch, "int8.onnx")
            quantize_dynamic(
                model,
                path,
                ["MatMul", "Gather"],
                per_channel=True,
                reduce_range=True,  # Full-range products overflow on processors without VNNI.
                weight_type=QuantType.QInt8,
                nodes_to_exclude=exact,
            )
            return path.read_bytes()
    finally:
        logging.disable(logging.NOTSET)


def _stays_exact(node: onnx.NodeProto) -> bool:
    """Small layers gain nothing from int8, and the last ones lose most by it."""
    if node.op_type == "Gather":
        return "pieces" not in node.input[0]
    return any(part in name for part in _EXACT for name in node.input if ".weight" in name)


def _fold_transposes(graph: onnx.GraphProto) -> None:
    """The quantiser takes only weights that go straight into a product."""
    weights = {tensor.name: tensor for tensor in graph.initializer}
    renamed = {}
    for node in [n for n in graph.node if n.op_type == "Transpose" and n.input[0] in weights]:
        tensor = weights[node.input[0]]
        renamed[node.output[0]] = name = f"{tensor.name}.T"
        tensor.CopyFrom(numpy_helper.from_array(numpy_helper.to_array(tensor).T, name))
        graph.node.remove(node)
    for node in graph.node:
        node.input[:] = [renamed.get(name, name) for name in node.input]
