"""Which of the input's columns a report may carry. It is made to be sent on."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence

from ottenok.errors import OttenokError
from ottenok.formats import names
from ottenok.formats.dates import DATE_KEYS
from ottenok.web.rows import LINK_KEYS, Row

MAX_VALUES = 100
# The rows hold these apart from the other columns.
_OWN = (*names.TITLE, *LINK_KEYS)

_PERSONAL_HEADING = re.compile(
    r"mail|phone|contact|address|passport|user|login|nick|author|sender|customer|client|reviewer"
    r"|(?:first|last|full|sur|middle) ?name|^name$|\b(?:from|tel|mobile|ip)\b"
    r"|почт|телефон|контакт|адрес|паспорт|пользоват|логин|автор|отправит|клиент|покупател|заказчик"
    r"|фамили|отчеств|\b(?:фио|ф\.и\.о|имя|ник|тел|моб|инн|снилс|от кого)\b"
)
_CONTACT = re.compile(
    r"@\w|(?:\d[\s()-]{0,3}){10}|\+\d[\d\s()-]{6}|\b(?:t|wa)\.me/|\d+(?:\.\d+){3}"
)
_ABSOLUTE_PATH = re.compile(r"(?:file:|[a-zA-Z]:|~)?[/\\]+(?=\S)")


def keep_safe_columns(
    rows: Sequence[Row], asked: Collection[str], date_column: str | None
) -> list[str]:
    """Leave in the rows the columns `asked` for and those that group them; name the others."""
    values: dict[str, list[str]] = defaultdict(list)
    for row in rows:
        for column, value in row["meta"]:
            values[column].append(value)
    wanted = {name: names.find(values, [name]) for name in asked if not names.find([name], _OWN)}
    if missing := [name for name, column in wanted.items() if column is None]:
        raise OttenokError(f'no column "{missing[0]}" to keep among {list(values)[:30]}')
    # The rows hold the date by itself.
    dated = names.find(values, [date_column] if date_column else DATE_KEYS)
    kept = {c for c, cells in values.items() if c != dated and _is_grouping(c, cells)}
    kept.update(filter(None, wanted.values()))
    for row in rows:
        row["meta"] = [(column, value) for column, value in row["meta"] if column in kept]
    return [column for column in values if column not in kept and column != dated]


def safe_id(identifier: object) -> str:
    """Without the folders of an absolute path, and nothing of a contact."""
    text = "" if identifier is None else str(identifier)
    if _ABSOLUTE_PATH.match(text):
        text = re.split(r"[/\\]", text)[-1]
    is_phone = re.fullmatch(r"\+[\d\s()-]{7,}|[78](?:[\s()-]*\d){10}", text)
    return "" if is_phone or re.search(r"\w@\w", text) else text


def _is_grouping(column: str, cells: list[str]) -> bool:
    distinct = set(cells)
    return (
        len(distinct) <= min(MAX_VALUES, len(cells) / 2)
        and not _PERSONAL_HEADING.search(names.fold(column))
        and not any(_CONTACT.search(cell) or _ABSOLUTE_PATH.match(cell) for cell in distinct)
    )
