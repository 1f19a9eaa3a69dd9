"""Work spread over threads, and then over processes once the threads hold each other up.

The processes are fresh interpreters that talk over pipes. Unlike multiprocessing's, they never
import the user's script, and they end with the program however it dies.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Lock, Thread
from time import monotonic, thread_time
from typing import Any, Generic, TypeVar

from ottenok.parallel import ordered_map

Item = TypeVar("Item")
Result = TypeVar("Result")

_TRIAL_SECONDS = 2.0
"""Each thread works this long before the choice: a process takes about a second to pay off."""
_MOST_WAITING = 0.15
"""The share of their time that threads may spend waiting for the interpreter's lock."""
_BROKEN = (OSError, EOFError, ValueError, pickle.UnpicklingError)


def spread_map(
    function: Callable[[Item], Result], items: Iterable[Item], workers: int
) -> Iterator[Result]:
    """Like `ordered_map`. The function, the items and the results must bear pickling.

    Whatever a process fails to do is done again here, so a killed one loses nothing.
    """
    crew = _Crew(function, workers)
    try:
        yield from ordered_map(crew, items, workers)
    finally:
        crew.dismiss()


class _Crew(Generic[Item, Result]):
    """Each calling thread hands its item to an idle process, or else does the work itself."""

    def __init__(self, function: Callable[[Item], Result], workers: int) -> None:
        self._function, self._workers = function, workers
        self._idle: SimpleQueue[_Process] = SimpleQueue()
        self._started: list[_Process] = []
        self._lock = Lock()
        self._seconds = self._busy_seconds = 0.0
        # A frozen program's executable is the program itself.
        self._may_start = workers > 1 and bool(sys.executable) and not hasattr(sys, "frozen")

    def __call__(self, item: Item) -> Result:
        with suppress(Empty, *_BROKEN):
            process = self._idle.get_nowait()
            result = process.ask(item)
            self._idle.put(process)
            return result
        began, busy_before = monotonic(), thread_time()
        result = self._function(item)
        self._note(monotonic() - began, thread_time() - busy_before)
        return result

    def dismiss(self) -> None:
        with self._lock:
            self._may_start = False
        for process in self._started:
            process.stop()

    def _note(self, seconds: float, busy_seconds: float) -> None:
        with self._lock:
            self._seconds += seconds
            self._busy_seconds += busy_seconds
            is_long = self._seconds > _TRIAL_SECONDS * self._workers
            is_held_up = self._busy_seconds < (1 - _MOST_WAITING) * self._seconds
            if self._may_start and is_long and is_held_up:
                self._may_start = False
                with suppress(OSError):  # The system allows no more.
                    for _ in range(self._workers - 1):
                        self._started.append(process := _Process())
                        Thread(target=self._brief, args=[process], daemon=True).start()

    def _brief(self, process: "_Process") -> None:
        with suppress(*_BROKEN):
            process.ask(self._function)
            self._idle.put(process)


class _Process:
    def __init__(self) -> None:
        self._child: Any = subprocess.Popen(
            [sys.executable, "-P", "-c", f"import {__name__} as module; module.serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # An error comes again when the work is redone.
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )

    def ask(self, message: object) -> Any:
        self._child.stdin.write(pickle.dumps(message))
        self._child.stdin.flush()
        return pickle.load(self._child.stdout)

    def stop(self) -> None:
        with suppress(OSError), self._child:
            self._child.kill()


def serve() -> None:
    """A process's life: it takes the function, and then answers each item."""
    questions, answers, sys.stdout = sys.stdin.buffer, sys.stdout.buffer, sys.stderr
    function, answer = pickle.load(questions), None
    while True:
        answers.write(pickle.dumps(answer))
        answers.flush()
        answer = function(pickle.load(questions))
