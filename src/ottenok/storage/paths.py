"""What a path may be."""

import os
from pathlib import Path

from ottenok.errors import OttenokError

StrPath = str | os.PathLike[str]

STDIN = Path("-")


def checked_path(what: str, given: object) -> StrPath:
    if not isinstance(given, str | os.PathLike):
        raise OttenokError(f"{what} must be given by its path, not as {type(given).__name__}")
    return given
