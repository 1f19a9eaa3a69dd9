"""A function mapped over records on Ray Data, lazily and in order."""

import logging
import os
import pickle
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import islice
from typing import Any, TypeVar

from ottenok.compatibility import needing_extra
from ottenok.errors import OttenokError

T = TypeVar("T")
R = TypeVar("R")

# A task is a few seconds of work, and a round is long enough to hide the wait for its last task.
_TASK_BYTES = 64 * 1024
_TASK_ITEMS = 128
_TASKS_PER_CORE = 32
_PRIVATE = {
    "RAY_USAGE_STATS_ENABLED": "0",
    # Despite its name, on every system this keeps the cluster on the loopback interface.
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
}


def ray_map(
    build: Callable[[], Callable[[T], R]], items: Iterable[T], workers: int | None = None
) -> Iterator[R]:
    """Yield `build()(item)` for each item. `build` runs once in each worker, which has one core.

    Items are read here and sent a round at a time, so memory is flat and the workers need no
    access to the input. Ray runs a dead worker's task again: the function must bear repeating.
    """
    with _connected(workers) as ray:
        # The random part keeps a worker from reusing what it built for an earlier call.
        recipe = ray.cloudpickle.dumps((build, os.urandom(8)))
        tasks = ({"recipe": recipe, "items": pickle.dumps(batch)} for batch in _batches(items))
        while True:
            cores = workers or max(1, int(ray.cluster_resources().get("CPU", 0)))
            if not (rows := list(islice(tasks, cores * _TASKS_PER_CORE))):
                return
            dataset = ray.data.from_items(rows, override_num_blocks=len(rows))
            _configure(dataset.context)
            done = dataset.map(_work, compute=ray.data.TaskPoolStrategy(size=workers))
            for batch in done.iter_batches(batch_size=None, batch_format="pyarrow"):
                for results, error in map(pickle.loads, batch["outcome"].to_pylist()):
                    yield from results
                    if error:
                        raise error


def _batches(items: Iterable[object]) -> Iterator[list[bytes]]:
    # As bytes, items pass through Arrow whatever their fields hold.
    batch, size = [], 0
    for item in map(pickle.dumps, items):
        batch.append(item)
        size += len(item)
        if size >= _TASK_BYTES or len(batch) == _TASK_ITEMS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _work(row: dict[str, bytes]) -> dict[str, bytes]:
    results, failure = [], None
    try:
        function = _built(row["recipe"])
        for item in pickle.loads(row["items"]):
            results.append(function(pickle.loads(item)))
    except (OttenokError, OSError) as error:
        # Raised here, it would reach the user wrapped in Ray's traceback.
        failure = error
    return {"outcome": pickle.dumps((results, failure))}


@lru_cache(maxsize=1)
def _built(recipe: bytes) -> Callable[[Any], Any]:
    build, _ = pickle.loads(recipe)
    return build()


def _configure(context: Any) -> None:
    context.execution_options.preserve_order = True
    context.enable_progress_bars = context.print_on_execution_start = False


@contextmanager
def _connected(workers: int | None) -> Iterator[Any]:
    """The `ray` module, joined to the caller's cluster, to RAY_ADDRESS, or to a new local one."""
    address = os.environ.get("RAY_ADDRESS") or "local"
    if address == "local":
        os.environ.update(_PRIVATE)
    with needing_extra("ray", "--engine ray"):
        import ray
        import ray.data
    if ray.is_initialized():
        yield ray
        return
    logging.getLogger("ray.data").setLevel(logging.ERROR)
    quiet: dict[str, Any] = {"logging_level": logging.ERROR, "log_to_driver": False}
    try:
        if address == "local":
            from unittest.mock import patch

            # Even with the dashboard and statistics off, this server asks cloud providers'
            # metadata addresses where it is running. Ray has no option to leave it out.
            with patch("ray._private.node.Node.start_api_server"):
                ray.init("local", num_cpus=workers, include_dashboard=False, **quiet)
        else:
            ray.init(address, **quiet)
        yield ray
    except ray.exceptions.RayError as error:
        raise OttenokError(f"the Ray cluster failed: {error}") from error
    finally:
        ray.shutdown()
