"""Results out, as JSON or as tables."""

from collections.abc import Iterable
from typing import IO

from ottenok.document import Document
from ottenok.formats.levels import COLUMNS, Level, level_rows
from ottenok.formats.sheets import TABLE_FORMATS, write_sheets
from ottenok.formats.spool import Spool
from ottenok.formats.values import json_line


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
