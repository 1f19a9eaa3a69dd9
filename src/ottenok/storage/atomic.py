"""Writing that leaves an earlier output whole until the new one is."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ottenok.errors import OttenokError
from ottenok.storage.paths import STDIN, StrPath


@contextmanager
def atomic(path: StrPath) -> Iterator[Path]:
    """A temporary path to write to, which replaces `path` if the block ends without an error."""
    if is_stream(path):
        yield Path(path)
        return
    target = prepare(path)
    temporary = target.with_name(f".{os.urandom(6).hex()}.tmp{Path(path).suffix}")
    try:
        yield temporary
        replace(temporary, target)
    finally:
        temporary.unlink(missing_ok=True)


def is_stream(path: StrPath) -> bool:
    """Whether it is a device or a pipe, such as /dev/stdout, which is written in place."""
    path = Path(path)
    return path.parent in (Path("/dev"), Path("/dev/fd")) or path.is_fifo() or path.is_char_device()


def prepare(path: StrPath) -> Path:
    """The file that `path` stands for, with its folder made."""
    target = Path(os.path.realpath(path))
    if Path(path) == STDIN:
        raise OttenokError("this output cannot go to standard output; name a file to write")
    if target.is_dir():
        raise OttenokError(f"{path} is a folder; name a file to write")
    target.parent.mkdir(parents=True, exist_ok=True)
    return target


def replace(finished: Path, target: Path) -> None:
    with finished.open("rb+") as file:
        os.fsync(file.fileno())
    if target.exists():
        shutil.copymode(target, finished)
    finished.replace(target)
