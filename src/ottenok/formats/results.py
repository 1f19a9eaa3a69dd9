"""Results out, as JSON or as tables, and back in."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import IO, get_args

from ottenok.document import ENTITY_TYPES, SENTIMENTS, SIGNS, Document, Entity, Language, Sentence
from ottenok.errors import OttenokError
from ottenok.formats.jsons import read_json
from ottenok.formats.levels import COLUMNS, Level, check_level, level_rows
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

_LANGUAGES = get_args(Language)


def write_results(
    documents: Iterable[Document],
    file: IO[bytes],
    format: str = "jsonl",
    level: Level | None = None,
    *,
    whole_rows: bool = False,
) -> None:
    """Write jsonl, json, csv, tsv, xlsx or parquet. Without a level, xlsx gets them all."""
    check_level(level or "documents")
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
    evidence = [e for attitude in doc.attitudes for e in attitude.evidence]
    classified: list[Document | Sentence | Entity] = [doc, *doc.sentences, *doc.entities]
    spans = [(s.start, s.end) for s in doc.sentences] + [o.expression for o in doc.opinions]
    spans += [span for entity in doc.entities for span in entity.mentions]
    optional = [span for o in doc.opinions for span in (o.holder, o.target, o.reason)]
    optional += [span for e in evidence for span in (e.subject, e.object, e.expression, e.reason)]
    spans += [span for span in optional if span is not None]

    def is_sentence(index: object) -> bool:
        return type(index) is int and 0 <= index < len(doc.sentences)

    soundness = {
        "text": isinstance(doc.text, str),
        "meta": isinstance(doc.meta, Mapping),
        "offsets": not isinstance(doc.text, str) or all(_is_span(s, doc.text) for s in spans),
        "language": doc.language in _LANGUAGES
        and all(s.language in _LANGUAGES for s in doc.sentences),
        "sentiment": all(part.sentiment in SENTIMENTS for part in classified),
        "scores": all(
            isinstance(part.scores, Mapping)
            and all(name in SENTIMENTS and _is_chance(score) for name, score in part.scores.items())
            for part in classified
        ),
        "entities": all(
            isinstance(e.name, str)
            and e.type in ENTITY_TYPES
            and isinstance(e.speaks_for, str | None)
            for e in doc.entities
        ),
        "opinions": all(
            is_sentence(o.sentence)
            and o.label in SIGNS
            and _is_chance(o.confidence)
            and isinstance(o.topic, str | None)
            for o in doc.opinions
        ),
        "attitudes": all(
            type(a.subject) is type(a.object) is str
            and a.label in SIGNS
            and _is_chance(a.confidence)
            for a in doc.attitudes
        ),
        "evidence": all(
            is_sentence(e.sentence) and isinstance(e.frame, str | None) for e in evidence
        ),
    }
    if faults := [name for name, is_sound in soundness.items() if not is_sound]:
        raise OttenokError(f"the result {doc.id} is malformed in its {', '.join(faults)}")
    return doc


def _is_span(span: object, text: str) -> bool:
    if not (isinstance(span, tuple) and list(map(type, span)) == [int, int]):
        return False
    return 0 <= span[0] <= span[1] <= len(text)


def _is_chance(value: object) -> bool:
    return isinstance(value, int | float) and 0 <= value <= 1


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
