"""The model folder: a manifest with checksums, the files that it lists, and a card."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, Self

from ottenok.compatibility import check_version
from ottenok.errors import OttenokError
from ottenok.storage.atomic import atomic

FORMAT_VERSION = 2
MANIFEST = "model.json"
CARD = "README.md"
SHIPPED = Path(__file__).resolve().parent / "shipped"
_FORMAT = "ottenok-model"


class EncoderSpec(NamedTuple):
    kind: str
    repository: str
    """On the Hugging Face hub."""
    revision: str


MINILM = EncoderSpec(
    "minilm",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
)
DEBERTA = EncoderSpec(
    "deberta", "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli", "8adb042d524ecd5c26d3e3ba0e3fbcf7e2d0864c"
)
_VERSION_1_HEADS = ("tags", "sentiment", "pairs")


@dataclass(frozen=True)
class Folder:
    path: Path
    runtime: str
    settings: Mapping[str, Any]
    checksums: Mapping[str, str]
    version: int
    encoder: EncoderSpec
    heads: tuple[str, ...]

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
            runtime, version = str(manifest["runtime"]), manifest["version"]
            if version == 1:
                encoder, heads = DEBERTA if runtime == "adapter" else MINILM, _VERSION_1_HEADS
            else:
                check_version(f"the model {path}", version, FORMAT_VERSION)
                encoder, heads = EncoderSpec(**manifest["encoder"]), tuple(manifest["heads"])
            settings, checksums = dict(manifest["settings"]), dict(manifest["files"])
            return cls(path, runtime, settings, checksums, version, encoder, heads)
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
        """Some libraries cannot open a path with Cyrillic letters on Windows, and get bytes."""
        return self.verified(name).read_bytes()

    def verified(self, name: str) -> Path:
        path = self.path / name
        if path.is_file():
            with path.open("rb") as file:
                if hashlib.file_digest(file, "sha256").hexdigest() == self.checksums.get(name):
                    return path
        fault = "is truncated or changed (wrong checksum)" if path.is_file() else "is missing"
        raise OttenokError(f"the model file {path} {fault}; copy or install the model again")


def check_target(path: Path) -> None:
    """Raise unless a model may be saved there: in a new or empty folder, or over another model."""
    if (
        path.exists()
        and not (path / MANIFEST).is_file()
        and (path.is_file() or any(path.iterdir()))
    ):
        raise OttenokError(f"{path} exists and is not a model folder; name a new folder")


def save(
    path: Path,
    runtime: str,
    encoder: EncoderSpec,
    heads: Iterable[str],
    files: Mapping[str, bytes],
    settings: Mapping[str, Any],
    card: str,
) -> None:
    """An earlier model in the folder stays whole until every new file is written."""
    check_target(path)
    manifest = {
        "format": _FORMAT,
        "version": FORMAT_VERSION,
        "runtime": runtime,
        "encoder": encoder._asdict(),
        "heads": list(heads),
        "files": {name: hashlib.sha256(content).hexdigest() for name, content in files.items()},
        "settings": settings,
    }
    texts = {CARD: card, MANIFEST: json.dumps(manifest, indent=1, ensure_ascii=False) + "\n"}
    contents = {**files, **{name: text.encode() for name, text in texts.items()}}
    with ExitStack() as drafts:
        for name, content in reversed(contents.items()):  # The manifest lands last.
            drafts.enter_context(atomic(path / name)).write_bytes(content)
