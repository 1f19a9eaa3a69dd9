"""Summaries on disk."""

from collections.abc import Sequence
from pathlib import Path
from typing import IO

from ottenok.errors import OttenokError
from ottenok.formats.sheets import TABLE_FORMATS, write_sheets
from ottenok.storage.atomic import atomic
from ottenok.storage.paths import StrPath
from ottenok.storage.spool import Spool
from ottenok.storage.values import json_line
from ottenok.summary.layout import Layout, Row
from ottenok.summary.workbook import write_charted

FORMATS = (*TABLE_FORMATS, "jsonl", "json")


def summary_format(path: StrPath, format: str | None = None) -> str:
    format = format or Path(path).suffix.lower().removeprefix(".")
    if format not in FORMATS:
        raise OttenokError(f"{path}: a summary's name ends in .{', .'.join(FORMATS)}")
    return format


def write_summary(layout: Layout, rows: Sequence[Row], path: StrPath, format: str | None) -> None:
    format = summary_format(path, format)
    with atomic(path) as temporary, temporary.open("wb") as file:
        dump_summary(layout, rows, file, format)


def dump_summary(layout: Layout, rows: Sequence[Row], file: IO[bytes], format: str) -> None:
    if format == "xlsx":
        write_charted(file, layout, rows)
    elif format in TABLE_FORMATS:
        spool = Spool(layout.columns)
        for row in rows:
            spool.add(row)
        write_sheets(file, format, {"summary": spool})
    else:
        file.writelines(map(json_line, rows if format == "jsonl" else [rows]))
