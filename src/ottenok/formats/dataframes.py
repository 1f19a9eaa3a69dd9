"""pandas and polars frames in and out. The user's own columns keep their types."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from ottenok.document import Document
from ottenok.errors import OttenokError
from ottenok.formats import names
from ottenok.formats.binary import unpack_text
from ottenok.formats.columns import SAMPLE_ROWS, column_names, find_texts, missing_column
from ottenok.formats.fields import make_record
from ottenok.formats.levels import COLUMNS, Level, carried, check_level, found_rows
from ottenok.formats.sources import reporting
from ottenok.record import Record, is_missing
from ottenok.storage.spool import shown_name


class DataFrameInput:
    """A frame's rows as records, and their results as a frame of the same library."""

    def __init__(self, frame: Any, column: str | Sequence[str] | None, level: Level) -> None:
        self._library = _library_of(frame)
        check_level(level)
        self._frame, self._level = frame, level
        self._columns = [str(label) for label in frame.columns]
        if len(set(self._columns)) < len(self._columns):
            raise OttenokError("two columns of the frame have one name; rename one")
        asked = column_names(str(column) if isinstance(column, int) else column)
        for name in asked:
            if not names.find(self._columns, [name]):
                raise missing_column(name, self._columns)
        self._texts = names.find_all(self._columns, asked) or self._guess_texts()
        self._id_column = names.find(self._columns, names.ID)

    def __len__(self) -> int:
        return len(self._frame)

    def records(self) -> Iterator[Record]:
        title = names.find(self._columns, names.TITLE)
        read = [c for c in self._columns if c in (*self._texts, title, "entities")]
        for position, row in enumerate(self._library.rows(self._frame, read)):
            with reporting(f"the row at position {position}"):
                yield make_record(row, self._texts, position, whole=False, is_table=True)

    def with_results(self, documents: Iterable[Document]) -> Any:
        """`documents` are the results of `records`."""
        library, frame, level = self._library, self._frame, self._level
        found: dict[str, list[Any]] = {name: [] for name in COLUMNS[level] if name != "id"}
        positions = []
        for position, doc in enumerate(documents):
            for row in found_rows(doc, level):
                positions.append(position)
                for name, cells in found.items():
                    cells.append(row[name])
        taken = {name.casefold() for name in self._columns}
        ours = {
            shown_name(name, taken): library.series(cells, COLUMNS[level][name])
            for name, cells in found.items()
        }
        ids = {"id": library.column(frame, self._id_column)}
        if level == "documents":
            return library.extended(frame, ({} if self._id_column else ids) | ours)
        own = carried(self._columns, self._texts, level)
        theirs = ids | {name: library.column(frame, column) for column, name in own.items()}
        repeated = {name: library.take(series, positions) for name, series in theirs.items()}
        return library.frame({"id": repeated["id"]} | ours | repeated)

    def _guess_texts(self) -> list[str]:
        sample = islice(self._library.rows(self._frame, self._columns), SAMPLE_ROWS)
        try:
            return find_texts(self._columns, list(sample))
        except OttenokError as error:
            raise OttenokError(str(error).replace("--text-column", "`column`")) from None


class _Pandas:
    def __init__(self) -> None:
        import pandas

        self.frame, self._series = pandas.DataFrame, pandas.Series

    def rows(self, frame: Any, columns: list[str]) -> Iterator[dict[str, Any]]:
        for cells in zip(*(self.column(frame, name) for name in columns), strict=True):
            values = (None if is_missing(cell) else unpack_text(cell) for cell in cells)
            yield dict(zip(columns, values, strict=True))

    def column(self, frame: Any, name: str | None) -> Any:
        """With no name, what tells the rows apart."""
        if name is None:
            return self._series(frame.index.to_flat_index())
        return frame.iloc[:, list(map(str, frame.columns)).index(name)]

    def series(self, cells: list[Any], kind: type) -> Any:
        return self._series(cells, dtype=None if kind is str and any(cells) else _DTYPES[kind])

    def take(self, series: Any, positions: list[int]) -> Any:
        return series.take(positions).reset_index(drop=True)

    def extended(self, frame: Any, columns: dict[str, Any]) -> Any:
        return frame.assign(**{name: series.array for name, series in columns.items()})


_DTYPES = {str: object, int: "int64", float: "float64"}


class _Polars:
    def __init__(self) -> None:
        import polars

        self.frame, self._series = polars.DataFrame, polars.Series

    def rows(self, frame: Any, columns: list[str]) -> Iterator[dict[str, Any]]:
        for cells in frame[columns].iter_rows():
            yield dict(zip(columns, map(unpack_text, cells), strict=True))

    def column(self, frame: Any, name: str | None) -> Any:
        return self._series(range(len(frame))) if name is None else frame[name]

    def series(self, cells: list[Any], kind: Any) -> Any:
        return self._series(values=cells, dtype=kind)

    def take(self, series: Any, positions: list[int]) -> Any:
        return series.gather(self.series(positions, int))

    def extended(self, frame: Any, columns: dict[str, Any]) -> Any:
        return frame.with_columns(series.alias(name) for name, series in columns.items())


def _library_of(frame: object) -> _Pandas | _Polars:
    for kind in type(frame).__mro__:
        if kind.__name__ == "DataFrame" and kind.__module__.startswith(("pandas", "polars")):
            return _Pandas() if kind.__module__.startswith("pandas") else _Polars()
    raise OttenokError(f"expected a DataFrame of pandas or polars, got {type(frame).__name__}")
