"""Rows kept on disk until all their columns, and what each one holds, are known."""

from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from tempfile import TemporaryFile
from typing import Any

from ottenok.errors import OttenokError
from ottenok.storage.values import cell_text, json_line, plain, restore

MAX_COLUMNS = 16_384
# Marks a column of ours in a row of the user's, where it must not take the name of theirs.
OURS = "\0ottenok_"


@dataclass(slots=True)
class Column:
    types: set[type] = field(default_factory=set)
    longest: int = 0  # In UTF-16 units, as Excel counts.
    empty_type: type = str
    """Its type if it has no cells, so that the files of two runs can be joined."""


class Spool:
    def __init__(self, columns: Iterable[str] = ()) -> None:
        """`columns` may map each name to a type."""
        types = columns if isinstance(columns, Mapping) else dict.fromkeys(columns, str)
        self._columns = {name: Column(empty_type=kind) for name, kind in types.items()}
        self._file = TemporaryFile()  # noqa: SIM115 - reading the rows closes it

    def add(self, row: Mapping[str, Any]) -> None:
        cells = {key: _cell(value) for key, value in plain(row, keep_dates=True).items()}
        for key, cell in cells.items():
            column = self._columns.get(key) or self._columns.setdefault(key, Column())
            if cell is not None:
                column.types.add(type(cell))
            if isinstance(cell, str):
                column.longest = max(column.longest, len(cell.encode("utf-16-le")) // 2)
        if len(self._columns) > MAX_COLUMNS:
            raise OttenokError(f"a table holds at most {MAX_COLUMNS:,} columns; write JSONL")
        self._file.write(json_line(cells, keep_dates=True))

    @property
    def columns(self) -> dict[str, Column]:
        taken = {key.casefold() for key in self._columns}
        return {shown_name(key, taken): self._columns[key] for key in self._keys()}

    def rows(self) -> Iterator[list[Any]]:
        """Each row's cells, in the order of `columns`. They can be read once."""
        keys = self._keys()
        with self._file:
            self._file.seek(0)
            for row in map(restore, self._file):
                yield [row.get(key) for key in keys]

    def _keys(self) -> list[str]:
        return sorted(self._columns, key=lambda key: key.startswith(OURS))


def shown_name(key: str, taken: Container[str]) -> str:
    """A column of ours gives way to the user's, whose names are `taken`, in lower case."""
    name = key.removeprefix(OURS)
    while key.startswith(OURS) and name.casefold() in taken:
        name = f"ottenok_{name}"
    return name


def _cell(value: Any) -> Any:
    """As text, what Excel or Parquet has no type for."""
    if (
        isinstance(value, list | dict)
        or (isinstance(value, int) and abs(value) >= 2**63)
        or (isinstance(value, datetime) and value.tzinfo)
        or (isinstance(value, date) and value.year < 1900)
    ):
        return cell_text(value)
    return value
