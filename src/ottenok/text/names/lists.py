"""A user's lists of names, a group to a line: synonyms and watchlists."""

import re
from collections.abc import Iterable, Iterator, Mapping
from os import PathLike

from ottenok.errors import OttenokError
from ottenok.text.characters import word_set
from ottenok.text.decoding import read_text
from ottenok.text.names.spelling import QUOTES

NameList = str | PathLike[str] | Mapping[str, str | Iterable[str]]
"""A file, or each group's first name with its other names."""

# Not the csv module: lines differ in their separators, and a stray quote must not eat the file.
_QUOTED = r'(?<![^,;\t\r\n]) *+"(?:[^"]|"")*+" *+(?![^,;\t\r\n])'
_QUOTED_CELL = re.compile(_QUOTED)
_ROW = re.compile(rf"(?:{_QUOTED}|[^\r\n])+")
_COMMA_CELL = re.compile(rf"{_QUOTED}|[^,]+")
_SEMICOLON_CELL = re.compile(rf"{_QUOTED}|[^;\t]+")
_ENUMERATION = re.compile(r",[^,]* (?:и|&|and) [^,]*$")
_HEADER_ROWS = 6
_HEADINGS = word_set("""
    название наименование имя имена бренд компания объект синоним синонимы вариант варианты
    написания написание другие основное названия name names title brand target targets synonym
    synonyms alias aliases other sep
""")


def read_groups(source: NameList) -> list[list[str]]:
    if isinstance(source, Mapping):
        return [_group(title, others) for title, others in source.items()]
    if not isinstance(source, str | PathLike):
        raise OttenokError(
            'a list of names is a path, or a mapping such as {"МТС": ["MTS"]}, '
            f"not {type(source).__name__}"
        )
    text = read_text(source)
    if "\0" in text:
        raise OttenokError(f"{source}: not a text file; save the names as CSV or plain text")
    groups = [names for row in _ROW.findall(text) if (names := _names(row))]
    headers = [row for row, names in enumerate(groups[:_HEADER_ROWS]) if _is_header(names, row)]
    return groups[max(headers, default=-1) + 1 :]


def _group(title: object, others: object) -> list[str]:
    if not isinstance(others, Iterable):
        raise OttenokError(f"the other names of {title!r} must be a list, which may be empty")
    names = [title, *([others] if isinstance(others, str) else others)]
    for name in names:
        if not isinstance(name, str) or not name.strip():
            raise OttenokError(f"{name!r} is not a name, in the group of {title!r}")
    return [str(name).strip() for name in names]


def _names(row: str) -> list[str]:
    has_columns = any(mark in _QUOTED_CELL.sub("", row) for mark in ";\t")
    cells = list(filter(str.strip, (_SEMICOLON_CELL if has_columns else _COMMA_CELL).findall(row)))
    if len(cells) > 1:
        names = [cells[0], *(name for cell in cells[1:] for name in _in_cell(cell))]
    else:
        names = [name for cell in cells for name in _in_cell(cell)]
    return list(filter(None, map(_unquote, names)))


def _in_cell(cell: str) -> Iterator[str]:
    """«Сбер, Sber» is two names in one cell, and «Рога, копыта и Ко» is one."""
    for part in re.split(r"[;\r\n]", cell):
        yield from [part] if _ENUMERATION.search(part) else part.split(",")


def _unquote(cell: str) -> str:
    return " ".join(filter(None, (word.strip(QUOTES) for word in cell.split())))


def _is_header(names: list[str], row: int) -> bool:
    """What stands above a header is a title. «Target» alone is a shop."""
    cells = [re.findall(r"[^\W\d_]+", name.lower()) for name in names]
    headings = sum(bool(words) and _HEADINGS.issuperset(words) for words in cells)
    return headings > 1 or (row == 0 and headings == len(names) and cells != [["target"]])
