"""A small network as int8 ONNX graphs, and back."""

import io
import logging
import tempfile
import warnings
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn

from ottenok.model.folder import Folder
from ottenok.model.inputs import CONNOTATIONS, Vocabulary
from ottenok.model.outputs import Encoding
from ottenok.model.sessions import ENCODER, PAIRS, TOKENIZER, vocabulary_of
from ottenok.nn import distilled
from ottenok.nn.network import Network


def onnx_files(network: Network, vocabulary: Vocabulary) -> dict[str, bytes]:
    """The files of a model folder with the runtime "onnx"."""
    network = network.cpu().eval()
    sample = vocabulary.encode(["Канада", "поблагодарила", "Чили", "."])
    inputs = {name: torch.tensor(array)[None] for name, array in sample._asdict().items()}
    vectors = network(**inputs)[0].detach()
    mentions = torch.tensor([[[1, 1], [3, 3]]])
    return {
        ENCODER: _graph(network, inputs, list(Encoding._fields)),
        PAIRS: _graph(network.pairs, {"vectors": vectors, "mentions": mentions}, ["scores"]),
        TOKENIZER: vocabulary.tokenizer.to_str().encode(),
        CONNOTATIONS: vocabulary.connotations,
    }


def restore(folder: Folder) -> tuple[Network, Vocabulary]:
    """The network of an exported model, to train further. Its weights keep int8's rounding."""
    vocabulary = vocabulary_of(folder)
    network = distilled.blank(vocabulary.tokenizer)
    for module, file in ((network, ENCODER), (network.pairs, PAIRS)):
        stored = onnx.load_from_string(folder.read(file)).graph.initializer
        arrays = {tensor.name: numpy_helper.to_array(tensor) for tensor in stored}
        for name, parameter in module.named_parameters():
            if module is not network or not name.startswith("pairs."):
                parameter.data = torch.tensor(_weights(arrays, name)).contiguous()
    return network, vocabulary


def _weights(arrays: dict[str, np.ndarray], name: str) -> np.ndarray:
    if name in arrays:
        return arrays[name]
    if f"{name}_quantized" not in arrays:
        return _weights(arrays, f"{name}.T").T
    steps = arrays[f"{name}_quantized"].astype(np.float32) - arrays[f"{name}_zero_point"]
    return steps * arrays[f"{name}_scale"]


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
    exact = ("tags", "salience", "grammar", "sentiment.2", "judge.2")
    return any(part in name for part in exact for name in node.input)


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
