"""TSKV, in which Yandex publishes its data: a record a line, as key=value with tabs between."""

import re
from collections.abc import Iterator

from ottenok.errors import OttenokError
from ottenok.formats.jsons import Item
from ottenok.formats.lines import numbered_lines
from ottenok.formats.sources import OnError, Source, reporting

OPENING = re.compile(rb"(?:tskv\t|[a-zA-Z][\w.-]*=[^\t\n]*\t)[a-zA-Z][\w.-]*=")
_ESCAPE = re.compile(r"\\([tnr0\\=\"'])")
_ESCAPED = {"t": "\t", "n": "\n", "r": "\r", "0": "\0"}


def read_tskv(source: Source, on_error: OnError) -> Iterator[Item]:
    for number, line in numbered_lines(source, on_error):
        place = f"{source.name}, line {number}"
        with reporting(place, on_error):
            cells = line.removeprefix("tskv\t").rstrip("\t\r\n").split("\t")
            if not all("=" in cell for cell in cells):
                raise OttenokError("not TSKV: expected key=value, with tabs between")
            pairs = (cell.split("=", 1) for cell in cells)
            yield place, f"{source.name}:{number}", {key: _unescape(text) for key, text in pairs}


def _unescape(text: str) -> str:
    return _ESCAPE.sub(lambda match: _ESCAPED.get(match[1], match[1]), text)
