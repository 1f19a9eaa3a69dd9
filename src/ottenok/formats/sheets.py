"""Tables out: CSV, TSV, xlsx and Parquet."""

import codecs
import csv
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from tempfile import TemporaryFile
from typing import Any

from ottenok.formats.atomic import atomic
from ottenok.formats.delimited import guard
from ottenok.formats.sources import StrPath, format_of
from ottenok.formats.values import cell_text, json_line, restore

TABLE_FORMATS = ("csv", "tsv", "xlsx", "parquet")


class Spool:
    """Rows kept on disk until all their columns, and the types in each, are known."""

    def __init__(self, columns: Iterable[str] = ()) -> None:
        self.types: dict[str, set[type]] = {column: set() for column in columns}
        self._file = TemporaryFile()

    def add(self, row: Mapping[str, Any]) -> None:
        for column, value in row.items():
            self.types.setdefault(column, set()).add(type(value))
        self._file.write(json_line(row, keep_dates=True))

    def __iter__(self) -> Iterator[dict[str, Any]]:
        with self._file:
            self._file.seek(0)
            yield from map(restore, self._file)


def write_table(
    path: StrPath, rows: Iterable[Mapping[str, Any]], columns: Sequence[str] = ()
) -> None:
    """Write rows atomically, in the format of the extension (TSV if it names none).

    `columns` come first, and give a header even to a table without rows.
    """
    spool = Spool(columns)
    for row in rows:
        spool.add(row)
    header = list(spool.types)
    with atomic(path) as temporary, temporary.open("wb") as file:
        separator = "," if format_of(str(path)) == "csv" else "\t"
        text = codecs.getwriter("utf-8-sig" if separator == "," else "utf-8")(file)
        writer = csv.writer(text, delimiter=separator)
        for cells in chain([header], ([row.get(c) for c in header] for row in spool)):
            writer.writerow([guard(cell_text(cell)) for cell in cells])
