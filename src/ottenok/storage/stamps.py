"""Telling whether a file is still the one that an earlier run read."""

import os
from pathlib import Path

from ottenok.storage.atomic import is_stream
from ottenok.storage.paths import STDIN


def is_regular(file: Path) -> bool:
    return file != STDIN and not is_stream(file)


def stamp(file: Path) -> str:
    """Changes when the file does. A pipe is never the same twice."""
    if not is_regular(file):
        return os.urandom(8).hex()
    status = file.stat()
    return f"{status.st_size} {status.st_mtime_ns}"
