"""Runs an exported network with onnxruntime."""

from functools import cached_property

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from ottenok.model.folder import Folder
from ottenok.model.inputs import CONNOTATIONS, Inputs, Vocabulary
from ottenok.model.outputs import Encoding, Floats
from ottenok.model.reader import NetworkReader

ENCODER, PAIRS, TOKENIZER = "encoder.onnx", "pairs.onnx", "tokenizer.json"


class Sessions:
    """One window a call: int8 scales a batch as a whole, so neighbours would change a result."""

    def __init__(self, folder: Folder) -> None:
        self._encoder = open_session(folder.read(ENCODER))
        self._pairs_graph = folder.read(PAIRS)

    @cached_property
    def _pairs(self) -> onnxruntime.InferenceSession:
        return open_session(self._pairs_graph)

    def encode(self, inputs: Inputs) -> Encoding:
        feed = {name: array[None] for name, array in inputs._asdict().items()}
        return Encoding(*(output[0] for output in self._encoder.run(None, feed)))

    def relate(self, vectors: Floats, mentions: NDArray[np.int64]) -> Floats:
        return self._pairs.run(None, {"vectors": vectors[None], "mentions": mentions[None]})[0][0]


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
    available = onnxruntime.get_available_providers()
    providers = [p for p in ("CUDAExecutionProvider", "CPUExecutionProvider") if p in available]
    return onnxruntime.InferenceSession(graph, options, providers)
