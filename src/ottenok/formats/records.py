"""Any supported file as a stream of input records, and results read back."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any

from ottenok.errors import OttenokError
from ottenok.formats import names, prose
from ottenok.formats.fields import find_text, make_record
from ottenok.formats.jsons import Item, opening, read_json
from ottenok.formats.lines import numbered_lines, peek
from ottenok.formats.sources import (
    OnError,
    Source,
    format_of,
    note,
    open_sources,
    raise_error,
    reporting,
    unpack,
)
from ottenok.formats.tables import Table, read_tables
from ottenok.record import Record
from ottenok.storage.paths import StrPath
from ottenok.text.decoding import find_encoding

_PROSE_READERS = {"txt": prose.read_txt, "docx": prose.read_docx, "html": prose.read_html}
_SAMPLE_ROWS = 50
_LONGEST_NAME = 60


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
        if self.format or source.format not in (None, "txt"):
            return replace(source, format=self.format or source.format)
        head, source = peek(source)
        if source.format:  # Excel saves its "Unicode text", a table, as .txt.
            return replace(source, format="tsv" if self._has_header(head, "\t") else "txt")
        start = opening(head)
        # The first line of JSONL may be the broken one.
        if re.match(rb'\{\s*["}]|\[\s*(\{|"|\]\s*$)|.*\n\s*\{".*\}\r?(\n|$)', start):
            return replace(source, format="jsonl")
        if re.match(rb"<!doctype html|<html", start, re.IGNORECASE):
            return replace(source, format="html")
        is_table = self.text_column or self._has_header(head, ",;\t")
        return replace(source, format="csv" if is_table else "txt")

    def _has_header(self, head: bytes, separators: str) -> bool:
        """Whether the first line is short names, a text's among them, and lines follow it."""
        line, *rest = head.decode(find_encoding(head), "replace").lstrip("\ufeff").splitlines() or [
            ""
        ]
        cells = [cell.strip('"') for cell in re.split(f"[{separators}]", line)]
        is_plain = all(len(cell) < _LONGEST_NAME and cell == cell.strip() for cell in cells)
        return bool(rest and cells[1:] and is_plain and names.find(cells, self._text_names))

    @property
    def _text_names(self) -> Sequence[str]:
        return [self.text_column] if self.text_column else names.TEXT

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
                key = names.find(item, self._text_names)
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
        wanted = [table for table in tables if names.find(table.columns, self._text_names)]
        for table in tables:
            if wanted and table not in wanted:
                note(f"{table.name!r} has no column named like a text, and is passed over")
                continue
            with reporting(table.name, self.on_error):
                yield from self._from_table(table)

    def _from_table(self, table: Table) -> Iterator[Record]:
        sample = list(islice(table.rows, _SAMPLE_ROWS))
        key = find_text(table.columns, [row.cells for row in sample], self.text_column)
        if table.columns != ["column 1"] and not names.find([key], self._text_names):
            note(f"{table.name!r}: the column {key!r} is read; --text-column picks another")
        for row in chain(sample, table.rows):
            with reporting(row.place, self.on_error):
                yield self._record(row.cells, key, f"{table.name}:{row.line}", is_table=True)

    def _record(self, row: Any, key: str, default_id: str, *, is_table: bool = False) -> Record:
        return make_record(row, key, default_id, whole=self.whole_rows, is_table=is_table)
