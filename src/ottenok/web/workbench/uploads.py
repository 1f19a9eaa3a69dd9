"""Files that the page sends, read by the command's own readers."""

import io
import logging
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from typing import Annotated, Any, NamedTuple

from fastapi import Depends, HTTPException, Query, Request

from ottenok.errors import OttenokError
from ottenok.formats import names, read_upload
from ottenok.formats.jsons import read_json
from ottenok.formats.sheets import TABLE_FORMATS
from ottenok.formats.sources import MB, Source, format_of, note, reporting, unpack
from ottenok.formats.tables import read_tables
from ottenok.formats.tskv import read_tskv
from ottenok.record import Record
from ottenok.storage.values import cell_text, json_line
from ottenok.web.bodies import read_body
from ottenok.web.workbench.schema import digest_of

MAX_UPLOAD = 100 * MB
# An upload is held in memory, and an archive unpacks to much more than was sent.
MAX_UNPACKED = 400 * MB
MAX_RECORDS = 500_000
MAX_BROKEN = 10_000
_PREVIEW_ROWS, _PREVIEW_COLUMNS, _PREVIEW_LENGTH = 4, 60, 200

_one_reading = threading.Lock()


async def _body(request: Request) -> bytes:
    return await read_body(request, MAX_UPLOAD)


Upload = Annotated[bytes, Depends(_body)]
FileName = Annotated[str, Query(min_length=1, max_length=255)]

TextColumns = Annotated[list[str] | None, Query()]


class Batch(NamedTuple):
    name: str
    records: list[Record]
    cells: list[dict[str, Any] | None]
    """Each record's row as it came."""
    problems: list[str]
    notes: list[str]

    @property
    def digest(self) -> str:
        return digest_of(record.text for record in self.records)


def read_text(text: str) -> Batch:
    if not text.strip():
        raise OttenokError("there is no text")
    return Batch(f"{' '.join(text.split(maxsplit=5)[:5])[:60]}…", [Record(text)], [None], [], [])


def read_file(name: str, data: bytes, text_column: Sequence[str] | None) -> Batch:
    """At least one text, what was wrong with the others, and the guesses that were made."""
    problems: list[str] = []

    def complain(error: OttenokError) -> None:
        problems.append(str(error))
        if len(problems) > MAX_BROKEN:
            raise HTTPException(422, f"over {MAX_BROKEN:,} records are broken; {problems[0]}")

    with _noting() as notes:
        records = list(
            _limited(read_upload(name, data, text_column=text_column, on_error=complain))
        )
        if not any(record.text.strip() for record in records):
            raise OttenokError(problems[0] if problems else f"{name}: there is no text")
        whole = read_upload(name, data, text_column=text_column, on_error=_ignore, whole_rows=True)
        cells: list[dict[str, Any] | None] = [dict(record.meta) for record in whole]
    return Batch(name, records, cells, problems, notes)


def first_rows(name: str, data: bytes) -> dict[str, Any]:
    """The columns and a few rows, even where no text can be told. Prose has neither."""
    with _noting(), suppress(OttenokError), reporting(name):
        rows = list(islice(_rows(Source(name, io.BytesIO(data), format_of(name))), _PREVIEW_ROWS))
        columns = list(dict.fromkeys(column for row in rows for column in row))[:_PREVIEW_COLUMNS]
        cells = [[shortened(row.get(column)) for column in columns] for row in rows]
        return {"columns": columns, "rows": cells}
    return {"columns": [], "rows": []}


def shortened(value: object) -> str:
    text = cell_text(value)
    return text[:_PREVIEW_LENGTH] + "…" * (len(text) > _PREVIEW_LENGTH)


def _rows(upload: Source) -> Iterator[dict[str, Any]]:
    for source in unpack(upload, _ignore):
        if source.format in ("json", "jsonl"):
            yield from (
                item
                for *_, item in read_json(source, _ignore, names.ANY_TEXT)
                if isinstance(item, dict)
            )
        elif source.format == "tskv":
            yield from (item for *_, item in read_tskv(source, _ignore))
        elif source.format in TABLE_FORMATS:
            for table in read_tables(source, [*names.ANY_TEXT, *names.TITLE, *names.ID], _ignore):
                yield from (row.cells for row in islice(table.rows, _PREVIEW_ROWS // 2 + 1))


def _ignore(_: OttenokError) -> None:
    """For a second look at a file whose problems are known."""


@contextmanager
def _noting() -> Iterator[list[str]]:
    """What the readers would tell a terminal."""
    notes: list[str] = []
    thread = threading.get_ident()

    def divert(record: logging.LogRecord) -> bool:
        if record.thread == thread:
            notes.append(record.getMessage())
        return record.thread != thread

    logger = logging.getLogger(note.__module__)
    with _one_reading:
        note.cache_clear()
        logger.addFilter(divert)
        try:
            yield notes
        finally:
            logger.removeFilter(divert)


def _limited(records: Iterator[Record]) -> Iterator[Record]:
    size = 0
    for count, record in enumerate(records, 1):
        size += len(json_line([record.text, record.meta]))
        if count > MAX_RECORDS or size > MAX_UNPACKED:
            raise HTTPException(
                413,
                f"an upload holds at most {MAX_RECORDS:,} texts and {MAX_UNPACKED // MB} MB "
                "unpacked; split it",
            )
        yield record
