"""Opening a user's training files."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from ottenok.document import Document
from ottenok.errors import OttenokError
from ottenok.formats.jsons import read_json
from ottenok.formats.sources import Source, open_sources, raise_error, reporting
from ottenok.text.decoding import check_encoding


def sources_of(path: Path, encoding: str | None) -> Iterator[Source]:
    if encoding is not None:
        check_encoding(encoding)
    return (replace(source, encoding=encoding) for source in open_sources(path))


def read_jsonl(
    path: Path, encoding: str | None, parse: Callable[[Any, str], Document], refusal: str
) -> Iterator[Document]:
    """`parse` takes a record and an id for it. The refusal is for files of other formats."""
    for source in sources_of(path, encoding):
        with reporting(source.name):
            if source.format not in ("jsonl", "json", None):
                raise OttenokError(refusal)
            for place, identifier, item in read_json(source, raise_error):
                with reporting(place):
                    yield parse(item, identifier)
