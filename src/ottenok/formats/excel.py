"""Workbooks out. What passes one of Excel's limits goes on in another column or sheet."""

from collections.abc import Iterator, Mapping
from datetime import date, datetime
from itertools import chain
from tempfile import TemporaryDirectory
from typing import IO, Any

from ottenok.errors import OttenokError
from ottenok.storage.spool import MAX_COLUMNS, Spool

MAX_ROWS = 1_048_576
MAX_CELL_LENGTH = 32_767
# Excel rounds a number to 15 digits.
_MAX_INTEGER = 10**15


def write_workbook(file: IO[bytes], sheets: Mapping[str, Spool]) -> None:
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    with TemporaryDirectory() as folder:
        book = Workbook(file, {"constant_memory": True, "use_zip64": True, "tmpdir": folder})
        styles = {
            "header": book.add_format({"bold": True}),
            date: book.add_format({"num_format": "yyyy-mm-dd"}),
            datetime: book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"}),
        }
        for name, spool in sheets.items():
            _write_sheets(book, name, spool, styles)
        try:
            book.close()
        except FileCreateError as error:
            raise OttenokError(f"cannot write the workbook: {error}") from error


def _write_sheets(book: Any, name: str, spool: Spool, styles: Mapping[Any, Any]) -> None:
    # A piece may end one unit early, to keep an emoji whole.
    spans = [
        -(-column.longest // (MAX_CELL_LENGTH - 1)) if column.longest > MAX_CELL_LENGTH else 1
        for column in spool.columns.values()
    ]
    header = [
        (_numbered(title, part), min(max(column.longest, len(title), 17) + 2, 70))
        for (title, column), span in zip(spool.columns.items(), spans, strict=True)
        for part in range(span)
    ]
    if len(header) > MAX_COLUMNS:
        raise OttenokError(f"Excel holds at most {MAX_COLUMNS:,} columns; write CSV or JSONL")

    def add_sheet(part: int) -> Any:
        sheet = book.add_worksheet(_numbered(name, part))
        sheet.freeze_panes(1, 0)
        for index, (title, width) in enumerate(header):
            sheet.set_column(index, index, width)
            sheet.write_string(0, index, title, styles["header"])
        return sheet

    sheet = add_sheet(0)
    for number, cells in enumerate(spool.rows()):
        part, row = divmod(number, MAX_ROWS - 1)
        if part and not row:
            sheet = add_sheet(part)
        for index, cell in enumerate(chain.from_iterable(map(_spread, cells, spans))):
            if isinstance(cell, str) or (isinstance(cell, int) and abs(cell) >= _MAX_INTEGER):
                # Unlike `write`, this never makes a formula or a link.
                sheet.write_string(row + 1, index, str(cell))
            elif cell is not None:
                sheet.write(row + 1, index, cell, styles.get(type(cell)))


def _numbered(name: str, part: int) -> str:
    return f"{name} ({part + 1})" if part else name


def _spread(cell: Any, span: int) -> Iterator[Any]:
    if span == 1 or not isinstance(cell, str):
        yield from [cell] + [None] * (span - 1)
        return
    start = 0
    for _ in range(span):
        units = cell[start : start + MAX_CELL_LENGTH].encode("utf-16-le")
        piece = units[: 2 * MAX_CELL_LENGTH].decode("utf-16-le", "ignore")
        start += len(piece)
        yield piece or None
