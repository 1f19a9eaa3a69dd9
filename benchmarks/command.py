"""One run of the command, with its time and peak memory."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Run:
    status: int
    seconds: float
    megabytes: float
    errors: str


def run_ottenok(*arguments: str | Path, timeout: float = 3600) -> Run:
    return run_python("-m", "ottenok", *arguments, timeout=timeout)


def run_python(*arguments: str | Path, timeout: float = 3600) -> Run:
    """A child's peak is never below its parent's size, so callers should hold little."""
    with tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        command = [sys.executable, *arguments]
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=errors)
        timer = threading.Timer(timeout, process.kill)
        timer.daemon = True
        timer.start()
        _, status, usage = os.wait4(process.pid, 0)
        timer.cancel()
        process.returncode = os.waitstatus_to_exitcode(status)
        seconds = time.perf_counter() - start
        errors.seek(0)
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        return Run(process.returncode, seconds, megabytes, errors.read().decode(errors="replace"))
