"""Reading the news into a store, going on from where an earlier run stopped."""

import hashlib
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from time import monotonic
from typing import Any

from ottenok.annotate.headlines import Headline
from ottenok.annotate.store import Progress, Store
from ottenok.errors import OttenokError
from ottenok.formats import read_records
from ottenok.formats.sources import OnError
from ottenok.record import Record
from ottenok.storage.stamps import stamp

# Maps records to their headlines, lazily and in order.
ReadTitles = Callable[[Iterable[Record]], Iterable[Headline]]

_BATCH_ARTICLES, _BATCH_SECONDS = 1000, 1.0


def scan(
    store: Store,
    files: Sequence[Path],
    read_titles: ReadTitles,
    settings: Any,
    reading: Mapping[str, Any],
    on_error: OnError,
) -> None:
    """Read what the store lacks. A file begins anew if it or the `settings` have changed.

    `reading` holds options of `read_records`, which count as settings.
    """
    by_path = {address(file): file for file in files}
    digest = hashlib.sha256(ascii([settings, reading]).encode()).hexdigest()
    progress = store.use_sources([(at, f"{stamp(file)} {digest}") for at, file in by_path.items()])
    places: deque[tuple[int, int]] = deque()
    read_through: list[int] = []

    def records() -> Iterator[Record]:
        for file, state in zip(by_path.values(), progress, strict=True):
            if not state.finished:
                yield from unread(file, state)

    def unread(file: Path, state: Progress) -> Iterator[Record]:
        is_sound = True

        def report(error: OttenokError) -> None:
            nonlocal is_sound
            is_sound = False
            on_error(error)

        everything = enumerate(read_records(file, on_error=report, **reading))
        for index, record in islice(everything, state.articles, None):
            places.append((state.source, index))
            yield record
        if is_sound:  # A broken file stays open, so that each run names its faults.
            read_through.append(state.source)

    batch: list[tuple[int, int, Headline]] = []

    def flush() -> None:
        rows, batch[:] = list(batch), []
        waiting = {source for source, _ in places}
        with store.transaction():
            for row in rows:
                store.add(*row)
            for source in [source for source in read_through if source not in waiting]:
                store.finish(source)
                read_through.remove(source)

    due = monotonic() + _BATCH_SECONDS
    for headline in _until_failure(read_titles(records()), flush):
        batch.append((*places.popleft(), headline))
        if len(batch) >= _BATCH_ARTICLES or monotonic() > due:
            flush()
            due = monotonic() + _BATCH_SECONDS


def _until_failure(headlines: Iterable[Headline], flush: Callable[[], None]) -> Iterator[Headline]:
    """Flush at the end and when reading fails, but not after a flush has failed."""
    try:
        yield from headlines
    except (Exception, KeyboardInterrupt):
        flush()
        raise
    flush()


def address(file: Path) -> str:
    """A file's name in the store, which takes valid Unicode only."""
    return ascii(os.path.realpath(file))
