"""Which column or key holds the text, the title and the id."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from ottenok.errors import OttenokError
from ottenok.formats import names
from ottenok.formats.tables import quoted
from ottenok.record import Record
from ottenok.storage.values import cell_text, is_empty, plain

_PROSE = re.compile(r"[а-яё][^а-яё\s]{0,3}\s+\S{0,3}[а-яё]", re.IGNORECASE)


def find_text(
    columns: Sequence[str], sample: Sequence[Mapping[str, Any]], asked: str | None
) -> str:
    """The column asked for, or the one named like a text, or the only one with Russian prose."""
    if column := names.find(columns, [asked] if asked else names.SURELY_TEXT):
        return column
    if asked:
        raise OttenokError(f'no column "{asked}" among {quoted(columns)}')
    # A blank «Комментарий» may stand beside the real text.
    filled = [column for column in columns if not all(is_empty(row.get(column)) for row in sample)]
    if column := names.find(filled, names.TEXT):
        return column
    prose = {
        column
        for row in sample
        for column, cell in row.items()
        if isinstance(cell, str) and _PROSE.search(cell)
    }
    title = names.find(columns, names.TITLE)
    candidates = [column for column in columns if column in prose - {title}]
    if not candidates and (column := names.find(columns, names.TEXT) or title):
        return column
    if len(candidates or columns) == 1:
        return (candidates or columns)[0]
    raise OttenokError(
        f"cannot tell which column holds the text; pick one of {quoted(candidates or columns)} "
        "with --text-column"
    )


def title_of(meta: Mapping[str, Any]) -> tuple[str | None, str]:
    """The key that holds a record's title, and the title; empty if there is none."""
    key = names.find(meta, names.TITLE)
    return key, cell_text(meta[key]) if key else ""


def make_record(
    row: Mapping[str, Any], text_key: str, default_id: str, *, whole: bool, is_table: bool
) -> Record:
    """With `whole`, `meta` is the row itself, so that a table can show it as it came."""
    row = plain(row, keep_dates=whole)
    id_key = names.find(row, names.ID)
    title_key = names.find((key for key in row if key != text_key), names.TITLE)
    text, title, identifier = row[text_key], row.get(title_key), row.get(id_key)
    if is_table:
        text = cell_text(text)
    if is_table or isinstance(title, int | float):
        title = cell_text(title)
    if is_empty(identifier):
        identifier = default_id
    elif not isinstance(identifier, str | int):
        identifier = cell_text(identifier)
    # A table's "entities" is the user's own column, unless it is a Parquet list of records.
    given = row.get("entities")
    if is_table and not (isinstance(given, list) and all(isinstance(e, dict) for e in given)):
        given = None
    record = Record.parse({"text": text, "title": title, "entities": given})

    taken = {"entities"} if given is not None else set()
    if not whole:
        taken |= {text_key, id_key or text_key}
    meta = {key: value for key, value in row.items() if key not in taken}
    if whole and id_key is None:
        meta["id"] = identifier
    elif whole and is_empty(row[id_key]):
        meta["ottenok_id"] = identifier
    return Record(record.text, identifier, meta, record.entities)
