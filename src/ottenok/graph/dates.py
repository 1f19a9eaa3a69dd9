"""Dates for work that can go on without them."""

from dataclasses import dataclass
from datetime import date
from typing import Self

from ottenok.document import Document
from ottenok.errors import OttenokError
from ottenok.formats.dates import document_date, parse_date


@dataclass(frozen=True, slots=True)
class Period:
    """Both days are in it. An unknown day is only in the period that has no ends."""

    first: date = date.min
    last: date = date.max

    @classmethod
    def between(cls, since: date | str | None, until: date | str | None) -> Self:
        first, last = parse_date(since or date.min), parse_date(until or date.max)
        if first > last:
            raise OttenokError(f"the period starts on {first}, after its end on {last}")
        return cls(first, last)

    def __contains__(self, day: date | None) -> bool:
        return self.first <= day <= self.last if day else self == Period()


@dataclass(slots=True)
class DateReader:
    """Gives None for a date that it cannot read, and remembers why."""

    column: str | None = None
    day_first: bool | None = None
    found: int = 0
    unread: int = 0
    first_problem: str = ""

    def __call__(self, document: Document) -> date | None:
        try:
            day = document_date(document.meta, key=self.column, day_first=self.day_first)
        except OttenokError as error:
            self.unread += 1
            self.first_problem = self.first_problem or f"{document.id}: {error}"
            return None
        self.found += day is not None
        return day

    @property
    def complaint(self) -> str | None:
        if self.unread:
            return f"unreadable dates count as missing ({self.unread:,}); {self.first_problem}"
        if self.column and not self.found:
            return f'no document has a date under "{self.column}"'
        return None
