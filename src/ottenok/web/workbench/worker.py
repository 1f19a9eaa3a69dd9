"""The thread that analyzes a workspace's waiting texts."""

import logging
import threading
from time import monotonic

from ottenok.analyzer import Analyzer
from ottenok.web.workbench.bench import Bench

_AT_ONCE = 128
_SAVE_SECONDS = 0.5


class Worker:
    def __init__(self, bench: Bench, analyzer: Analyzer) -> None:
        self._bench = bench
        self.analyzer = analyzer
        self._woken, self._stopping = threading.Event(), False
        self._thread = threading.Thread(target=self._run, daemon=True)
        self.failure: str | None = None
        """Why the work has stopped. It is tried again when the uploads change."""

    def start(self) -> None:
        self._thread.start()

    def wake(self) -> None:
        self.failure = None
        self._woken.set()

    def stop(self) -> None:
        self._stopping = True
        self.wake()
        self._thread.join(timeout=5)

    def _run(self) -> None:
        while not self._stopping:
            self._woken.clear()
            try:
                if self._work():
                    continue
            except Exception as error:
                logging.getLogger(__name__).exception("cannot analyze an upload")
                self.failure = str(error) or type(error).__name__
            if not self._stopping:
                self._woken.wait()

    def _work(self) -> bool:
        waiting = dict(self._bench.waiting(_AT_ONCE))
        finished, due = [], monotonic() + _SAVE_SECONDS
        try:
            for result in zip(waiting, self.analyzer.map(waiting.values()), strict=True):
                finished.append(result)
                if self._woken.is_set():
                    break
                if monotonic() > due:
                    self._bench.finish(finished)
                    finished, due = [], monotonic() + _SAVE_SECONDS
        finally:
            self._bench.finish(finished)
        return bool(waiting)
