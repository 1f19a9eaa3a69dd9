"""Which row of a table names its columns, if any does."""

import re
from collections import Counter
from collections.abc import Collection
from itertools import chain, islice, zip_longest
from typing import Any

from ottenok.formats.binary import Rows
from ottenok.formats.names import fold
from ottenok.storage.values import cell_text, is_empty

_SAMPLE_ROWS = 40
_TITLE_ROWS = 6
_NUMBER = re.compile(r"^\d[\d.,:T -]*$")
_WORDS = re.compile(r"[^\W\d]\W+[^\W\d]")
_DATA = re.compile(_NUMBER.pattern + r"|\w{4}[.!…]$|\w!|(?:\s\S+){3}(?<![?:)])$")
# How Russian column names begin or end; the words are model-written.
_COLUMN_NAME = re.compile(
    r"^(?:текст|отзыв|комментари|мнени|впечатлени|ответ|вопрос|описани|сообщени|обращени|заголов[ок]{2}"
    r"|названи|наименовани|оценк|рейтинг|метк|класс|тональност|автор|имя|фио|дат|тип|тем|категори"
    r"|источник|плюс|минус|достоинств|недостатк|фраз|цитат|новост|что|кто)[аяеиыйь]?\b|[?:]$"
)


def from_header(rows: Rows, known: Collection[str], is_sheet: bool) -> Rows:
    """The header and what is below it. A table that has none gets an empty one."""
    sample = list(islice(rows, _SAMPLE_ROWS))
    if not sample:
        return
    top = [cells for _, cells in sample]
    extents = Counter(map(extent, top))
    usual = max(extents, key=lambda width: (extents[width], width))
    first_full = next(index for index, cells in enumerate(top) if extent(cells) >= usual)

    def known_names(index: int) -> int:
        filled = _filled(top[index])
        # A title such as «Отзывы» bears a column's name too, and so can a cell of the data.
        if len(filled) < min(2, usual):
            return 0
        if index > first_full and (
            _is_data(top[index]) or _count_names(top[index]) < _count_names(top[first_full])
        ):
            return 0
        return sum(len(cell) < 100 and fold(cell) in known for cell in filled)

    start = max(range(min(len(top), first_full + _TITLE_ROWS)), key=known_names)
    if not known_names(start):
        start = next(i for i, cells in enumerate(top) if not _is_title(cells, usual))
        if not _is_header(top[start], top[start + 1 :]):
            yield 0, [None] * max(extents)
            texts = [row for row in sample[:start] if _is_text(row[1], top[start:])]
            yield from chain(texts, sample[start:], rows)
            return
    if start and _has_subheadings(top[start - 1], top[start]):
        start -= 1
    (number, header), end = sample[start], start + 1
    if top[end:] and _has_subheadings(header, top[end]):
        header, end = _with_subheadings(header, top[end], known), end + 1
    yield number, header if is_sheet else header[: max(extents)]
    yield from _without_repeats(chain(sample[end:], rows), top[:end], header)


def _is_text(cells: list[Any], below: list[list[Any]]) -> bool:
    """Whether a short row, with no header under it, is a text that lacks its other cells."""
    index = extent(cells) - 1
    return not _count_names(cells) and any(
        _WORDS.search(cell_text(cell)) for row in below for cell in row[index : index + 1]
    )


def _has_subheadings(upper: list[Any], lower: list[Any]) -> bool:
    """Whether «Оценка» spans «цена» and «качество», while the other names have nothing below."""
    # A name with nothing below it, a name over a subheading, and a subheading alone.
    shape = "".join(
        " sNB"[2 * (not is_empty(above)) + (not is_empty(below))]
        for above, below in zip_longest(upper, lower)
    )
    is_shaped = re.fullmatch(r"(?:[ N]|Bs+)+", shape) and "N" in shape and "B" in shape
    return bool(is_shaped) and not _is_data(upper) and not _is_data(lower)


def _with_subheadings(upper: list[Any], lower: list[Any], known: Collection[str]) -> list[Any]:
    header, group = [], ""
    for above, below in zip_longest(upper, lower):
        group, name = cell_text(above).strip() or group, cell_text(below).strip()
        header.append(above if not name else name if fold(name) in known else f"{group} {name}")
    return header


def _without_repeats(rows: Rows, heading: list[list[Any]], header: list[Any]) -> Rows:
    """Printed pages repeat the heading. So do joined files, with the columns in any order."""
    repeats, names, order = set(map(_signature, heading)), _signature(header), None
    for number, cells in rows:
        found = _signature(cells)
        if found == names or (len(set(found)) == len(found) and sorted(found) == sorted(names)):
            order = None if found == names else [found.index(name) for name in names]
        elif found not in repeats:
            if order:
                padded = cells + [None] * (len(order) - len(cells))
                cells = [padded[index] for index in order] + padded[len(order) :]
            yield number, cells


def _signature(cells: list[Any]) -> tuple[str, ...]:
    return tuple("" if c is None else str(c)[:200].strip().lower() for c in cells[: extent(cells)])


def _is_title(cells: list[Any], usual: int) -> bool:
    filled = len(_filled(cells))
    return extent(cells) < usual and (filled == 1 or 2 * filled <= usual)


def _is_header(cells: list[Any], below: list[list[Any]]) -> bool:
    """In doubt it is not: a header taken for a text costs less than a text lost."""
    if _is_data(cells):
        return False
    filled = _filled(cells)
    return (
        any(_COLUMN_NAME.search(fold(cell)) for cell in filled)
        or 2 * _count_names(cells) > len(filled)
        or any(
            not is_empty(name) and _NUMBER.match(cell_text(cell))
            for row in below[:1]
            for name, cell in zip(cells, row, strict=False)
            if row[1:]
        )
    )


def _count_names(cells: list[Any]) -> int:
    return sum(
        (cell.isascii() and not _NUMBER.match(cell)) or bool(_COLUMN_NAME.search(fold(cell)))
        for cell in _filled(cells)
    )


def _filled(cells: list[Any]) -> list[str]:
    return [cell_text(cell)[:200] for cell in cells if not is_empty(cell)]


def _is_data(cells: list[Any]) -> bool:
    """Whether a row has a number or a statement. A survey's columns are named by questions."""
    return any(_DATA.search(cell_text(cell).strip()[-200:]) for cell in cells)


def extent(cells: list[Any]) -> int:
    return next((i for i in range(len(cells), 0, -1) if not is_empty(cells[i - 1])), 0)
