"""Tables out: CSV, TSV, xlsx and Parquet."""

import codecs
import csv
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

from ottenok.errors import OttenokError
from ottenok.formats.delimited import guard
from ottenok.formats.excel import write_workbook
from ottenok.storage.atomic import atomic
from ottenok.storage.paths import StrPath
from ottenok.storage.spool import Spool
from ottenok.storage.values import cell_text

TABLE_FORMATS = ("csv", "tsv", "xlsx", "parquet")
_PARQUET_BATCH = 2000


def write_table(
    path: StrPath, rows: Iterable[Mapping[str, Any]], columns: Sequence[str] = ()
) -> None:
    """Write rows atomically, in the format of the extension (TSV if it has none).

    `columns` come first, and give a header even to a table without rows.
    """
    format = Path(path).suffix.lower().removeprefix(".")
    if format in ("", "txt"):
        format = "tsv"
    if format not in TABLE_FORMATS:
        raise OttenokError(f"{path}: a table's name ends in .{', .'.join(TABLE_FORMATS)}")
    spool = Spool(columns)
    for row in rows:
        spool.add(row)
    with atomic(path) as temporary, temporary.open("wb") as file:
        write_sheets(file, format, {"table": spool})


def write_sheets(file: IO[bytes], format: str, sheets: Mapping[str, Spool]) -> None:
    """Only xlsx takes more than one sheet."""
    if format == "xlsx":
        write_workbook(file, sheets)
        return
    (spool,) = sheets.values()
    if format == "parquet":
        _write_parquet(file, spool)
        return
    # Excel needs the byte order mark to see UTF-8; a program at the end of a pipe does not.
    encoding = "utf-8-sig" if format == "csv" and file.seekable() else "utf-8"
    writer = csv.writer(
        codecs.getwriter(encoding)(file), delimiter="," if format == "csv" else "\t"
    )
    for cells in chain([list(spool.columns)], spool.rows()):
        writer.writerow([guard(cell_text(cell)) for cell in cells])


def _write_parquet(file: IO[bytes], spool: Spool) -> None:
    import polars

    kinds = {name: _common_type(c.types or {c.empty_type}) for name, c in spool.columns.items()}
    rows = (list(map(_convert, cells, kinds.values())) for cells in spool.rows())
    # Polars cannot append to a file, so batches are written apart and then streamed into one.
    with TemporaryDirectory() as folder:
        parts: list[Path] = []
        while (batch := list(islice(rows, _PARQUET_BATCH))) or not parts:
            parts.append(Path(folder, f"{len(parts)}.parquet"))
            polars.DataFrame(batch, schema=kinds, orient="row").write_parquet(parts[-1])
        try:
            polars.scan_parquet(parts, glob=False).sink_parquet(file, row_group_size=_PARQUET_BATCH)
        except polars.exceptions.PolarsError as error:
            raise OttenokError(f"cannot write the Parquet file: {error}") from error


def _common_type(types: set[type]) -> type:
    if types == {int, float}:
        return float
    if types == {date, datetime}:
        return datetime
    return next(iter(types)) if len(types) == 1 else str


def _convert(cell: Any, kind: type) -> Any:
    if cell is None or type(cell) is kind:
        return cell
    if kind is datetime:
        return datetime(cell.year, cell.month, cell.day)
    return float(cell) if kind is float else cell_text(cell)
