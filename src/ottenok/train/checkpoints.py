"""Names for checkpoints, so that a run resumes only from its own."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

FORMAT_VERSION = 1


def checkpoint_in(folder: Path | None, circumstances: Iterable[object]) -> Path | None:
    """The circumstances are the data and the options; each must have a stable `repr`."""
    return folder and folder / f"{name_for(circumstances)}.safetensors"


def name_for(circumstances: Iterable[object]) -> str:
    digest = hashlib.sha256()
    for part in circumstances:
        digest.update(repr(part).encode())
    return f"v{FORMAT_VERSION}-{digest.hexdigest()[:16]}"


def discard(folder: Path) -> None:
    """Delete the checkpoints, and the folder if it holds nothing else."""
    for path in folder.glob(f"v{FORMAT_VERSION}-{'[0-9a-f]' * 16}.*"):
        path.unlink()
    with suppress(OSError):
        folder.rmdir()
