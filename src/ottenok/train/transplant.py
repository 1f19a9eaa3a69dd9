"""Starts a new encoder under a trained model's heads, which would take long to learn afresh."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional

from ottenok.model.reading import Words
from ottenok.nn.hardware import device
from ottenok.nn.network import Model
from ottenok.nn.runtime import TorchRuntime

_DAMPING = 1e-2


def transplant_heads(donor: Model, model: Model, sentences: Sequence[Words]) -> None:
    """`narrow` is fitted by least squares to give the heads the vectors that they are used to."""
    above = {
        name: weights
        for name, weights in donor.network.state_dict().items()
        if not name.startswith(("encoder.", "narrow."))
    }
    model.network.load_state_dict(above, strict=False)
    with torch.no_grad():
        wanted = donor.network.narrow(_word_vectors(donor, sentences)).double()
        given = functional.pad(_word_vectors(model, sentences), (0, 1), value=1).double()
        products = given.T @ given
        products.diagonal().add_(_DAMPING * products.diagonal().median())
        fitted = torch.linalg.solve(products, given.T @ wanted).T
        model.network.narrow.weight.copy_(fitted[:, :-1])
        model.network.narrow.bias.copy_(fitted[:, -1])


def _word_vectors(model: Model, sentences: Sequence[Words]) -> Tensor:
    found: list[Tensor] = []
    runtime = TorchRuntime(model.network)
    with model.network.encoder.register_forward_hook(lambda _, __, out: found.append(out[0])):
        for words in sentences:
            runtime.encode([model.vocabulary.encode(words)])
    return torch.cat(found).to(device(), torch.float32)
