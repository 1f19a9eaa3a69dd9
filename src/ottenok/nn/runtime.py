"""Runs a network with torch: `large` for users, and any network as a teacher."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray

from ottenok.model.inputs import Inputs
from ottenok.model.outputs import Encoding, Floats
from ottenok.nn.hardware import device, mixed_precision
from ottenok.nn.network import Network
from ottenok.train.mixture import pad_inputs


class TorchRuntime:
    def __init__(self, network: Network) -> None:
        self._network = network.to(device()).eval().requires_grad_(False)

    def encode(self, inputs: Inputs) -> Encoding:
        with torch.inference_mode(), mixed_precision():
            tensors = _tensor(inputs.ids), _tensor(inputs.owners), _tensor(inputs.features)
            return Encoding(*map(_array, self._network(*tensors)))

    def encode_many(self, batch: Sequence[Inputs]) -> list[Encoding]:
        with torch.inference_mode(), mixed_precision():
            outputs = self._network(*(t.to(device()) for t in pad_inputs(batch)), padded=True)
        vectors, tags, sentiment = (output.float().cpu().numpy() for output in outputs)
        lengths = enumerate(len(inputs.features) for inputs in batch)
        return [Encoding(vectors[row, :n], tags[row, :n], sentiment[row]) for row, n in lengths]

    def relate(self, vectors: Floats, mentions: NDArray[np.int64]) -> Floats:
        with torch.inference_mode():
            return _array(self._network.pairs(_tensor(vectors), _tensor(mentions)))


def _tensor(array: np.ndarray) -> torch.Tensor:
    return torch.tensor(array, device=device())[None]


def _array(tensor: torch.Tensor) -> Floats:
    return tensor[0].float().cpu().numpy()
