"""Bytes to text, in the encodings that Russian files come in."""

import re
from os import PathLike
from pathlib import Path

from ottenok.errors import OttenokError

REMEDY = "save it as UTF-8, or name its encoding with `--encoding`"
_SMALL_LETTER = re.compile(rb"[\xe0-\xff]")
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1251", "koi8-r", "cp866", "mac-cyrillic"),
)


def find_encoding(data: bytes) -> str:
    """The encoding of a file, from the whole of it or from its start."""
    # For one torn letter, chardet would read a whole UTF-8 file as KOI8-R.
    text = data.decode(errors="replace")
    if len(data) - len(text) > 5 * (text.count("\ufffd") - data.count("\ufffd".encode())):
        return "utf-8"

    import chardet

    # The capitals of windows-1251 are the small letters of KOI8-R, and «МТС» is the likelier.
    has_capitals_only = not _SMALL_LETTER.search(data)
    allowed = [name for name in _ENCODINGS if not (has_capitals_only and name == "koi8-r")]
    found = chardet.detect(data, include_encodings=allowed, no_match_encoding="utf-8")
    return found["encoding"] or "utf-8"


def check_encoding(name: str) -> None:
    try:
        b"\0\0\0\0".decode(name)
    except (LookupError, ValueError, TypeError) as error:
        raise OttenokError(f"unknown encoding {name!r}; try utf-8, cp1251 or koi8-r") from error


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text, without its byte order mark. Line ends stay as they are."""
    try:
        return data.decode(encoding or find_encoding(data)).removeprefix("\ufeff")
    except UnicodeError as error:
        raise OttenokError(f"not text in {encoding or 'a known encoding'}; {REMEDY}") from error


def read_text(path: str | PathLike[str]) -> str:
    try:
        return decode(Path(path).read_bytes())
    except OSError as error:
        raise OttenokError(f"{path}: {error.strerror}") from error
    except OttenokError as error:
        raise OttenokError(f"{path}: {error}") from error
