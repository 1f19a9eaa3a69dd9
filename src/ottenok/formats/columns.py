"""Which columns of a table, or keys of a record, hold the text."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from ottenok.errors import OttenokError
from ottenok.formats import names
from ottenok.formats.tables import quoted

Sample = Sequence[Mapping[str, Any]]
SAMPLE_ROWS = 200

_PROSE = re.compile(r"[а-яё][^а-яё\s]{0,3}\s+\S{0,3}[а-яё]", re.IGNORECASE)
_RUSSIAN = re.compile("[а-яё]", re.IGNORECASE)
_ANYTHING = re.compile(r"\S")
_CODE = re.compile(r"\A[a-z][a-z_/-]*\Z")
_STATEMENT = re.compile(r"[а-яё]{3}[.!?…]|(?:[а-яё]\S*\s+){4}", re.IGNORECASE)
_TEXT_WORD = re.compile(r"\b(?:текст|text|отзыв|мнение|впечатлени[ея]|обращение|жалоба)\b")


def column_names(given: str | Sequence[str] | None) -> list[str]:
    """What a caller gave as the text's column, or columns."""
    listed = [given] if isinstance(given, str) else [] if given is None else given
    if not isinstance(listed, Sequence) or not all(isinstance(name, str) for name in listed):
        raise OttenokError(f"expected a column's name or a list of names, got {given!r:.80}")
    return [name for name in listed if name]


def find_texts(columns: Sequence[str], sample: Sample) -> list[str]:
    """A review's pros, cons and comment, in this order; or else the one column of texts."""
    parts = _pros_and_cons(columns, sample)
    if not parts:
        return [find_text(columns, sample, None)]
    named = names.find_all(columns, names.TEXT)
    comment = (_having(_PROSE, named, sample) or _having(_RUSSIAN, named, sample) or named)[:1]
    return parts + comment


def find_text(columns: Sequence[str], sample: Sample, asked: str | None) -> str:
    """The column asked for, or the one named like a text, or the only one with Russian prose."""
    if asked:
        if column := names.find(columns, [asked]):
            return column
        raise missing_column(asked, columns)
    named, sure = names.find_all(columns, names.TEXT), names.find_all(columns, names.SURELY_TEXT)
    if found := _having(_RUSSIAN, sure, sample) or _having(_PROSE, named, sample):
        return found[0]
    title = names.find(columns, names.TITLE)
    prose = [column for column in _having(_PROSE, columns, sample) if column != title]
    # A blank «Комментарий» may stand beside the real text.
    rivals = sure or _having(_ANYTHING, named, sample)
    if not prose and (found := [*_having(_RUSSIAN, named, sample), *rivals, *named]):
        return found[0]
    if not prose and (title or len(columns) == 1):
        return title or columns[0]
    if len(prose) == 1 and (not rivals or _TEXT_WORD.search(names.fold(prose[0]))):
        return prose[0]
    raise _unclear([*rivals, *prose] if prose else columns)


def find_sheet_text(columns: Sequence[str], sample: Sample, shared: Collection[str]) -> str | None:
    """For a sheet that names no text, beside one that does and has the `shared` columns.

    Notes and summaries are not read: a sheet of texts has statements, under a like header.
    """
    found = [c for c in columns if 2 * sum(_holds(_STATEMENT, r[c]) for r in sample) > len(sample)]
    if len(found) == 1 and (_TEXT_WORD.search(names.fold(found[0])) or names.find(columns, shared)):
        return found[0]
    return None


def other_texts(columns: Sequence[str], sample: Sample, read: Collection[str]) -> list[str]:
    """Columns that are not read, though they are named like a text and have prose."""
    named = [c for c in columns if names.fold(c) in names.TEXT or _TEXT_WORD.match(names.fold(c))]
    return _having(_PROSE, [column for column in named if column not in read], sample)


class TextKeys:
    """Finds the text in each record of a file. Records may differ, so there is no sample."""

    def __init__(self, asked: Sequence[str]) -> None:
        self._asked = asked
        self._seen: set[str] = set()

    def __call__(self, record: Mapping[str, Any]) -> list[str]:
        keys = list(record)
        found = names.find_all(keys, self._asked) if self._asked else self._guess(keys, [record])
        if not found:
            raise OttenokError(
                f"no {quoted(self._asked or ['text'])} among the keys {keys[:20]}; "
                "pick one with --text-column"
            )
        self._seen.update(found)
        return found

    def check_all_seen(self) -> None:
        for name in self._asked:
            if self._seen and not names.find(self._seen, [name]):
                raise OttenokError(f'no record has the key "{name}"')

    def _guess(self, keys: list[str], sample: Sample) -> list[str]:
        if _pros_and_cons(keys, sample):
            return find_texts(keys, sample)
        if sure := names.find(keys, names.SURELY_TEXT):
            return [sure]
        named = names.find_all(keys, names.TEXT)
        if found := _having(_PROSE, named, sample) or _having(_RUSSIAN, named, sample):
            return found[:1]
        if _having(_CODE, named[:1], sample) and named[0] not in self._seen:
            return [find_text(keys, sample, None)]  # Such as "content": "video".
        return named[:1]


def missing_column(name: str, columns: Sequence[str]) -> OttenokError:
    return OttenokError(f'no column "{name}" among {quoted(columns)}')


def _pros_and_cons(columns: Sequence[str], sample: Sample) -> list[str]:
    """«Плюсы» may as well count votes."""
    return [
        column
        for column in names.find_all(columns, names.PROS + names.CONS)
        if _having(_RUSSIAN, [column], sample)
        or all(row.get(column) in (None, "") for row in sample)
    ]


def _having(pattern: re.Pattern[str], columns: Sequence[str], sample: Sample) -> list[str]:
    return [c for c in columns if any(_holds(pattern, row.get(c)) for row in sample)]


def _holds(pattern: re.Pattern[str], cell: Any) -> bool:
    return isinstance(cell, str) and bool(pattern.search(cell[:2000]))


def _unclear(columns: Sequence[str]) -> OttenokError:
    return OttenokError(
        f"cannot tell which column holds the text; pick from {quoted(columns)} with --text-column"
    )
