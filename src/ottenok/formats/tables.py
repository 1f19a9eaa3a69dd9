"""Tables in: the header is found, and each row knows its place."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import chain, islice, zip_longest
from typing import Any

from ottenok.errors import OttenokError
from ottenok.formats.binary import Sheet, read_parquet, read_workbook
from ottenok.formats.delimited import read_delimited
from ottenok.formats.headers import extent, from_header
from ottenok.formats.names import find, fold
from ottenok.formats.sources import OnError, Source, open_sources, placed, raise_error, reporting
from ottenok.storage.paths import StrPath
from ottenok.storage.values import cell_text

Columns = Iterable[str] | Mapping[str, Iterable[str]]


@dataclass(frozen=True, slots=True)
class Row:
    """`place` is for messages, as in "pairs.tsv, line 7"."""

    line: int
    place: str
    cells: dict[str, Any]
    inherited: Collection[str] = ()
    """Columns whose cell is merged with the one above."""

    def __getitem__(self, column: str) -> Any:
        return self.cells[column]


@dataclass(frozen=True, slots=True)
class Table:
    name: str
    columns: list[str]
    rows: Iterator[Row]


def read_table(
    path: StrPath,
    required: Columns = (),
    optional: Columns = (),
    *,
    on_error: OnError = raise_error,
) -> Iterator[Row]:
    """The non-empty rows of a CSV, TSV, xlsx or Parquet file, every cell as a string.

    Columns are given as names, or as `{"subject": ["субъект", "кто"]}`. They match in any letter
    case, and appear in `Row.cells` under your name; other columns keep theirs. An optional column
    that the file lacks is absent. Of a workbook, each sheet with the required columns is read.
    """
    needed = _aliases(required)
    wanted = needed | _aliases(optional)
    for source in open_sources(path):
        with reporting(source.name):
            complaints, found = [], False
            for table in read_tables(source, list(chain(*wanted.values())), on_error):
                theirs = {name: find(table.columns, names) for name, names in wanted.items()}
                if missing := [name for name in needed if theirs[name] is None]:
                    complaints.append(f"no column {quoted(missing)} among {quoted(table.columns)}")
                    continue
                found = True
                ours = {column: name for name, column in theirs.items()}
                for row in table.rows:
                    cells = {ours.get(key, key): cell_text(cell) for key, cell in row.cells.items()}
                    yield replace(row, cells=cells)
            if complaints and not found:
                raise OttenokError(complaints[0])


def _aliases(columns: Columns) -> dict[str, list[str]]:
    if isinstance(columns, Mapping):
        return {name: [name, *others] for name, others in columns.items()}
    return {name: [name] for name in columns}


def quoted(names: Iterable[str]) -> str:
    return ", ".join(f'"{name[:40]}"' for name in islice(names, 30))


def read_tables(source: Source, names: Iterable[str], on_error: OnError) -> Iterator[Table]:
    """A file's non-empty tables, with typed cells. `names` are columns that mark the header."""
    known = {fold(name) for name in names}
    if source.format == "xlsx":
        sheets = read_workbook(source)
    elif source.format == "parquet":
        sheets = [Sheet("", read_parquet(source))]
    else:
        sheets = [Sheet("", read_delimited(source, known, on_error))]
    unit = "row" if source.format in ("xlsx", "parquet") else "line"
    for sheet in sheets:
        name, rows = f"{source.name}[{sheet.name}]" if sheets[1:] else source.name, sheet.rows
        if source.format != "parquet":
            rows = from_header((row for row in rows if extent(row[1])), known, unit == "row")
        if header := next(rows, None):
            columns, body = _name_columns(header[1]), sheet._replace(rows=rows)
            yield Table(name, columns, _rows(body, columns, f"{name}, {unit}", on_error))


def _name_columns(header: list[Any]) -> list[str]:
    columns: dict[str, None] = {}
    for number, cell in enumerate(header, 1):
        name = cell_text(cell).strip() or f"column {number}"
        while name in columns:
            name = f"{name} {number}"
        columns[name] = None
    return list(columns)


def _rows(sheet: Sheet, columns: list[str], where: str, on_error: OnError) -> Iterator[Row]:
    merged: dict[str, tuple[int, Any]] = {}
    for number, cells in sheet.rows:
        place = f"{where} {number}"
        if extent(cells) > len(columns):
            problem = f"{extent(cells)} cells under {len(columns)} column names"
            on_error(placed(place, f"{problem}; put quotes around a text that has the separator"))
            continue
        row = dict(zip_longest(columns, cells[: len(columns)]))
        inherited = {column: cell for column, (last, cell) in merged.items() if number <= last}
        for index, column in enumerate(columns if sheet.merges else ()):
            if last := sheet.merges.get((number, index)):
                merged[column] = last, row[column]
        yield Row(number, place, row | inherited, tuple(inherited))
