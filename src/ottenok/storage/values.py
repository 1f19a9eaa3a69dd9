"""Values on their way into and out of JSON and table cells."""

import json
import math
import re
from collections.abc import Mapping
from datetime import date, datetime, time
from typing import Any

from ottenok.errors import OttenokError

MAX_DEPTH = 100
_TOO_DEEP = f"nested deeper than the limit of {MAX_DEPTH} levels"
_SURROGATE = re.compile("[\ud800-\udfff]")
_DATE_TAG = "\0date"


def parse_json(text: str) -> Any:
    try:
        return json.loads(text, strict=False)
    except RecursionError as error:
        raise OttenokError(_TOO_DEEP) from error
    except json.JSONDecodeError as error:
        line = f"line {error.lineno}, " if "\n" in text.strip() else ""
        raise OttenokError(f"not valid JSON: {error.msg} ({line}column {error.colno})") from error
    except ValueError as error:
        raise OttenokError("a number has too many digits") from error


def plain(value: Any, *, keep_dates: bool = False, depth: int = MAX_DEPTH) -> Any:
    """The value in JSON's own terms: no NaN, no half of a surrogate pair, dates as ISO text."""
    if isinstance(value, str):
        return _SURROGATE.sub("\ufffd", value)
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, int | None):
        return value
    if isinstance(value, Mapping | list | tuple):
        if depth == 0:
            raise OttenokError(_TOO_DEEP)
        if isinstance(value, Mapping):
            return {
                plain(str(key)): plain(item, keep_dates=keep_dates, depth=depth - 1)
                for key, item in value.items()
            }
        return [plain(item, keep_dates=keep_dates, depth=depth - 1) for item in value]
    if isinstance(value, date) and keep_dates:
        return value
    if isinstance(value, date | time):
        return value.isoformat()
    return value.hex() if isinstance(value, bytes) else str(value)


def json_line(value: Any, *, keep_dates: bool = False) -> bytes:
    """One line of valid JSON. Dates that it keeps are for `restore` alone to read."""
    try:
        line = json.dumps(value, ensure_ascii=False, allow_nan=False).encode()
    except (TypeError, ValueError, RecursionError):
        # Room for the record that wraps a value of the greatest depth.
        value = plain(value, keep_dates=keep_dates, depth=2 * MAX_DEPTH)
        line = json.dumps(value, ensure_ascii=False, default=_tag).encode()
    # Some readers, str.splitlines among them, take these for line ends.
    for character in "\x85\u2028\u2029":
        line = line.replace(character.encode(), b"\\u%04x" % ord(character))
    return line + b"\n"


def restore(line: bytes) -> Any:
    return json.loads(line, object_hook=_untag)


def _tag(day: date) -> dict[str, str]:
    return {_DATE_TAG: day.isoformat()}


def _untag(item: dict[str, Any]) -> Any:
    if _DATE_TAG not in item:
        return item
    text = item[_DATE_TAG]
    return (datetime if "T" in text else date).fromisoformat(text)


def cell_text(value: Any) -> str:
    value = plain(value)
    if isinstance(value, str | None):
        return value or ""
    return json.dumps(value, ensure_ascii=False)


def is_empty(value: Any) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())
