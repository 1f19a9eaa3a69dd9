"""Any supported file as a stream of input records."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from typing import Any, Literal, get_args

from ottenok.errors import OttenokError
from ottenok.formats import names, pages, prose, telegram, tskv
from ottenok.formats.columns import (
    SAMPLE_ROWS,
    Sample,
    TextKeys,
    column_names,
    find_sheet_text,
    find_texts,
    missing_column,
    other_texts,
)
from ottenok.formats.fields import make_record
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
from ottenok.formats.tables import Table, quoted, read_tables
from ottenok.record import Record
from ottenok.storage.paths import StrPath
from ottenok.text.decoding import check_encoding, find_encoding

InputFormat = Literal[
    "txt", "lines", "jsonl", "json", "tskv", "csv", "tsv", "xlsx", "parquet", "docx", "html"
]

_PROSE_READERS = {"txt": prose.read_txt, "docx": prose.read_docx}
_LONGEST_NAME = 60


def read_records(
    paths: StrPath | Iterable[StrPath],
    *,
    text_column: str | Sequence[str] | None = None,
    on_error: OnError | None = None,
    format: str | None = None,
    encoding: str | None = None,
    whole_rows: bool = False,
) -> Iterator[Record]:
    """Records from files, folders, archives and "-", lazily and in order.

    A broken line or file raises OttenokError, or goes to `on_error` while the rest is read.
    `format` overrides the extensions. With `whole_rows`, `meta` keeps the text and id columns too.
    """
    asked = column_names(text_column)
    reader = _Reader(asked, on_error or raise_error, format, encoding, whole_rows)
    return reader.read(open_sources(paths, reader.on_error))


def read_upload(
    name: str,
    data: bytes,
    *,
    text_column: str | Sequence[str] | None = None,
    on_error: OnError | None = None,
    encoding: str | None = None,
    whole_rows: bool = False,
) -> Iterator[Record]:
    """Records from a file's bytes. The name gives the format and the ids, and is never opened."""
    reader = _Reader(column_names(text_column), on_error or raise_error, None, encoding, whole_rows)
    with reporting(name, reader.on_error):
        source = Source(name, io.BytesIO(data), format_of(name))
        yield from reader.read(unpack(source, reader.on_error))


@dataclass(frozen=True, slots=True)
class _Reader:
    asked: Sequence[str]
    on_error: OnError
    format: str | None
    encoding: str | None
    whole_rows: bool
    senders: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.format not in (None, *get_args(InputFormat)):
            raise OttenokError(f"no format {self.format!r} among {quoted(get_args(InputFormat))}")
        if self.encoding is not None:
            check_encoding(self.encoding)

    def read(self, sources: Iterable[Source]) -> Iterator[Record]:
        for source in sources:
            with reporting(source.name, self.on_error):
                yield from self._read(self._with_format(replace(source, encoding=self.encoding)))

    def _with_format(self, source: Source) -> Source:
        if self.format or source.format not in (None, "txt", "tsv"):
            return replace(source, format=self.format or source.format)
        head, source = peek(source)
        start = opening(head)
        if tskv.OPENING.match(start):
            return replace(source, format="tskv")
        if source.format == "tsv":
            return source
        if source.format is None:
            # The first line of JSONL may be the broken one.
            if re.match(rb'\{\s*["}]|\[\s*(\{|"|\]\s*$)|.*\n\s*\{".*\}\r?(\n|$)', start):
                return replace(source, format="jsonl")
            if re.match(rb"<!doctype html|<html", start, re.IGNORECASE):
                return replace(source, format="html")
        text = head.decode(source.encoding or find_encoding(head), "replace")
        if source.format:  # Excel saves its "Unicode text", a table, as .txt.
            return replace(source, format="tsv" if self._has_header(text, "\t") else "txt")
        is_table = self.asked or self._has_header(text, ",;\t")
        return replace(source, format="csv" if is_table else "txt")

    def _has_header(self, head: str, separators: str) -> bool:
        """Whether the first line is short names, a text's among them, and lines follow it."""
        line, *rest = head.lstrip("\ufeff").splitlines() or [""]
        cells = [cell.strip('"') for cell in re.split(f"[{separators}]", line)]
        is_plain = all(len(cell) < _LONGEST_NAME and cell == cell.strip() for cell in cells)
        return bool(rest and cells[1:] and is_plain and names.find(cells, self._text_names))

    @property
    def _text_names(self) -> Sequence[str]:
        return self.asked or names.ANY_TEXT

    def _read(self, source: Source) -> Iterator[Record]:
        if read := _PROSE_READERS.get(source.format or ""):
            yield self._record({"id": source.name, "text": read(source)}, ["text"], source.name)
        elif source.format == "html":
            yield from self._from_page(source)
        elif source.format == "lines":
            for number, line in numbered_lines(source, self.on_error):
                with reporting(f"{source.name}, line {number}", self.on_error):
                    row = {"id": f"{source.name}:{number}", "text": line.rstrip("\r\n")}
                    yield self._record(row, ["text"], source.name)
        elif source.format in ("json", "jsonl"):
            yield from self._from_items(read_json(source, self.on_error, self._text_names))
        elif source.format == "tskv":
            yield from self._from_items(tskv.read_tskv(source, self.on_error))
        else:
            yield from self._from_tables(source)

    def _from_page(self, source: Source) -> Iterator[Record]:
        page = prose.decode_source(source, pages.MAX_HTML_SIZE)
        tree = pages.parse_page(page)
        if telegram.is_export(page):
            rows = telegram.read_messages(telegram.chat_of(tree, self.senders))
        else:
            rows = iter([{"id": source.name} | pages.read_article(tree)])
        return (self._record(row, ["text"], source.name) for row in rows)

    def _from_items(self, items: Iterable[Item]) -> Iterator[Record]:
        text_keys = TextKeys(self.asked)
        for place, default_id, item in items:
            with reporting(place, self.on_error):
                if isinstance(item, str):
                    yield self._record({"text": item}, ["text"], default_id)
                elif isinstance(item, dict):
                    yield self._record(item, text_keys(item), default_id)
                else:
                    raise OttenokError('expected a record such as {"text": "…"}')
        text_keys.check_all_seen()

    def _from_tables(self, source: Source) -> Iterator[Record]:
        known = [*self.asked, *names.ANY_TEXT, *names.TITLE, *names.ID]
        tables = list(read_tables(source, known, self.on_error))
        every = list(dict.fromkeys(column for table in tables for column in table.columns))
        for name in self.asked:
            if tables and not names.find(every, [name]):
                raise missing_column(name, every)
        named = [table for table in tables if names.find(table.columns, self._text_names)]
        for table in tables:
            with reporting(table.name, self.on_error):
                first = list(islice(table.rows, SAMPLE_ROWS))
                keys = self._text_columns(table, [row.cells for row in first], named)
                for row in chain(first, table.rows) if keys else ():
                    with reporting(row.place, self.on_error):
                        # A text that spans rows is one text.
                        cells = row.cells | {key: None for key in keys if key in row.inherited}
                        yield self._record(cells, keys, f"{table.name}:{row.line}", is_table=True)

    def _text_columns(self, table: Table, sample: Sample, named: Sequence[Table]) -> list[str]:
        """Each guess is noted. `named` are the workbook's sheets whose headers name a text."""
        if self.asked:
            keys = names.find_all(table.columns, self.asked)
        elif named and table not in named:
            shared = [column for sheet in named for column in sheet.columns]
            keys = list(filter(None, [find_sheet_text(table.columns, sample, shared)]))
        else:
            keys = find_texts(table.columns, sample)
        if not keys:
            note(f"{table.name!r} has no column named like a text, and is passed over")
        elif self.asked or table.columns == ["column 1"]:
            pass
        elif others := other_texts(table.columns, sample, keys):
            left = f"{quoted(keys)} and not {quoted(others)}"
            note(f"{table.name!r}: the text is {left}; repeat --text-column to read several")
        elif keys[1:]:
            note(f"{table.name!r}: the columns {quoted(keys)} are read as one text")
        elif not names.find(keys, names.TEXT):
            note(f"{table.name!r}: the column {keys[0]!r} is read; --text-column picks another")
        return keys

    def _record(
        self, row: Any, keys: Sequence[str], default_id: str, *, is_table: bool = False
    ) -> Record:
        return make_record(row, keys, default_id, whole=self.whole_rows, is_table=is_table)
