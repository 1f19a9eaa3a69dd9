"""What a command tells the user on standard error while it works."""

import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from time import monotonic
from typing import TYPE_CHECKING, TypeVar

from ottenok.document import Document
from ottenok.errors import OttenokError

if TYPE_CHECKING:
    from rich.progress import Progress

T = TypeVar("T")

_QUIET_SECONDS = 1.0
_REDRAW_SECONDS = 0.2
_COUNTING_SECONDS = 0.02
_MAX_SHOWN = 100
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def inert(text: str) -> str:
    """The text without the characters that steer a terminal."""
    return _UNSAFE.sub("\ufffd", text)


def warn(message: object) -> None:
    print(f"ottenok: {inert(str(message))}", file=sys.stderr)


class Problems:
    """An `on_error` for the readers: it reports what is broken and lets the run go on."""

    def __init__(self) -> None:
        self.count = 0

    def __call__(self, error: OttenokError) -> None:
        self.count += 1
        if self.count <= _MAX_SHOWN or not sys.stderr.isatty():
            warn(error)

    def raise_if_any(self) -> None:
        if self.count:
            what = "record or file was" if self.count == 1 else "records or files were"
            raise OttenokError(f"{self.count:,} broken {what} left out")


class Unread:
    """Counts the texts that were left unread, to say so at the end of a run."""

    def __init__(self) -> None:
        self._unread = self._total = 0

    def count(self, documents: Iterable[Document]) -> Iterator[Document]:
        for document in documents:
            self._total += 1
            self._unread += document.language != "ru"
            yield document

    def warn_if_any(self) -> None:
        if self._unread:
            warn(f"texts left unread, as not in Russian: {self._unread:,} of {self._total:,}")


def track(
    items: Iterable[T],
    unit: str = "documents",
    total: int | Iterable[object] | None = None,
    *,
    done: int = 0,
) -> Iterator[T]:
    """Yield the items, with a progress bar if the work is long and standard error is a terminal.

    `total` may be a second pass over the input. It is counted a little at a time, so that the
    work starts at once.
    """
    if not sys.stderr.isatty():
        yield from items
        return
    uncounted = iter(total) if isinstance(total, Iterable) else None
    known, counted = total if isinstance(total, int) else None, 0
    due, bar = monotonic() + _QUIET_SECONDS, None
    with ExitStack() as stack:
        for count, item in enumerate(items, done + 1):
            yield item
            if (now := monotonic()) < due:
                continue
            while uncounted and known is None and monotonic() < now + _COUNTING_SECONDS:
                if next(uncounted, None) is None:
                    known = counted
                counted += 1
            if bar is None:
                bar = stack.enter_context(_make_bar())
                task = bar.add_task(unit, total=known, completed=count)
            bar.update(task, completed=count, total=known, refresh=True)
            due = monotonic() + _REDRAW_SECONDS


def _make_bar() -> "Progress":
    from rich import progress
    from rich.console import Console

    return progress.Progress(
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TextColumn("{task.description}", markup=False),
        progress.TimeElapsedColumn(),
        progress.TimeRemainingColumn(),
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
    )
