"""Any supported file as a stream of input records, and results read back."""

import io
import logging
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, islice
from typing import Any

from ottenok.document import Document
from ottenok.errors import OttenokError
from ottenok.formats import names, prose
from ottenok.formats.fields import find_text, make_record
from ottenok.formats.jsons import Item, opening, read_json
from ottenok.formats.lines import numbered_lines, peek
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
from ottenok.record import Record

_PROSE_READERS = {"txt": prose.read_txt, "docx": prose.read_docx, "html": prose.read_html}
_SAMPLE_ROWS = 50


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
            for place, _, item in read_json(source, on_error):
                with reporting(place, on_error):
                    yield Document.from_dict(item)


@lru_cache(maxsize=1024)  # Said once, though a progress bar reads the input a second time.
def _note_guess(table: str, column: str) -> None:
    message = "%r has no column named text, so %r is read; --text-column picks another"
    logging.getLogger(__name__).warning(message, table, column)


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
        start = opening(head)
        if re.match(rb'\{\s*["}]|\[\s*(\{|"|\]\s*$)', start):
            return replace(source, format="jsonl")
        if re.match(rb"<!doctype html|<html", start, re.IGNORECASE):
            return replace(source, format="html")
        return replace(source, format="csv" if self.text_column else "txt")

    def _read(self, source: Source) -> Iterator[Record]:
        if read := _PROSE_READERS.get(source.format or ""):
            yield self._record({"id": source.name} | read(source), "text", source.name)
        elif source.format == "lines":
            for number, line in numbered_lines(source, self.on_error):
                with reporting(f"{source.name}, line {number}", self.on_error):
                    row = {"id": f"{source.name}:{number}", "text": line.rstrip("\r\n")}
                    yield self._record(row, "text", source.name)
        elif source.format in ("json", "jsonl"):
            yield from self._from_json(read_json(source, self.on_error))
        else:
            yield from self._from_tables(source)

    def _from_json(self, items: Iterable[Item]) -> Iterator[Record]:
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
        tables = list(read_tables(source, known, self.on_error))
        # Beside a sheet with a text column, the others are notes and summaries.
        wanted = [self.text_column] if self.text_column else names.TEXT
        for table in [t for t in tables if names.find(t.columns, wanted)] or tables:
            with reporting(table.name, self.on_error):
                yield from self._from_table(table)

    def _from_table(self, table: Table) -> Iterator[Record]:
        sample = list(islice(table.rows, _SAMPLE_ROWS))
        key = find_text(table.columns, [row.cells for row in sample], self.text_column)
        if table.columns[1:] and not (self.text_column or names.find([key], names.TEXT)):
            _note_guess(table.name, key)
        for row in chain(sample, table.rows):
            with reporting(row.place, self.on_error):
                yield self._record(row.cells, key, f"{table.name}:{row.line}", is_table=True)

    def _record(self, row: Any, key: str, default_id: str, *, is_table: bool = False) -> Record:
        return make_record(row, key, default_id, whole=self.whole_rows, is_table=is_table)
