"""Any supported file as a stream of input records, and results read back."""

import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any

from ottenok.document import Document
from ottenok.errors import OttenokError
from ottenok.formats import names, prose, telegram
from ottenok.formats.binary import MAX_FILE_SIZE
from ottenok.formats.fields import find_text, make_record
from ottenok.formats.lines import check_decoded, peek, read_lines
from ottenok.formats.sources import (
    OnError,
    Source,
    StrPath,
    format_of,
    open_sources,
    raise_error,
    reporting,
    unpack,
)
from ottenok.formats.tables import Table, read_tables
from ottenok.formats.values import parse_json
from ottenok.record import Record

_PROSE_READERS = {"txt": prose.read_txt, "docx": prose.read_docx, "html": prose.read_html}
_SAMPLE_ROWS = 50
# A place for messages, an id for a record that has none, and the parsed JSON.
_Item = tuple[str, str, Any]


def read_records(
    paths: StrPath | Iterable[StrPath],
    *,
    text_column: str | None = None,
    on_error: OnError | None = None,
    format: str | None = None,
    whole_rows: bool = False,
) -> Iterator[Record]:
    """Records from files, folders, archives and "-", lazily and in order.

    A broken line or file raises OttenokError, or goes to `on_error` while the rest is read.
    `format` overrides the extensions. With `whole_rows`, `meta` keeps the text and id columns too.
    """
    reader = _Reader(text_column, on_error or raise_error, format, whole_rows)
    return reader.read(open_sources(paths, reader.on_error))


def read_upload(
    name: str, data: bytes, *, text_column: str | None = None, on_error: OnError | None = None
) -> Iterator[Record]:
    """Records from a file's bytes. The name gives the format and the ids, and is never opened."""
    reader = _Reader(text_column, on_error or raise_error)
    with reporting(name, reader.on_error):
        source = Source(name, io.BytesIO(data), format_of(name))
        yield from reader.read(unpack(source, reader.on_error))


def read_results(
    paths: StrPath | Iterable[StrPath], *, on_error: OnError | None = None
) -> Iterator[Document]:
    """Documents from the JSONL or JSON that `ottenok analyze` wrote."""
    on_error = on_error or raise_error
    for source in open_sources(paths, on_error):
        with reporting(source.name, on_error):
            if source.format not in ("jsonl", "json", None):
                raise OttenokError("not a result file; make one with `ottenok analyze -o x.jsonl`")
            read = _json_items if source.format == "json" else _jsonl_items
            for place, _, item in read(source, on_error):
                with reporting(place, on_error):
                    yield Document.from_dict(item)


@dataclass(frozen=True, slots=True)
class _Reader:
    text_column: str | None
    on_error: OnError
    format: str | None = None
    whole_rows: bool = False

    def read(self, sources: Iterable[Source]) -> Iterator[Record]:
        for source in sources:
            with reporting(source.name, self.on_error):
                yield from self._read(self._with_format(source))

    def _with_format(self, source: Source) -> Source:
        if self.format or source.format:
            return replace(source, format=self.format or source.format)
        head, source = peek(source)
        start = head[:1000].translate(None, b"\0").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
        if re.match(rb'\{\s*["}]|\[\s*(\{|"|\]\s*$)', start):
            return replace(source, format="json")
        if re.match(rb"<!doctype html|<html", start, re.IGNORECASE):
            return replace(source, format="html")
        return replace(source, format="csv" if self.text_column else "txt")

    def _read(self, source: Source) -> Iterator[Record]:
        if read := _PROSE_READERS.get(source.format or ""):
            yield self._record({"id": source.name} | read(source), "text", source.name)
        elif source.format == "lines":
            for number, line in _numbered_lines(source, self.on_error):
                with reporting(f"{source.name}, line {number}", self.on_error):
                    row = {"id": f"{source.name}:{number}", "text": line.rstrip("\r\n")}
                    yield self._record(row, "text", source.name)
        elif source.format == "jsonl":
            yield from self._from_json(_jsonl_items(source, self.on_error))
        elif source.format == "json":
            yield from self._from_json(_json_items(source, self.on_error))
        else:
            yield from self._from_tables(source)

    def _from_json(self, items: Iterable[_Item]) -> Iterator[Record]:
        for place, default_id, item in items:
            with reporting(place, self.on_error):
                if isinstance(item, str):
                    yield self._record({"text": item}, "text", default_id)
                    continue
                if not isinstance(item, dict):
                    raise OttenokError('expected a record such as {"text": "…"}')
                key = names.find(item, [self.text_column] if self.text_column else names.TEXT)
                if key is None:
                    raise OttenokError(
                        f'no "{self.text_column or "text"}" among the keys {list(item)[:20]}; '
                        "pick one with --text-column"
                    )
                yield self._record(item, key, default_id)

    def _from_tables(self, source: Source) -> Iterator[Record]:
        known = [self.text_column or "text", *names.TEXT, *names.TITLE, *names.ID]
        for table in read_tables(source, known, self.on_error):
            with reporting(table.name, self.on_error):
                yield from self._from_table(table)

    def _from_table(self, table: Table) -> Iterator[Record]:
        sample = list(islice(table.rows, _SAMPLE_ROWS))
        key = find_text(table.columns, [row.cells for row in sample], self.text_column)
        for row in chain(sample, table.rows):
            with reporting(row.place, self.on_error):
                yield self._record(row.cells, key, f"{table.name}:{row.line}", is_table=True)

    def _record(self, row: Any, key: str, default_id: str, *, is_table: bool = False) -> Record:
        return make_record(row, key, default_id, whole=self.whole_rows, is_table=is_table)


def _numbered_lines(source: Source, on_error: OnError) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(read_lines(source), 1):
        with reporting(f"{source.name}, line {number}", on_error):
            check_decoded(line)
            if not line.isspace() and line:
                yield number, line


def _jsonl_items(source: Source, on_error: OnError) -> Iterator[_Item]:
    for number, line in _numbered_lines(source, on_error):
        place = f"{source.name}, line {number}"
        with reporting(place, on_error):
            yield place, f"{source.name}:{number}", parse_json(line)


def _json_items(source: Source, on_error: OnError) -> Iterator[_Item]:
    data = parse_json(prose.decode_source(source, MAX_FILE_SIZE))
    items: Iterable[Any]
    if chats := telegram.find_chats(data):
        items = chain.from_iterable(map(telegram.read_messages, chats))
    else:
        items = data if isinstance(data, list) else [data]
    for number, item in enumerate(items, 1):
        yield f"{source.name}, record {number}", f"{source.name}:{number}", item
