"""Writing that leaves an earlier output whole until the new one is."""

import hashlib
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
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
    # The name is the same each time, so what a killed run left is cleared by the next one.
    temporary = _hidden_beside(target, f".tmp{Path(path).suffix}")
    with locked(target, ".tmp.lock"):
        temporary.unlink(missing_ok=True)
        try:
            make_draft(temporary, target)
            yield temporary
            replace(temporary, target)
        finally:
            temporary.unlink(missing_ok=True)


@contextmanager
def locked(target: Path, suffix: str, *, wait: bool = True) -> Iterator[None]:
    """Keep other writers of `target` out. The lock ends with its process, however that ends."""
    from filelock import FileLock, Timeout

    path = _hidden_beside(target, suffix)
    try:
        held = FileLock(path, blocking=wait).acquire()
    except Timeout as error:
        raise OttenokError(f"another run is writing {target}") from error
    except OSError as error:
        raise OttenokError(f"cannot write {target}: {error.strerror}") from error
    with held:
        try:
            yield
        finally:
            with suppress(OSError):  # On Windows it is filelock that removes the file.
                path.unlink()


def make_draft(draft: Path, target: Path) -> None:
    """Until it replaces a file and takes that file's permissions, a draft is its owner's alone."""
    if target.exists():
        draft.touch(0o600)
        with suppress(PermissionError):  # A memory stick has no permissions.
            draft.chmod(0o600)


def _hidden_beside(target: Path, suffix: str) -> Path:
    """The target's own name may be as long as a name can be."""
    digest = hashlib.sha256(os.fsencode(os.path.normcase(target.name))).hexdigest()
    return target.with_name(f".{digest[:12]}{suffix}")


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
