"""Bytes to text, in the encodings that Russian files come in."""

from os import PathLike
from pathlib import Path

from charset_normalizer import from_bytes

from ottenok.errors import OttenokError

_ENCODINGS = ["utf_8", "utf_16", "cp1251", "koi8_r", "cp866"]


def decode(data: bytes) -> str:
    """The text, without its byte order mark. Line ends stay as they are."""
    # Threshold 1 keeps untidy text, such as a row of symbols, from being refused as noise.
    best = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0).best()
    if best is None:
        raise OttenokError("not text in a known encoding; save it as UTF-8")
    return str(best)


def read_text(path: str | PathLike[str]) -> str:
    try:
        return decode(Path(path).read_bytes())
    except OSError as error:
        raise OttenokError(f"{path}: {error.strerror}") from error
    except OttenokError as error:
        raise OttenokError(f"{path}: {error}") from error
