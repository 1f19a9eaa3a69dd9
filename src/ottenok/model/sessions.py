"""Runs an exported network with onnxruntime."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from ottenok.model.folder import Folder
from ottenok.model.inputs import CONNOTATIONS, Inputs, Vocabulary, padded
from ottenok.model.outputs import Floats, Outputs, in_batches
from ottenok.model.reader import NetworkReader

RUNTIME = "onnx"
ENCODER, TOKENIZER = "encoder.onnx", "tokenizer.json"

_PIECES_IN_A_BATCH = 256
"""More would no longer fit the processor's cache."""
_LENGTH_STEP = 8
"""Whole vector registers, so that a sum is taken in one order however much padding follows."""


class Sessions:
    """The encoder's int8 scales are fixed, so a window's result does not depend on its batch."""

    def __init__(self, folder: Folder) -> None:
        # A version 1 graph scales a call as a whole, and knows no padding.
        self._most_pieces, self._step = (
            (0, 1) if folder.version == 1 else (_PIECES_IN_A_BATCH, _LENGTH_STEP)
        )
        # Given bytes, onnxruntime would keep them beside its own copy of the weights.
        self._encoder = open_session(folder.verified(ENCODER))
        self._outputs = [output.name for output in self._encoder.get_outputs()]
        graphs = {h: folder.read(graph_of(h)) for h in folder.heads if h not in self._outputs}
        self._head = cache(lambda head: _Head(graphs[head]))

    def encode(self, windows: Sequence[Inputs]) -> list[Outputs]:
        return in_batches(self._run, windows, self._most_pieces)

    def ask(self, head: str, vectors: Floats, spans: NDArray[np.int64]) -> Floats:
        return self._head(head)(vectors, spans)

    def _run(self, batch: Sequence[Inputs]) -> Outputs:
        arrays = self._encoder.run(None, padded(batch, self._step)._asdict())
        return dict(zip(self._outputs, arrays, strict=True))


class _Head:
    def __init__(self, graph: bytes) -> None:
        self._session = open_session(graph)
        self._vectors, self._spans = (given.name for given in self._session.get_inputs())

    def __call__(self, vectors: Floats, spans: NDArray[np.int64]) -> Floats:
        feed = {self._vectors: vectors[None], self._spans: spans[None]}
        return self._session.run(None, feed)[0][0]


def graph_of(head: str) -> str:
    """The file of a head that takes spans."""
    return f"{head}.onnx"


def load(folder: Folder) -> NetworkReader:
    return NetworkReader(Sessions(folder), vocabulary_of(folder), folder.settings)


def vocabulary_of(folder: Folder) -> Vocabulary:
    return Vocabulary(Tokenizer.from_buffer(folder.read(TOKENIZER)), folder.read(CONNOTATIONS))


def open_session(graph: bytes | Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    # A sentence is too small to share between cores; each core takes its own.
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False
    options.log_severity_level = 3
    # onnxruntime has no GPU kernels for these int8 operators.
    return onnxruntime.InferenceSession(
        graph,
        options,
        ["CPUExecutionProvider"],
        disabled_optimizers=["SkipLayerNormFusion"],  # Slower than the two steps that it joins.
    )
