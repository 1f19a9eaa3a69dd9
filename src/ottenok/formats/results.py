"""Results out, as JSON or as tables, and back in."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import IO

from ottenok.document import ENTITY_TYPES, SENTIMENTS, SIGNS, Document
from ottenok.errors import OttenokError
from ottenok.formats.jsons import read_json
from ottenok.formats.levels import COLUMNS, Level, level_rows
from ottenok.formats.sheets import TABLE_FORMATS, write_sheets
from ottenok.formats.sources import (
    MB,
    OnError,
    format_of,
    list_files,
    note,
    open_sources,
    raise_error,
    reporting,
)
from ottenok.storage.paths import StrPath
from ottenok.storage.spool import Spool
from ottenok.storage.values import json_line


def write_results(
    documents: Iterable[Document],
    file: IO[bytes],
    format: str = "jsonl",
    level: Level | None = None,
    *,
    whole_rows: bool = False,
) -> None:
    """Write jsonl, json, csv, tsv, xlsx or parquet. Without a level, xlsx gets all four."""
    if format in TABLE_FORMATS:
        levels = list(COLUMNS) if format == "xlsx" and not level else [level or "documents"]
        spools = {name: Spool(COLUMNS[name]) for name in levels}
        for doc in documents:
            for name, spool in spools.items():
                for row in level_rows(doc, name, whole_rows=whole_rows):
                    spool.add(row)
        write_sheets(file, format, {str(name): spool for name, spool in spools.items()})
        return
    is_array, separator = format == "json", b""
    file.write(b"[\n" if is_array else b"")
    for doc in documents:
        for row in level_rows(doc, level) if level and level != "documents" else [doc.to_dict()]:
            line = json_line(row)
            file.write(separator + line.rstrip() if is_array else line)
            separator = b",\n"
        file.flush()
    file.write(b"\n]\n" if is_array else b"")


def read_results(
    paths: StrPath | Iterable[StrPath], *, on_error: OnError | None = None
) -> Iterator[Document]:
    """Documents from the JSONL or JSON that `ottenok analyze` wrote."""
    on_error = on_error or raise_error
    for source in open_sources(paths, on_error):
        with reporting(source.name, on_error):
            if source.format not in ("jsonl", "json", None):
                raise OttenokError("not a result file; make one with `ottenok analyze -o x.jsonl`")
            for place, _, item in read_json(source, on_error):
                with reporting(place, on_error):
                    yield checked(Document.from_dict(item))


def checked(doc: Document) -> Document:
    """A result may have been edited since it was written."""
    spans = [(s.start, s.end) for s in doc.sentences]
    spans += [span for entity in doc.entities for span in entity.mentions]
    soundness = {
        "text": isinstance(doc.text, str),
        "meta": isinstance(doc.meta, Mapping),
        "offsets": all(type(start) is type(end) is int for start, end in spans),
        "sentiment": all(
            part.sentiment in SENTIMENTS
            for parts in ([doc], doc.sentences, doc.entities)
            for part in parts
        ),
        "entities": all(isinstance(e.name, str) and e.type in ENTITY_TYPES for e in doc.entities),
        "attitudes": all(
            type(a.subject) is type(a.object) is str
            and a.label in SIGNS
            and isinstance(a.confidence, int | float)
            and 0 <= a.confidence <= 1
            for a in doc.attitudes
        ),
        "evidence": all(
            type(e.sentence) is int
            and 0 <= e.sentence < len(doc.sentences)
            and isinstance(e.frame, str | None)
            for a in doc.attitudes
            for e in a.evidence
        ),
    }
    if faults := [name for name, is_sound in soundness.items() if not is_sound]:
        raise OttenokError(f"the result {doc.id} is malformed in its {', '.join(faults)}")
    return doc


def list_texts(paths: Iterable[StrPath]) -> list[Path]:
    """Like `list_files`, but results that lie in a folder beside their texts are passed over."""
    files = []
    for path in paths:
        found = list_files(path)
        results = set(filter(_is_result_file, found)) if found[1:] else set()
        if len(results) == len(found):
            results.clear()
        for result in sorted(results):
            note(f"{str(result)!r} holds results, and is passed over")
        files += [file for file in found if file not in results]
    return files


def _is_result_file(path: Path) -> bool:
    if format_of(path.name) in ("jsonl", "json"):
        with suppress(OSError), path.open("rb") as file:
            first = file.readline(MB)
            first = file.readline(MB) if first == b"[\n" else first
            return first.startswith(b'{"version": ') and b', "attitudes": [' in first
    return False
