"""The pair list: a table that the operator reads and edits."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice, product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal
from zipfile import is_zipfile

from ottenok.compatibility import check_version
from ottenok.document import Sign
from ottenok.errors import OttenokError
from ottenok.formats import Row, read_table, write_table
from ottenok.formats.binary import read_workbook
from ottenok.formats.grafting import graft, sheet_names
from ottenok.formats.groups import synonyms_path
from ottenok.formats.names import find, fold
from ottenok.formats.sources import open_sources, reporting
from ottenok.storage.atomic import atomic
from ottenok.storage.paths import StrPath
from ottenok.storage.values import cell_text
from ottenok.text.names import name_key
from ottenok.text.names.lists import read_groups

FORMAT_VERSION = 1
MIN_COUNT, MIN_DIFFERENCE = 2, 0.3

Decision = Literal["positive", "negative", "reject"]

_REQUIRED = {"subject": ["субъект", "кто"], "object": ["объект", "кого"]}
_OPTIONAL = {
    "positive": [],
    "negative": [],
    "difference": [],
    "automatic": [],
    "decision": ["решение", "label", "sign", "знак"],
    "example": [],
    "version": [],
}
_OUR_SHEET = re.compile(r"table(?: \(\d+\))?")
_HEADER_ROWS = 50
_DECISIONS = {
    word: decision
    for decision, words in {
        "accept": "accept accepted yes да принять принято",
        "reject": "reject rejected no нет отклонить отклонено",
        "positive": "positive pos позитив позитивное положительное",
        "negative": "negative neg негатив негативное отрицательное",
    }.items()
    for word in words.split()
}
# Spreadsheets may group the digits, or add a fraction of zeros.
_COUNT = re.compile(r"(\d{1,12}|\d{1,3}(?:[\s,']\d{3}){1,3})(?:[.,]0{1,2})?")


@dataclass(frozen=True, slots=True)
class Pair:
    subject: str
    object: str
    positive: int = 0
    negative: int = 0
    automatic: Sign | None = None
    """The sign that the thresholds give."""
    decision: Decision | None = None
    """The operator's word, which overrides them."""
    example: str = ""
    notes: Mapping[str, str] = field(default_factory=dict)
    """The operator's own columns."""

    @property
    def difference(self) -> float:
        return (self.positive - self.negative) / (self.positive + self.negative or 1)

    @property
    def majority(self) -> Sign | None:
        if self.positive == self.negative:
            return None
        return "positive" if self.positive > self.negative else "negative"

    @property
    def sign(self) -> Sign | None:
        """The sign that the pair is trusted with, if it is."""
        return None if self.decision == "reject" else self.decision or self.automatic

    def judged(self, min_count: int = MIN_COUNT, min_difference: float = MIN_DIFFERENCE) -> "Pair":
        passes = (
            self.positive + self.negative >= min_count and abs(self.difference) >= min_difference
        )
        return replace(self, automatic=self.majority if passes else None)

    def decided(self, word: str | None) -> "Pair":
        """Accepting fixes today's sign, so that later news cannot turn a decision round."""
        if not word or not word.strip():
            return replace(self, decision=None)
        meaning = _DECISIONS.get(fold(word))
        if meaning is None:
            raise OttenokError(
                f'the decision "{word[:40]}" is none of accept, reject, positive, negative'
            )
        if meaning == "reject":
            return replace(self, decision="reject")
        if meaning != "accept":
            return replace(self, decision="positive" if meaning == "positive" else "negative")
        if self.majority is None:
            raise OttenokError(
                f"{self.subject} → {self.object} has no commoner sign to accept; "
                "write positive or negative"
            )
        return replace(self, decision=self.majority)


def read_pairs(path: StrPath) -> Iterator[Pair]:
    """Of a workbook, only the list's own sheet is read: another may hold an old copy."""
    others = tuple(f"[{sheet}], row" for sheet in _sheets(Path(path))[1])
    for row in read_table(path, _REQUIRED, _OPTIONAL):
        if not row.place.rpartition(" ")[0].endswith(others):
            with reporting(row.place):
                pair = _parse(row)
            yield pair


def write_pairs(path: StrPath, pairs: Iterable[Pair]) -> None:
    """A workbook keeps its other sheets."""
    rows, columns = map(_cells, pairs), [*_REQUIRED, *_OPTIONAL]
    own, others = _sheets(Path(path))
    if not others:
        write_table(path, rows, columns)
        return
    if len(own) != 1:
        raise OttenokError(f"{path}: the pairs must be on one sheet")
    with TemporaryDirectory() as folder, atomic(path) as temporary:
        write_table(fresh := Path(folder, "pairs.xlsx"), rows, columns)
        graft(Path(path), own[0], fresh, temporary)


def _sheets(path: Path) -> tuple[list[str], list[str]]:
    """A workbook's sheets that hold the list, and the rest."""
    if path.suffix.lower() != ".xlsx" or not is_zipfile(path):
        return [], []
    with reporting(str(path)):
        names = sheet_names(path)
        listing = [
            sheet.name
            for source in open_sources(path)
            for sheet in (read_workbook(source) if names[1:] else ())
            if any(_is_header(cells) for _, cells in islice(sheet.rows, _HEADER_ROWS))
        ]
    own = list(filter(_OUR_SHEET.fullmatch, listing)) or listing[:1]
    return own, [name for name in names if name not in own] if names[1:] else []


def _is_header(cells: Iterable[object]) -> bool:
    texts = list(map(cell_text, cells))
    return all(find(texts, [name, *others]) for name, others in _REQUIRED.items())


def trusted_signs(path: StrPath) -> dict[tuple[str, str], Sign]:
    """Signs by the two `name_key`s, under every name in the synonyms file beside the list."""
    if Path(path).is_dir():
        raise OttenokError(f"{path} is a folder; name the pair list in it")
    file = synonyms_path(Path(path))
    groups: dict[str, list[str]] = {}
    for line in read_groups(file) if file.exists() else ():
        keys = [key for key in map(name_key, line) if key not in groups]
        groups |= dict.fromkeys(keys, keys)

    def members(name: str) -> list[str]:
        return groups.get(key := name_key(name), [key])

    return {
        ends: pair.sign
        for pair in read_pairs(path)
        if pair.sign
        for ends in product(members(pair.subject), members(pair.object))
    }


def _parse(row: Row) -> Pair:
    cells = {column: cell.strip() for column, cell in row.cells.items()}
    check_version("the pair list", _count(cells, "version") or FORMAT_VERSION, FORMAT_VERSION)
    if not (cells["subject"] and cells["object"]):
        raise OttenokError("a pair needs a subject and an object")
    pair = Pair(
        cells["subject"],
        cells["object"],
        _count(cells, "positive"),
        _count(cells, "negative"),
        example=cells.get("example", ""),
        notes={k: cell for k, cell in cells.items() if cell and k not in _REQUIRED | _OPTIONAL},
    )
    if "automatic" not in cells:
        return pair.judged().decided(cells.get("decision"))
    automatic = pair.decided(cells["automatic"]).decision
    if automatic in (None, pair.majority):
        return replace(pair, automatic=automatic and pair.majority).decided(cells.get("decision"))
    # The thresholds never give this, so the operator typed a decision in the wrong column.
    return pair.decided(cells.get("decision") or automatic)


def _count(cells: Mapping[str, str], column: str) -> int:
    if match := _COUNT.fullmatch(cells.get(column) or "0"):
        return int(re.sub(r"\D", "", match[1]))
    raise OttenokError(f'"{column}" must be a whole number, got "{cells[column][:40]}"')


def _cells(pair: Pair) -> dict[str, object]:
    return {
        **pair.notes,
        **{name: getattr(pair, name) for name in (*_REQUIRED, *_OPTIONAL) if name != "version"},
        "difference": round(pair.difference, 2),
        "version": FORMAT_VERSION,
    }
