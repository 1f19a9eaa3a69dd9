"""Rows of workbooks and Parquet files."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ottenok.errors import OttenokError
from ottenok.formats.sources import MB, Source, check_packing

MAX_FILE_SIZE = 512 * MB
Rows = Iterator[tuple[int, list[Any]]]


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


def read_workbook(source: Source) -> list[tuple[str, Rows]]:
    """The visible sheets, with their names."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with parsing("Excel"):
        book = CalamineWorkbook.from_filelike(read_office_file(source))

    def rows(name: str) -> Rows:
        with parsing("Excel"):
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            for number, cells in enumerate(sheet.iter_rows() if sheet.height else (), 1):
                yield number, [_workbook_value(cell) for cell in cells]

    return [
        (sheet.name, rows(sheet.name))
        for sheet in book.sheets_metadata
        if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
    ]


def _workbook_value(cell: Any) -> Any:
    # Excel keeps every number as a float.
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < 2**63:
        return int(cell)
    return None if cell == "" else cell


def read_parquet(source: Source) -> Rows:
    """The column names as row 0, then the rows."""
    import polars

    # Polars reads a real file piece by piece.
    stream = source.stream
    on_disk = isinstance(getattr(stream, "raw", None), io.FileIO) and stream.seekable()
    with parsing("Parquet"):
        frame = polars.scan_parquet(stream if on_disk else source.read(MAX_FILE_SIZE))
        yield 0, frame.collect_schema().names()
        rows = (row for batch in frame.collect_batches(chunk_size=256) for row in batch.iter_rows())
        yield from enumerate(map(list, rows), 1)
