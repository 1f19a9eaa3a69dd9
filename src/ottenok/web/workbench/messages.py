"""The library's messages as the page shows them: in its language, with no flags or server paths.

`messages.tsv` pairs each English clause with its Russian; {} stands for whatever varies.
"""

import re
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Annotated

from fastapi import Depends, Request

_COMMAND_LINE = re.compile(r"(?<!\S)`?--[a-z]|`ottenok ")
_FOLDERS = re.compile(r"(?<![^\s\"'(])(?:[A-Za-z]:)?[/\\](?:[^/\\:;\"'\n]+[/\\])+")
_PLACE = re.compile(r", (line|row|record) (?=\d)")
_PLACES = {"line": "строка", "row": "строка", "record": "запись"}


def for_page(message: str, language: str) -> str:
    cause, *remedies = _FOLDERS.sub("", message).split("; ")
    ways = ([way for way in r.split(", or ") if not _COMMAND_LINE.search(way)] for r in remedies)
    clauses = [cause, *(", or ".join(kept) for kept in ways if kept)]
    if language != "ru":
        return "; ".join(clauses)
    return _PLACE.sub(lambda m: f", {_PLACES[m[1]]} ", "; ".join(map(in_russian, clauses)))


def in_russian(clause: str) -> str:
    for pattern, translation in _translations():
        if match := pattern.fullmatch(clause):
            place, *values = match.groups("")
            return place + translation.format(*values)
    return clause


def speaker(request: Request) -> Callable[[str], str]:
    return partial(for_page, language=request.headers.get("accept-language", "")[:2])


Say = Annotated[Callable[[str], str], Depends(speaker)]


@cache
def _translations() -> list[tuple[re.Pattern[str], str]]:
    lines = Path(__file__).with_suffix(".tsv").read_text("utf-8").splitlines()
    pairs = [line.split("\t") for line in lines]
    # The longest first, since a short one may fit inside it.
    pairs.sort(key=lambda pair: -len(pair[0]))
    return [
        (
            re.compile("(.*?: )??" + "(.*?)".join(map(re.escape, english.split("{}"))), re.DOTALL),
            russian,
        )
        for english, russian in pairs
    ]
