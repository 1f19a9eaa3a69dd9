"""A row as an input record: its text, title and id."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from ottenok.errors import OttenokError
from ottenok.formats import names
from ottenok.record import Record
from ottenok.storage.values import cell_text, is_empty, plain

TEXT_COLUMNS = "\0text"
"""In the `meta` of a whole row: the columns that were read. It is no column itself."""

# «Нет», «Пока не выявлено», a dash. The words are model-written.
_NO_FAULTS = re.compile(
    r"(?:их |пока |что |еще |вроде |особых |особо |для меня |для себя |я |таких )*"
    r"(?:нет|нету|никаких(?: нет)?|ничего|отсутствуют|no|none"
    r"|не (?:(?:обнаруж|выяв|заме[тч]|наш|найд|увид|наблюд)\w+|вижу|имеется|было))?"
    r"(?: их| пока| еще| совсем| вообще)*"
)
_PUNCTUATION = re.compile(r"[\s.,!()…_—–-]+")


def title_of(meta: Mapping[str, Any]) -> tuple[str | None, str]:
    """The key that holds a record's title, and the title; empty if there is none."""
    key = names.find(meta, names.TITLE)
    return key, cell_text(meta[key]) if key else ""


def make_record(
    row: Mapping[str, Any],
    text_keys: Sequence[str],
    default_id: str | int,
    *,
    whole: bool,
    is_table: bool,
) -> Record:
    """With `whole`, `meta` is the row itself, so that a table can show it as it came."""
    if any(isinstance(row[key], bytes) for key in text_keys):
        raise OttenokError("the text is binary data, and not in UTF-8")
    row = plain(row, keep_dates=whole)
    id_key = names.find(row, names.ID)
    title_key = names.find((key for key in row if key not in text_keys), names.TITLE)
    title, identifier = row.get(title_key), row.get(id_key)
    if is_table or isinstance(title, int | float):
        title = cell_text(title)
    if is_empty(identifier):
        identifier = default_id
    elif not isinstance(identifier, str | int):
        identifier = cell_text(identifier)
    text = _joined({key: cell_text(row[key]) if is_table else row[key] for key in text_keys})
    record = Record.parse({"text": text, "title": title, "entities": row.get("entities")})

    taken = set() if record.entities is None else {"entities"}
    if not whole:
        taken.update(text_keys, [id_key] if id_key else [])
    meta = {key: value for key, value in row.items() if key not in taken}
    if whole:
        meta[TEXT_COLUMNS] = list(text_keys)
        if id_key is None:
            meta["id"] = identifier
        elif is_empty(row[id_key]):
            meta["ottenok_id"] = identifier
    return Record(record.text, identifier, meta, record.entities)


def _joined(parts: Mapping[str, Any]) -> Any:
    """Each part is a paragraph. «Нет.» under faults is no complaint, and is left out."""
    if len(parts) == 1 and not names.find(parts, names.CONS):
        return next(iter(parts.values()))
    paragraphs = []
    for key, part in parts.items():
        if not isinstance(part, str | None):
            raise OttenokError(f'"{key}" must be a string, got {type(part).__name__}')
        if part and part.strip() and not (names.fold(key) in names.CONS and _denies_faults(part)):
            paragraphs.append(part)
    return "\n\n".join(dict.fromkeys(paragraphs))


def _denies_faults(text: str) -> bool:
    words = _PUNCTUATION.sub(" ", text)
    return len(words) < 60 and bool(_NO_FAULTS.fullmatch(names.fold(words)))
