"""Which period, or which value of a column, a document is counted under."""

import re
from collections.abc import Callable
from datetime import date, timedelta

from ottenok.document import Document
from ottenok.errors import OttenokError
from ottenok.formats.names import find
from ottenok.formats.tables import quoted
from ottenok.storage.values import cell_text

PERIODS: dict[str, Callable[[date], str]] = {
    "day": date.isoformat,
    "week": lambda day: (day - timedelta(days=day.weekday())).isoformat(),
    "month": lambda day: day.isoformat()[:7],
    "quarter": lambda day: f"{day.year}-Q{(day.month + 2) // 3}",
    "year": lambda day: str(day.year),
}


class Slicer:
    """A document without the date or the column gets an empty label."""

    def __init__(self, per: str | None, prefers_dates: bool) -> None:
        self.per = per
        self.is_period = per in PERIODS
        self._prefers_dates = prefers_dates
        self._first_columns: list[str] | None = None
        self._is_found = False

    def is_dated(self, document: Document) -> bool:
        """Whether it is sliced by its date. A column named "year" means itself."""
        if self._first_columns is None:
            self._first_columns = list(document.meta)
            if self.per and not self._prefers_dates and find(document.meta, [self.per]):
                self.is_period = False
        return self.is_period

    def __call__(self, document: Document, day: date | None) -> str:
        if self.per is None:
            return ""
        if self.is_dated(document):
            self._is_found |= day is not None
            return PERIODS[self.per](day) if day else ""
        if (column := find(document.meta, [self.per])) is None:
            return ""
        self._is_found, value = True, document.meta[column]
        # A workbook gives 5.0 where a CSV file gives 5.
        value = int(value) if isinstance(value, float) and value.is_integer() else value
        return " ".join(cell_text(value).split())

    def require_found(self) -> None:
        if self.per and self._first_columns is not None and not self._is_found:
            columns = quoted(self._first_columns)
            known = f"the results have {columns}" if columns else "the results have no columns"
            if self.is_period:
                raise OttenokError(
                    f"no document has a date; name its column with --date-column; {known}"
                )
            raise OttenokError(f'no column "{self.per}"; {known}')


def in_order(label: str) -> tuple[bool, list[str | int]]:
    """A sort key: 9 comes before 10, and the empty label last."""
    pieces = re.split(r"([0-9]{1,18})", label.casefold())
    return not label, [int(p) if index % 2 else p for index, p in enumerate(pieces)]
