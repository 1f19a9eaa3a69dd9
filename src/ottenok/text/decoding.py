"""Bytes to text, in the encodings that Russian files come in."""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE, BOM_UTF32_BE, BOM_UTF32_LE
from itertools import islice
from os import PathLike
from pathlib import Path

from ottenok.errors import OttenokError
from ottenok.text.morphology import dictionary

_NARROW = ["cp1251", "koi8_r", "cp866", "mac_cyrillic"]  # The first wins a tie.
_NARROW_WORD = re.compile(rb"[\x80-\xff]{4,}")
_SAMPLE_WORDS = 300
_WIDE = ["utf_8", "utf_16_le", "utf_16_be"]


def find_encoding(data: bytes) -> str:
    """The encoding of a file, from the whole of it or from its start."""
    if data.startswith((BOM_UTF32_LE, BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        return "utf-16"
    # One torn letter must not turn a whole UTF-8 file into windows-1251.
    text = data.decode(errors="replace")
    torn = text.count("\ufffd") - data.count("\ufffd".encode())
    continued = len(data) - len(text)
    # In UTF-16 every space and Latin letter has a zero byte; scraped text may have a stray one.
    is_wide = 50 * data.count(0) > len(data)
    if 10 * torn <= continued and (continued or not is_wide):
        return "utf-8"
    if not is_wide:
        return _narrow_encoding(data)

    from charset_normalizer import from_bytes

    # Threshold 1 keeps untidy text, such as a row of symbols, from being refused as noise.
    best = from_bytes(data, cp_isolation=_WIDE, threshold=1.0).best()
    return best.encoding if best else "utf-8"


def _narrow_encoding(data: bytes) -> str:
    """The one that gives the most Russian words. Letter statistics fail on a short file."""
    words = [match[0] for match in islice(_NARROW_WORD.finditer(data), _SAMPLE_WORDS)]

    def known_words(encoding: str) -> int:
        return sum(dictionary().word_is_known(w.decode(encoding, "replace").lower()) for w in words)

    return max(_NARROW, key=known_words)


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
