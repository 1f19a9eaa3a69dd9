"""What the commands that train have in common."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from ottenok.cli.progress import track, warn
from ottenok.errors import OttenokError
from ottenok.papers import ARCHITECTURES, Task, check_choice

if TYPE_CHECKING:
    from ottenok.document import Document
    from ottenok.train.own.job import Job

_PANEL = "Architectures of the papers"
Architecture = Annotated[
    str | None,
    Option("--architecture", "-a", help="Train this instead of adapting.", rich_help_panel=_PANEL),
]
Vectors = Annotated[
    Path | None, Option(help="A navec archive or a word2vec file.", rich_help_panel=_PANEL)
]
Encoder = Annotated[
    str, Option(help="For the BERT variants: a hub name or a folder.", rich_help_panel=_PANEL)
]
FrozenLayers = Annotated[
    int, Option(min=0, help="The encoder's lower layers to leave alone.", rich_help_panel=_PANEL)
]
Lexicon = Annotated[
    Path | None, Option(help="Sentiment words in RuSentiLex's format.", rich_help_panel=_PANEL)
]
Epochs = Annotated[
    int | None, Option(min=1, help="Passes over the data.", show_default="by the model")
]
Seed = Annotated[int, Option(min=0, help="The same seed and data give the same model.")]

_LINES_PER_RUN = 10


class StepProgress:
    """A bar on a terminal. Elsewhere, unless it is quiet, a line for each tenth of a run."""

    def __init__(self, *, is_quiet: bool = False) -> None:
        self._is_quiet = is_quiet
        self._bar: Iterator[int] | None = None

    def __call__(self, done: int, steps: int, loss: float) -> None:
        self._bar = self._bar or track(range(done, steps), "steps", steps, done=done)
        if next(self._bar, None) is None:
            self._bar = None
        is_due = done * _LINES_PER_RUN % steps < _LINES_PER_RUN
        if is_due and not (self._is_quiet or sys.stderr.isatty()):
            warn(f"step {done:,} of {steps:,}, loss {loss:.3f}")


def make_job(
    task: Task,
    start: str,
    architecture: str | None,
    epochs: int | None,
    seed: int,
    distant: Sequence["Document"] = (),
    **options: Any,
) -> "Job":
    """The options are those of `Setup`."""
    from ottenok.papers.setup import Setup
    from ottenok.train.own.job import Job

    learn, progress = None, StepProgress()
    if architecture:
        check_choice("architecture", architecture.lower(), ARCHITECTURES[task])
        from ottenok.papers.training import ArchitectureTraining

        setup = Setup(architecture.lower(), epochs=epochs, seed=seed, **options)
        learn = ArchitectureTraining(setup, distant, progress)
    elif given := [name for name, value in options.items() if value != getattr(Setup, name)]:
        option = "distant" if given[0] == "supervision" else given[0].replace("_", "-")
        raise OttenokError(f"--{option} is for the papers' models; name one with --architecture")
    return Job(task, start, learn, epochs, seed, progress, warn)
