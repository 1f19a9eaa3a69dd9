"""Rows of workbooks and Parquet files."""

import io
import os
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from ottenok.errors import OttenokError
from ottenok.formats.sources import MB, Source, check_packing, note

MAX_FILE_SIZE = 512 * MB
Rows = Iterator[tuple[int, list[Any]]]


class Sheet(NamedTuple):
    name: str
    rows: Rows
    merges: Mapping[tuple[int, int], int] = {}
    """For a cell that spans rows, by its row's number and its index: the last of those rows."""


@contextmanager
def parsing(kind: str) -> Iterator[None]:
    """Parsers fail on a damaged file in many ways, and those in Rust outside `Exception`."""
    try:
        yield
    except (OttenokError, KeyboardInterrupt, GeneratorExit):
        raise
    except BaseException as error:
        reason = str(error).partition("\n")[0]
        raise OttenokError(f"not a readable {kind} file ({reason})") from error


def read_office_file(source: Source) -> io.BytesIO:
    data = io.BytesIO(source.read(MAX_FILE_SIZE))
    if zipfile.is_zipfile(data):
        check_packing(zipfile.ZipFile(data))
    data.seek(0)
    return data


def read_workbook(source: Source) -> list[Sheet]:
    """The visible sheets."""
    from python_calamine import (
        CalamineWorkbook,
        MergedCellsNotSupported,
        SheetTypeEnum,
        SheetVisibleEnum,
    )

    def rows(sheet: Any) -> Rows:
        with parsing("Excel"):
            for number, cells in enumerate(sheet.iter_rows() if sheet.height else (), 1):
                yield number, [_workbook_value(cell) for cell in cells]

    sheets = []
    with parsing("Excel"):
        book = CalamineWorkbook.from_filelike(read_office_file(source))
        for found in book.sheets_metadata:
            if found.typ != SheetTypeEnum.WorkSheet:
                continue
            if found.visible != SheetVisibleEnum.Visible:
                note(f"{source.name!r}: the sheet {found.name!r} is hidden, and is passed over")
                continue
            try:
                sheet = book.get_sheet_by_name(found.name, load_merged_cells=True)
                merges = _merges(sheet)
            except MergedCellsNotSupported:  # OpenDocument.
                sheet, merges = book.get_sheet_by_name(found.name, load_merged_cells=False), {}
            sheets.append(Sheet(found.name, rows(sheet), merges))
    return sheets


def _merges(sheet: Any) -> dict[tuple[int, int], int]:
    margin = sheet.start[1] if sheet.start else 0  # Rows come without it.
    return {
        (top + 1, left - margin): bottom + 1
        for (top, left), (bottom, _) in sheet.merged_cell_ranges or ()
        if bottom > top
    }


def _workbook_value(cell: Any) -> Any:
    # Excel keeps every number as a float.
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < 2**63:
        return int(cell)
    return None if cell == "" else cell


def read_parquet(source: Source) -> Rows:
    """The column names as row 0, then the rows."""
    import polars

    # Or it panics at a time zone such as +05:30, which Arrow allows and pandas writes.
    os.environ.setdefault("POLARS_IGNORE_TIMEZONE_PARSE_ERROR", "1")
    # Polars reads a real file piece by piece.
    stream = source.stream
    on_disk = isinstance(getattr(stream, "raw", None), io.FileIO) and stream.seekable()
    with parsing("Parquet"):
        frame = polars.scan_parquet(stream if on_disk else source.read(MAX_FILE_SIZE))
        yield 0, frame.collect_schema().names()
        rows = (row for batch in frame.collect_batches(chunk_size=256) for row in batch.iter_rows())
        yield from enumerate((list(map(unpack_text, row)) for row in rows), 1)


def unpack_text(cell: Any) -> Any:
    """Hive, Impala and ClickHouse store strings as bytes."""
    if isinstance(cell, bytes):
        with suppress(UnicodeError):
            return cell.decode()
    return cell
