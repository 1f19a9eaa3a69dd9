"""A summary as a workbook: the table, and a sheet with a chart."""

from collections.abc import Sequence
from typing import IO, Any

from ottenok.errors import OttenokError
from ottenok.formats.excel import MAX_ROWS
from ottenok.storage.values import plain
from ottenok.summary.chart import Chart, chart_of
from ottenok.summary.layout import Layout, Row

_COLOURS = {"positive": "#2e8b57", "negative": "#d1453b", "neutral": "#b4b9c0", "mixed": "#e0a030"}
_KINDS = {
    "stacked": {"type": "bar", "subtype": "stacked"},
    "clustered": {"type": "bar"},
    "lines": {"type": "line"},
}
_WIDEST_COLUMN = 50


def write_charted(file: IO[bytes], layout: Layout, rows: Sequence[Row]) -> None:
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    if len(rows) >= MAX_ROWS:
        raise OttenokError(f"Excel holds at most {MAX_ROWS:,} rows; write CSV, or add --top")
    book = Workbook(file, {"in_memory": True})
    _add_table(book, layout.columns, rows)
    if rows:
        _add_chart(book, chart_of(layout, rows))
    try:
        book.close()
    except FileCreateError as error:
        raise OttenokError(f"cannot write the workbook: {error}") from error


def _add_table(book: Any, columns: Sequence[str], rows: Sequence[Row]) -> None:
    sheet = book.add_worksheet("summary")
    bold, percent = book.add_format({"bold": True}), book.add_format({"num_format": "0.0%"})
    for index, column in enumerate(columns):
        cells = [row[column] for row in rows]
        longest = max(len(str(cell)) for cell in (column, *cells))
        sheet.set_column(index, index, min(longest + 4, _WIDEST_COLUMN))
        _write(sheet, 0, index, column, bold)
        for number, cell in enumerate(cells, 1):
            _write(sheet, number, index, cell, percent if isinstance(cell, float) else None)
    sheet.freeze_panes(1, 1)
    sheet.autofilter(0, 0, len(rows), len(columns) - 1)


def _add_chart(book: Any, chart: Chart) -> None:
    """The chart's words are all taken from cells, so that none is read as a formula."""
    sheet, drawing = book.add_worksheet("chart"), book.add_chart(_KINDS[chart.kind])
    last, is_lines = len(chart.categories), chart.kind == "lines"
    bold = book.add_format({"bold": True})
    style = book.add_format({"num_format": "0%"}) if is_lines else None
    sheet.set_column(0, 0, 36)
    for number, text in enumerate([chart.title, *chart.categories]):
        _write(sheet, number, 0, text, None if number else bold)
    for index, (name, values) in enumerate(chart.series.items(), 1):
        for number, cell in enumerate([name, *values]):
            _write(sheet, number, index, cell, style if number else bold)
        series: dict[str, Any] = {
            "name": ["chart", 0, index],
            "categories": ["chart", 1, 0, last, 0],
            "values": ["chart", 1, index, last, index],
        }
        if is_lines:
            series["marker"] = {"type": "circle"}
        elif chart.kind == "stacked":
            series |= {"fill": {"color": _COLOURS[name]}, "gap": 40}
        drawing.add_series(series)
    drawing.set_title({"name": ["chart", 0, 0], "name_font": {"size": 13}})
    drawing.set_y_axis({"num_format": "0%", "min": 0} if is_lines else {"reverse": True})
    drawing.set_legend({"position": "bottom"})
    drawing.set_size({"width": 860, "height": 560})
    sheet.insert_chart(0, len(chart.series) + 2, drawing)


def _write(sheet: Any, row: int, column: int, cell: object, style: Any) -> None:
    if isinstance(cell, str):
        # Unlike `write`, this never makes a formula or a link.
        sheet.write_string(row, column, plain(cell), style)
    elif cell is not None:
        sheet.write_number(row, column, cell, style)
