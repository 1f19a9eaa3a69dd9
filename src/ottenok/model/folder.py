"""The model folder: a manifest with checksums, the files that it lists, and a card."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, Self

from ottenok.compatibility import check_version
from ottenok.errors import OttenokError

FORMAT_VERSION = 1
MANIFEST = "model.json"
CARD = "README.md"
SHIPPED = Path(__file__).resolve().parent / "shipped"
_FORMAT = "ottenok-model"


@dataclass(frozen=True)
class Folder:
    path: Path
    runtime: str
    settings: Mapping[str, Any]
    checksums: Mapping[str, str]

    @classmethod
    def open(cls, model: str | PathLike[str]) -> Self:
        """A shipped model by its name, or any model by its path."""
        names = sorted(path.parent.name for path in SHIPPED.glob(f"*/{MANIFEST}"))
        path = SHIPPED / model if model in names else Path(model)
        if not path.is_dir():
            raise OttenokError(f"there is no model {model}; name a folder, or {' or '.join(names)}")
        try:
            manifest = json.loads((path / MANIFEST).read_bytes())
            if manifest["format"] != _FORMAT:
                raise ValueError("another format")
            check_version(f"the model {path}", manifest["version"], FORMAT_VERSION)
            return cls(
                path, str(manifest["runtime"]), dict(manifest["settings"]), dict(manifest["files"])
            )
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise OttenokError(
                f"{path} is not an Ottenok model folder, or its {MANIFEST} is damaged; "
                "make one with `ottenok train`"
            ) from error

    @property
    def address(self) -> str:
        """What opens this model from any working folder."""
        return self.path.name if self.path.parent == SHIPPED else str(self.path.resolve())

    @property
    def identity(self) -> list[Any]:
        """Changes when the model's answers may."""
        return [self.checksums, self.settings]

    def read(self, name: str) -> bytes:
        """Libraries get bytes, as some cannot open a path with Cyrillic letters on Windows."""
        path = self.path / name
        content = path.read_bytes() if path.is_file() else None
        if content is None or _checksum(content) != self.checksums.get(name):
            fault = "is missing" if content is None else "is truncated or changed (wrong checksum)"
            raise OttenokError(f"the model file {path} {fault}; copy or install the model again")
        return content


def check_target(path: Path) -> None:
    """Raise unless a model may be saved there: in a new or empty folder, or over another model."""
    if (
        path.exists()
        and not (path / MANIFEST).is_file()
        and (path.is_file() or any(path.iterdir()))
    ):
        raise OttenokError(f"{path} exists and is not a model folder; name a new folder")


def save(
    path: Path, runtime: str, files: Mapping[str, bytes], settings: Mapping[str, Any], card: str
) -> None:
    """An earlier model in the folder stays whole until every new file is written."""
    check_target(path)
    manifest = {
        "format": _FORMAT,
        "version": FORMAT_VERSION,
        "runtime": runtime,
        "files": {name: _checksum(content) for name, content in files.items()},
        "settings": settings,
    }
    texts = {CARD: card, MANIFEST: json.dumps(manifest, indent=1, ensure_ascii=False) + "\n"}
    contents = {**files, **{name: text.encode() for name, text in texts.items()}}
    path.mkdir(parents=True, exist_ok=True)
    try:
        for name, content in contents.items():
            (path / f"{name}.partial").write_bytes(content)
        for name in contents:
            (path / f"{name}.partial").replace(path / name)
    finally:
        for name in contents:
            (path / f"{name}.partial").unlink(missing_ok=True)


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
