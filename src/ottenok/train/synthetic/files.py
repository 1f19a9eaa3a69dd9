"""The files under `grammar/`: `# heading` lines, each followed by its entries."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Literal
from zlib import crc32

Split = Literal["train", "test"]

_FOLDER = files("ottenok.train.synthetic") / "grammar"
_HELD_OUT_ONE_IN = 10


def entries(name: str) -> Iterator[tuple[str, str]]:
    """Heading and line, for a file or for every file of a folder."""
    path = _FOLDER / name
    for file in sorted(path.iterdir(), key=lambda file: file.name) if path.is_dir() else [path]:
        heading = ""
        for line in file.read_text(encoding="utf-8").splitlines():
            if line.startswith("# "):
                heading = line[2:]
            elif line and not line.startswith("//"):
                yield heading, line


@cache
def lists(name: str) -> dict[str, list[str]]:
    """A file whose lines hold several entries, separated by semicolons."""
    found: dict[str, list[str]] = {}
    for heading, line in entries(name):
        found.setdefault(heading, []).extend(line.split("; "))
    return found


def split_of(key: str) -> Split:
    return "train" if crc32(key.encode()) % _HELD_OUT_ONE_IN else "test"
