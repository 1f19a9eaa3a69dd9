"""Work spread over threads. The model runs outside the interpreter's lock."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import count
from queue import Empty, Queue
from threading import Thread
from time import monotonic
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_AHEAD_PER_WORKER = 4
_SLOW_INPUT_SECONDS = 0.05
_MOST_WAITING = 64


def cores() -> int:
    """Those that this process may use, within a container's quota."""
    from loky import cpu_count

    return cpu_count()


def ordered_map(
    function: Callable[[Item], Result], items: Iterable[Item], workers: int | None = None
) -> Iterator[Result]:
    """Like `map`, and as lazy but for a few items read ahead."""
    workers = workers or cores()
    if workers == 1:
        yield from map(function, items)
        return
    pool = ThreadPoolExecutor(workers)
    pending: deque[Future[Result]] = deque()
    try:
        for future in _submitted(pool, function, items):
            pending.append(future)
            while pending and (pending[0].done() or len(pending) >= _AHEAD_PER_WORKER * workers):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _submitted(
    pool: ThreadPoolExecutor, function: Callable[[Item], Result], items: Iterable[Item]
) -> Iterator[Future[Result]]:
    try:
        for item in items:
            yield pool.submit(function, item)
    except Exception as error:  # It waits its turn, so that the results before it are not lost.
        failed: Future[Result] = Future()
        failed.set_exception(error)
        yield failed


def batches(
    items: Iterable[Item], size_of: Callable[[Item], int], most: int
) -> Iterator[list[Item]]:
    """The items in lists, which start small and end where the input is slow."""
    batch: list[Item] = []
    size, limit, asked_at = 0, 1, monotonic()
    try:
        for item in items:
            batch.append(item)
            size += size_of(item)
            if size >= limit or monotonic() - asked_at > _SLOW_INPUT_SECONDS:
                yield batch
                batch, size, limit = [], 0, min(most, limit + size)
            asked_at = monotonic()
    except Exception:
        if batch:  # The items before a bad one are not lost.
            yield batch
        raise
    if batch:
        yield batch


def bursts(items: Iterable[Item]) -> Iterator[Iterator[Item]]:
    """The items in runs that end wherever the input pauses. Use each up before the next.

    Whoever reads ahead within one run is never left waiting, with results in hand, for an input
    that is itself waiting for them.
    """
    arrived: Queue[tuple[Any, BaseException | None]] = Queue(_MOST_WAITING)
    ended: list[BaseException] = []

    def receive() -> None:
        try:
            for item in items:
                arrived.put((item, None))
            arrived.put((None, StopIteration()))
        except BaseException as error:
            arrived.put((None, error))

    def burst() -> Iterator[Item]:
        for number in count():
            # A lone question is answered at once. A stream may fall behind for a moment.
            patience = None if not number else _SLOW_INPUT_SECONDS * (number > 1)
            try:
                item, end = arrived.get(timeout=patience)
            except Empty:
                return
            if end:
                ended.append(end)
                return
            yield item

    Thread(target=receive, daemon=True).start()
    while not ended:
        yield burst()
    if not isinstance(ended[0], StopIteration):
        raise ended[0]
