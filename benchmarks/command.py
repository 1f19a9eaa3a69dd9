"""One run of the command, with its time and peak memory."""

import os
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from subprocess import DEVNULL, PIPE

import psutil


@dataclass(frozen=True)
class Run:
    status: int
    seconds: float
    megabytes: float
    errors: str


def run_ottenok(*arguments: str | Path, timeout: float = 3600, source: Path | None = None) -> Run:
    """`source` is a checkout of another release, to run instead of the installed one."""
    return run_python("-m", "ottenok", *arguments, timeout=timeout, source=source)


def run_python(*arguments: str | Path, timeout: float = 3600, source: Path | None = None) -> Run:
    """Memory is the peak of the process and its workers together, sampled 20 times a second."""
    peak, has_ended = 0, threading.Event()

    def watch() -> None:
        nonlocal peak
        while not has_ended.wait(0.05):
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
                if time.perf_counter() - start > timeout:
                    process.kill()

    variables = os.environ | ({"PYTHONPATH": str(source / "src")} if source else {})
    start = time.perf_counter()
    process = psutil.Popen([sys.executable, *arguments], stdout=DEVNULL, stderr=PIPE, env=variables)
    threading.Thread(target=watch, daemon=True).start()
    errors = process.communicate()[1].decode(errors="replace")
    has_ended.set()
    return Run(process.returncode, time.perf_counter() - start, peak / 2**20, errors)


def checked(run: Run) -> Run:
    if run.status:
        sys.exit(f"status {run.status}: {run.errors}")
    return run
