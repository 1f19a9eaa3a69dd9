"""Files that the page sends, as records."""

from collections.abc import Iterator
from typing import Annotated

from fastapi import Depends, HTTPException, Query, Request

from ottenok.errors import OttenokError
from ottenok.formats import read_upload
from ottenok.formats.sources import MB
from ottenok.record import Record
from ottenok.storage.values import json_line
from ottenok.web.bodies import read_body

MAX_UPLOAD = 100 * MB
# An upload is held in memory, and an archive unpacks to much more than was sent.
MAX_UNPACKED = 400 * MB
MAX_RECORDS = 500_000
MAX_BROKEN = 10_000


async def _body(request: Request) -> bytes:
    return await read_body(request, MAX_UPLOAD)


Upload = Annotated[bytes, Depends(_body)]
FileName = Annotated[str, Query(min_length=1, max_length=255)]


def read_file(name: str, data: bytes, text_column: str | None) -> tuple[list[Record], list[str]]:
    """At least one record, and what was wrong with the others."""
    problems: list[str] = []

    def note(error: OttenokError) -> None:
        problems.append(str(error))
        if len(problems) > MAX_BROKEN:
            raise HTTPException(422, f"over {MAX_BROKEN:,} records are broken; {problems[0]}")

    records = list(_limited(read_upload(name, data, text_column=text_column, on_error=note)))
    if not records:
        raise OttenokError(problems[0] if problems else f"{name} has no texts")
    return records, problems


def _limited(records: Iterator[Record]) -> Iterator[Record]:
    size = 0
    for count, record in enumerate(records, 1):
        size += len(json_line([record.text, record.meta]))
        if count > MAX_RECORDS or size > MAX_UNPACKED:
            limits = f"{MAX_RECORDS:,} texts and {MAX_UNPACKED // MB} MB unpacked"
            raise HTTPException(413, f"an upload holds at most {limits}; use `ottenok analyze`")
        yield record
