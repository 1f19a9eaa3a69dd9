"""Text files line by line, in flat memory."""

import io
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, cast

from ottenok.errors import OttenokError
from ottenok.formats.sources import MB, OnError, Source, reporting
from ottenok.record import MAX_TEXT_LENGTH
from ottenok.text.decoding import REMEDY, find_encoding

# The longest text, with every letter written as a JSON escape.
MAX_LINE_LENGTH = 6 * MAX_TEXT_LENGTH + MB
_HEAD_SIZE = MB // 4
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_UNDECODED = re.compile("[\udc80-\udcff]")


def read_lines(source: Source) -> Iterator[str]:
    """Lines with their ends. Pass each to `check_decoded`, so that a bad byte costs one line."""
    head, source = peek(source)
    encoding = source.encoding or find_encoding(head)
    check_not_binary(head.decode(encoding, "replace"))
    text = io.TextIOWrapper(source.stream, encoding, "surrogateescape", newline="")
    try:
        while line := text.readline(MAX_LINE_LENGTH):
            if len(line) == MAX_LINE_LENGTH:
                raise OttenokError(f"a line passes the limit of {MAX_LINE_LENGTH:,} characters")
            # Files joined with `cat` have a byte order mark in the middle too.
            yield line.removeprefix("\ufeff")
    except UnicodeError as error:
        raise OttenokError(f"broken {encoding} text: {error}") from error


def numbered_lines(source: Source, on_error: OnError) -> Iterator[tuple[int, str]]:
    """The lines that are not blank."""
    for number, line in enumerate(read_lines(source), 1):
        with reporting(f"{source.name}, line {number}", on_error):
            check_decoded(line)
            if line and not line.isspace():
                yield number, line


def check_decoded(text: str) -> None:
    if _UNDECODED.search(text):
        raise OttenokError(f"has bytes that are not in the file's encoding; {REMEDY}")


def check_not_binary(text: str) -> None:
    head = text[:_HEAD_SIZE]
    if len(_CONTROL.findall(head)) > max(4, len(head) // 20):
        raise OttenokError("binary data, not text")


def peek(source: Source) -> tuple[bytes, Source]:
    """The first bytes, and the source with them put back. Pipes and archives cannot seek."""
    stream, head = cast(io.BufferedIOBase, source.stream), b""
    # A cut archive says so again when its end is reached, after giving the lines that it has.
    with suppress(EOFError):
        while len(head) < _HEAD_SIZE and (chunk := stream.read1(_HEAD_SIZE - len(head))):
            head += chunk
            if source.is_live and _is_enough(head, source):
                break
    return head, replace(source, stream=io.BufferedReader(_Rejoined(head, stream)))


def _is_enough(head: bytes, source: Source) -> bool:
    """Whether it is whole records in a plain encoding. Their writer may be awaiting an answer."""
    text = head.decode(source.encoding or "utf-8", "replace").lstrip("\ufeff \r\n")
    if not text.endswith("\n") or (not source.encoding and re.search("[\0\ufffd]", text)):
        return False
    return source.format == "lines" or bool(re.match(r'\{\s*".*\}\s*\n', text))


class _Rejoined(io.RawIOBase):
    def __init__(self, head: bytes, rest: io.BufferedIOBase) -> None:
        self._head = io.BytesIO(head)
        self._rest = rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._head.read(len(buffer)) or self._rest.read1(len(buffer))
        buffer[: len(data)] = data
        return len(data)
