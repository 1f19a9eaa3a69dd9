"""Tables in: the header is found, and each row knows its place."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import chain, islice, zip_longest
from typing import Any

from ottenok.errors import OttenokError
from ottenok.formats.binary import Rows, read_parquet, read_workbook
from ottenok.formats.delimited import read_delimited
from ottenok.formats.names import find, fold
from ottenok.formats.sources import (
    OnError,
    Source,
    StrPath,
    open_sources,
    placed,
    raise_error,
    reporting,
)
from ottenok.formats.values import cell_text, is_empty

Columns = Iterable[str] | Mapping[str, Iterable[str]]
_SAMPLE_ROWS = 40
_TITLE_ROWS = 6
_DATA = re.compile(r"^\d[\d.,:T -]*$|\w{4}[.!…]$|\w!|(?:\s\S+){3}(?<![?:)])$")


@dataclass(frozen=True, slots=True)
class Row:
    """`place` is for messages, as in "pairs.tsv, line 7"."""

    line: int
    place: str
    cells: dict[str, Any]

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
    parts: list[tuple[str, Rows]]
    if source.format == "xlsx":
        parts = read_workbook(source)
        parts = [(f"{source.name}[{name}]" if parts[1:] else source.name, r) for name, r in parts]
    elif source.format == "parquet":
        parts = [(source.name, read_parquet(source))]
    else:
        parts = [(source.name, read_delimited(source, known, on_error))]
    unit = "row" if source.format in ("xlsx", "parquet") else "line"
    for name, rows in parts:
        if source.format != "parquet":
            rows = _from_header((row for row in rows if _extent(row[1])), known, unit == "row")
        if header := next(rows, None):
            columns = _name_columns(header[1])
            yield Table(name, columns, _rows(rows, columns, f"{name}, {unit}", on_error))


def _from_header(rows: Rows, known: Collection[str], is_sheet: bool) -> Rows:
    """The header and what is below it. A table that has none gets an empty one."""
    sample = list(islice(rows, _SAMPLE_ROWS))
    if not sample:
        return
    top = [cells for _, cells in sample]
    extents = Counter(map(_extent, top))
    usual = max(extents, key=lambda extent: (extents[extent], extent))
    first_full = next(index for index, cells in enumerate(top) if _extent(cells) >= usual)

    def known_names(index: int) -> int:
        filled = [cell_text(cell) for cell in top[index] if not is_empty(cell)]
        # A title such as «Отзывы» bears a column's name too, and so can a cell of the data.
        if len(filled) < min(2, usual) or (index > first_full and _is_data(top[index])):
            return 0
        return sum(len(cell) < 100 and fold(cell) in known for cell in filled)

    start = max(range(min(len(top), first_full + _TITLE_ROWS)), key=known_names)
    if not known_names(start):
        start = next(i for i, cells in enumerate(top) if not _is_title(cells, usual))
        if _is_data(top[start]):
            yield 0, [None] * max(extents)
            yield from chain(sample[start:], rows)
            return
    number, header = sample[start]
    yield number, header if is_sheet else header[: max(extents)]
    yield from chain(sample[start + 1 :], rows)


def _is_title(cells: list[Any], usual: int) -> bool:
    filled = sum(not is_empty(cell) for cell in cells)
    return _extent(cells) < usual and (filled == 1 or 2 * filled <= usual)


def _is_data(cells: list[Any]) -> bool:
    """Whether a row has a number or a statement. A survey's columns are named by questions."""
    return any(_DATA.search(cell_text(cell).strip()[-200:]) for cell in cells)


def _extent(cells: list[Any]) -> int:
    return next((i for i in range(len(cells), 0, -1) if not is_empty(cells[i - 1])), 0)


def _name_columns(header: list[Any]) -> list[str]:
    columns: dict[str, None] = {}
    for number, cell in enumerate(header, 1):
        name = cell_text(cell).strip() or f"column {number}"
        while name in columns:
            name = f"{name} {number}"
        columns[name] = None
    return list(columns)


def _rows(rows: Rows, columns: list[str], where: str, on_error: OnError) -> Iterator[Row]:
    for number, cells in rows:
        place = f"{where} {number}"
        if _extent(cells) > len(columns):
            problem = f"{_extent(cells)} cells under {len(columns)} column names"
            on_error(placed(place, f"{problem}; put quotes around a text that has the separator"))
        else:
            yield Row(number, place, dict(zip_longest(columns, cells[: len(columns)])))
