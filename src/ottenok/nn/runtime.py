"""Runs a network with torch: `large` for users, and any network as a teacher."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray

from ottenok.model.inputs import Inputs
from ottenok.model.outputs import Floats, Outputs, unbatch
from ottenok.nn.hardware import device, mixed_precision
from ottenok.nn.network import Network, pad_inputs

_BATCH = 12


class TorchRuntime:
    def __init__(self, network: Network) -> None:
        self._network = network.to(device()).eval()

    def encode(self, windows: Sequence[Inputs]) -> list[Outputs]:
        """Windows of like length go together, as padding costs as much as text."""
        order = sorted(range(len(windows)), key=lambda index: len(windows[index].ids))
        found: dict[int, Outputs] = {}
        for start in range(0, len(order), _BATCH):
            batch = [windows[index] for index in order[start : start + _BATCH]]
            with torch.inference_mode(), mixed_precision():
                outputs = self._network(*pad_inputs(batch), padded=True)
            arrays = {name: output.float().cpu().numpy() for name, output in outputs.items()}
            found.update(zip(order[start:], unbatch(arrays, batch), strict=False))
        return [found[index] for index in range(len(windows))]

    def ask(self, head: str, vectors: Floats, spans: NDArray[np.int64]) -> Floats:
        inputs = (torch.tensor(array, device=device())[None] for array in (vectors, spans))
        with torch.inference_mode():
            return self._network.heads[head](*inputs)[0].cpu().numpy()
