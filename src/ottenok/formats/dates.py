"""A document's date, from whichever of its fields holds one."""

import re
from collections.abc import Mapping
from datetime import UTC, date, datetime, timedelta
from typing import Any

from ottenok.errors import OttenokError
from ottenok.formats import names
from ottenok.storage.values import is_empty

DATE_KEYS = (
    *("date", "дата", "published", "published at", "publication date", "publish date", "pubdate"),
    *("pub date", "publishedat", "date published", "дата публикации", "опубликовано", "datetime"),
    *("дата и время", "дата отзыва", "created", "created at", "createdat", "дата создания"),
    *("timestamp", "date unixtime", "time", "время публикации", "время", "day", "день"),
)
_MONTHS = {
    stem: number
    for stems in (
        "янв фев мар апр май июн июл авг сен окт ноя дек",
        "jan feb mar apr may jun jul aug sep oct nov dec",
    )
    for number, stem in enumerate(stems.split(), 1)
} | {"мая": 5}
_YEAR_FIRST = re.compile(r"(?<!\d)(\d{4})([-./])(\d\d?)\2(\d\d?)(?!\d)")
_YEAR_LAST = re.compile(r"(?<![\d:])(\d\d?)([-./])(\d\d?)\2(\d{4}|\d\d)(?!\d)")
_DAY_MONTH = re.compile(
    r"(?<![\d:])(?P<day>\d\d?)(?:-?(?:го|е|st|nd|rd|th))?»?[\s.-]*(?P<month>[^\W\d]{3,})"
    r"[\s.,-]*(?P<year>\d{4}|\d\d)(?![\d:])"
)
_MONTH_DAY = re.compile(
    r"(?P<month>[^\W\d]{3,})\.?\s+(?P<day>\d\d?)(?!\d).*?(?<![\d+-])(?P<year>\d{4})(?!\d)"
)
_TIME_OF_DAY = re.compile(r"\d\d?(?::\d\d){1,2}")
_EXCEL_EPOCH = date(1899, 12, 30)
_MAX_LENGTH = 80


def document_date(
    meta: Mapping[str, Any], *, key: str | None = None, day_first: bool | None = None
) -> date | None:
    """The date under `key` or a usual name; None if there is none. See `parse_date`."""
    filled = [k for k, v in meta.items() if not (is_empty(v) or _TIME_OF_DAY.fullmatch(str(v)))]
    found = names.find(filled, [key] if key else DATE_KEYS)
    return None if found is None else parse_date(meta[found], day_first=day_first)


def parse_date(value: object, *, day_first: bool | None = None) -> date:
    """The day as written, with no change of time zone; unix time is read in UTC.

    Raises OttenokError for what is not a date, and for 01/02/2024 unless `day_first` is given.
    """
    if isinstance(value, date):
        return value.date() if isinstance(value, datetime) else value
    text = str(value).strip().lower()
    try:
        if len(text) > _MAX_LENGTH:
            raise ValueError
        if number := re.fullmatch(r"(\d+)(?:[.,]\d+)?", text):
            return _from_number(int(number[1]))
        return _from_text(text, day_first)
    except (ValueError, KeyError, OverflowError, OSError) as error:
        raise OttenokError(
            f"cannot read {str(value)[:_MAX_LENGTH]!r} as a date; write it like 2024-12-31"
        ) from error


def _from_number(number: int) -> date:
    digits = len(str(number))
    if digits == 5:
        return _EXCEL_EPOCH + timedelta(days=number)
    if digits in (8, 14):
        return date.fromisoformat(str(number)[:8])
    # Unix time in seconds, or in their thousandths, millionths or billionths.
    for scale in (1, 10**3, 10**6, 10**9):
        if 10**8 <= number // scale < 10**10:
            return datetime.fromtimestamp(number // scale, UTC).date()
    raise ValueError


def _from_text(text: str, day_first: bool | None) -> date:
    if match := _YEAR_FIRST.search(text):
        return date(int(match[1]), int(match[3]), int(match[4]))
    if match := _YEAR_LAST.search(text):
        day, month = int(match[1]), int(match[3])
        # With dots the day always comes first.
        if match[2] != ".":
            if day_first is None and day != month and max(day, month) <= 12:
                raise OttenokError(
                    f"the date {match[0]} could have the day or the month first; "
                    "write it like 2024-12-31 or 31.12.2024"
                )
            if day_first is False or (day_first is None and month > 12):
                day, month = month, day
        return date(_year(match[4]), month, day)
    if match := _DAY_MONTH.search(text) or _MONTH_DAY.search(text):
        return date(_year(match["year"]), _MONTHS[match["month"][:3]], int(match["day"]))
    raise ValueError


def _year(text: str) -> int:
    return int(text) if len(text) == 4 else datetime.strptime(text, "%y").year
