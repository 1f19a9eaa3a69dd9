"""Writing that harms neither an input nor an earlier output."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from ottenok.errors import OttenokError
from ottenok.formats.sources import STDIN, StrPath, list_files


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


def refuse_overwrite(output: StrPath, inputs: Iterable[StrPath | None]) -> None:
    """Raise if `output` is one of the inputs under any name, or is read as part of a folder."""
    if not Path(output).is_file():
        return
    written = Path(output).stat()
    for path in list_files(path for path in inputs if path is not None):
        if os.path.samestat(written, os.fstat(0) if path == STDIN else path.stat()):
            raise OttenokError(
                f"the output {output} is also an input ({path}); write to another place"
            )
