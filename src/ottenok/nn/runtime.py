"""Runs a network with torch: `large` for users, and any network as a teacher."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray

from ottenok.model.inputs import Inputs
from ottenok.model.outputs import Floats, Outputs, in_batches
from ottenok.nn.hardware import device, mixed_precision
from ottenok.nn.network import Network, pad_inputs

_PIECES_IN_A_BATCH = 400


class TorchRuntime:
    def __init__(self, network: Network) -> None:
        self._network = network.to(device()).eval()

    def encode(self, windows: Sequence[Inputs]) -> list[Outputs]:
        return in_batches(self._run, windows, _PIECES_IN_A_BATCH)

    def ask(self, head: str, vectors: Floats, spans: NDArray[np.int64]) -> Floats:
        inputs = (torch.tensor(array, device=device())[None] for array in (vectors, spans))
        with torch.inference_mode():
            return self._network.heads[head](*inputs)[0].cpu().numpy()

    def _run(self, batch: Sequence[Inputs]) -> Outputs:
        with torch.inference_mode(), mixed_precision():
            outputs = self._network(*pad_inputs(batch))
        return {name: output.float().cpu().numpy() for name, output in outputs.items()}
