"""Runs an exported network with onnxruntime."""

from collections.abc import Sequence
from functools import cache

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from ottenok.model.folder import Folder
from ottenok.model.inputs import CONNOTATIONS, Inputs, Vocabulary
from ottenok.model.outputs import Floats, Outputs
from ottenok.model.reader import NetworkReader

RUNTIME = "onnx"
ENCODER, TOKENIZER = "encoder.onnx", "tokenizer.json"


class Sessions:
    """One window a call: int8 scales a batch as a whole, so neighbours would change a result."""

    def __init__(self, folder: Folder) -> None:
        self._encoder = open_session(folder.read(ENCODER))
        self._outputs = [output.name for output in self._encoder.get_outputs()]
        graphs = {h: folder.read(graph_of(h)) for h in folder.heads if h not in self._outputs}
        self._head = cache(lambda head: _Head(graphs[head]))

    def encode(self, windows: Sequence[Inputs]) -> list[Outputs]:
        feeds = ({name: array[None] for name, array in w._asdict().items()} for w in windows)
        answers = (self._encoder.run(None, feed) for feed in feeds)
        return [
            {name: a[0] for name, a in zip(self._outputs, arrays, strict=True)}
            for arrays in answers
        ]

    def ask(self, head: str, vectors: Floats, spans: NDArray[np.int64]) -> Floats:
        return self._head(head)(vectors, spans)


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


def open_session(graph: bytes) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    # A sentence is too small to share between cores; each core takes its own.
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False
    options.log_severity_level = 3
    # onnxruntime has no GPU kernels for these int8 operators.
    return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
