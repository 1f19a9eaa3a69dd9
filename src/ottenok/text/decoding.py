"""Bytes to text, in the encodings that Russian files come in."""

from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from os import PathLike
from pathlib import Path

from ottenok.errors import OttenokError

_NARROW = ["cp1251", "koi8_r", "cp866"]
_WIDE = ["utf_8", "utf_16_le", "utf_16_be"]


def find_encoding(data: bytes) -> str:
    """The encoding of a file, from the whole of it or from its start."""
    if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        return "utf-16"
    # One torn letter must not turn a whole UTF-8 file into windows-1251.
    text = data.decode(errors="replace")
    torn = text.count("\ufffd") - data.count("\ufffd".encode())
    if b"\0" not in data and 10 * torn <= len(data) - len(text):
        return "utf-8"

    from charset_normalizer import from_bytes

    # Threshold 1 keeps untidy text, such as a row of symbols, from being refused as noise.
    best = from_bytes(data, cp_isolation=_WIDE if b"\0" in data else _NARROW, threshold=1.0).best()
    return best.encoding if best else "utf-8"


def decode(data: bytes) -> str:
    """The text, without its byte order mark. Line ends stay as they are."""
    try:
        return data.decode(find_encoding(data)).removeprefix("\ufeff")
    except UnicodeError as error:
        raise OttenokError("not text in a known encoding; save it as UTF-8") from error


def read_text(path: str | PathLike[str]) -> str:
    try:
        return decode(Path(path).read_bytes())
    except OSError as error:
        raise OttenokError(f"{path}: {error.strerror}") from error
    except OttenokError as error:
        raise OttenokError(f"{path}: {error}") from error
