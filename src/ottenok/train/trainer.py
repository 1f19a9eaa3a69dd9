"""The one training loop."""

import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import TypeVar

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from ottenok.nn.blocks import trained_parameters
from ottenok.nn.hardware import device, mixed_precision
from ottenok.storage.atomic import atomic

Batch = TypeVar("Batch")
Progress = Callable[[int, int, float], None]
"""Called after each step with the steps done, the steps in all, and the step's loss."""

_SECONDS_BETWEEN_CHECKPOINTS = 120


@dataclass(frozen=True)
class Schedule:
    """The rate warms up, holds, then falls to zero, so a run can be lengthened while it holds."""

    steps: int
    rate: float
    rates_by_prefix: Mapping[str, float] = field(default_factory=dict)
    """Other rates, for the parameters whose names begin so. The first match counts."""
    warm_up: int = 100
    cool_down: float = 0.4
    weight_decay: float = 0.01

    def factor(self, step: int) -> float:
        left = (self.steps - step) / (self.cool_down * self.steps)
        return min(1.0, (step + 1) / self.warm_up, left)

    def rate_of(self, name: str) -> float:
        rates = (rate for prefix, rate in self.rates_by_prefix.items() if name.startswith(prefix))
        return next(rates, self.rate)


def fit(
    model: nn.Module,
    batches: Callable[[int], Iterable[Batch]],
    loss_of: Callable[[Batch], Tensor],
    schedule: Schedule,
    checkpoint: Path | None = None,
    progress: Progress | None = None,
) -> None:
    """Train in place. `batches(step)` gives the batches from that step on, the same each time."""
    model.to(device()).train()
    parameters = trained_parameters(model)
    rates = [schedule.rate_of(name) for name in parameters]
    optimiser = torch.optim.AdamW(
        [{"params": [value]} for value in parameters.values()],
        betas=(0.9, 0.98),
        weight_decay=schedule.weight_decay,
        fused=True,
    )
    done = _restore(checkpoint, model, optimiser) if checkpoint and checkpoint.exists() else 0
    saved_at = time.monotonic()
    for batch in islice(batches(done), max(0, schedule.steps - done)):
        for group, rate in zip(optimiser.param_groups, rates, strict=True):
            group["lr"] = rate * schedule.factor(done)
        with mixed_precision():
            loss = loss_of(batch)
        loss.backward()
        nn.utils.clip_grad_norm_(parameters.values(), 1.0, foreach=True)
        optimiser.step()
        optimiser.zero_grad()
        done += 1
        if progress:
            progress(done, schedule.steps, loss.item())
        is_due = time.monotonic() - saved_at > _SECONDS_BETWEEN_CHECKPOINTS
        if checkpoint and (is_due or done == schedule.steps):
            _save(checkpoint, model, optimiser, done)
            saved_at = time.monotonic()
    model.eval()


def _save(path: Path, model: nn.Module, optimiser: torch.optim.Optimizer, done: int) -> None:
    tensors = {name: value.data for name, value in trained_parameters(model).items()}
    for index, state in optimiser.state_dict()["state"].items():
        tensors |= {f"optimiser/{index}/{key}": value for key, value in state.items()}
    with atomic(path) as draft:
        save_file(tensors | {"done": torch.tensor(done), "random": torch.get_rng_state()}, draft)


def _restore(path: Path, model: nn.Module, optimiser: torch.optim.Optimizer) -> int:
    tensors = load_file(path)
    model.load_state_dict({name: tensors[name] for name in trained_parameters(model)}, strict=False)
    saved = optimiser.state_dict()
    for name, value in tensors.items():
        if name.startswith("optimiser/"):
            _, index, key = name.split("/")
            saved["state"].setdefault(int(index), {})[key] = value.clone()
    optimiser.load_state_dict(saved)
    torch.set_rng_state(tensors["random"])
    return int(tensors["done"])
