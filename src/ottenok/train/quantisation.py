"""Weights to int8 in an ONNX graph, and back."""

import logging
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn

from ottenok.model.inputs import Inputs, padded
from ottenok.nn.network import Network

Ranges = Mapping[str, tuple[float, float]]
"""The least and the greatest input that a linear layer must take, by the layer's name."""

_LEVELS = 64
"""Of int8's reduced range, on each side of zero."""
_EXACT = ("score", "salience", "grammar", "judge.2")
_UNCLIPPED = 0.9
"""The share of sentences that fit a layer's range whole. Room for the rest would coarsen all."""
_CONTRIB = "com.microsoft"


def input_ranges(network: Network, windows: Iterable[Inputs]) -> Ranges:
    seen = defaultdict(list)

    def note(name: str, _: nn.Module, inputs: tuple[Tensor]) -> None:
        seen[name].append((max(0, -inputs[0].min().item()), max(0, inputs[0].max().item())))

    layers = ((n, layer) for n, layer in network.named_modules() if isinstance(layer, nn.Linear))
    hooks = [layer.register_forward_pre_hook(partial(note, name)) for name, layer in layers]
    with torch.inference_mode():
        for window in windows:
            network(*map(torch.tensor, padded([window])))
    for hook in hooks:
        hook.remove()
    reaches = {name: np.quantile(ends, _UNCLIPPED, axis=0) for name, ends in seen.items()}
    return {name: (-below, above) for name, (below, above) in reaches.items()}


def quantised(graph: bytes, ranges: Ranges) -> bytes:
    """A layer with a range gets a fixed scale. Others take theirs from each call's input."""
    model = onnx.load_from_string(graph)
    _fold_transposes(model.graph)
    exact = [node.name for node in model.graph.node if _stays_exact(node)]
    _fix_scales(model, ranges)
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


def weights_of(content: bytes) -> dict[str, Tensor]:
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


def _fix_scales(model: onnx.ModelProto, ranges: Ranges) -> None:
    graph = model.graph
    weights = {tensor.name: tensor for tensor in graph.initializer}
    users = {name: node for node in graph.node for name in node.input}
    for node in [n for n in graph.node if n.op_type == "MatMul" and not _stays_exact(n)]:
        source, name = node.input
        if (layer := name.removesuffix(".weight.T")) not in ranges:
            continue
        weight, (low, high) = numpy_helper.to_array(weights[name]), ranges[layer]
        levels, step = np.abs(weight).max(0) / _LEVELS, (high - low) / 255
        constants = {
            f"{layer}.input_scale": np.float32(step),
            f"{layer}.input_zero": np.uint8(round(-low / step)),
            f"{name}_quantized": (weight / levels).round().astype(np.int8),
            f"{name}_scale": levels,
            f"{name}_zero_point": np.int8(0),
        }
        graph.initializer.remove(weights[name])
        graph.initializer.extend(numpy_helper.from_array(a, n) for n, a in constants.items())
        scale, zero, product, product_scale, product_zero = constants
        rounded, addition = f"{layer}.input", users[node.output[0]]
        [bias] = set(addition.input) - set(node.output)
        node.CopyFrom(helper.make_node("QuantizeLinear", [source, scale, zero], [rounded]))
        given = [rounded, product, scale, product_scale, zero, product_zero, bias]
        fused = helper.make_node("MatMulIntegerToFloat", given, addition.output, domain=_CONTRIB)
        addition.CopyFrom(fused)
    if ranges:
        model.opset_import.append(helper.make_opsetid(_CONTRIB, 1))


def _stays_exact(node: onnx.NodeProto) -> bool:
    """Small layers gain nothing from int8, and the last ones lose most by it."""
    if node.op_type == "Gather":
        return "pieces.weight" not in node.input[0]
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
