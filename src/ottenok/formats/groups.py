"""The synonyms file beside a pair list."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from ottenok.formats.delimited import guard
from ottenok.storage.atomic import atomic

SEPARATOR = re.compile(r"[,;\t\r\n]")
SYNONYMS, STORE = ".synonyms.csv", ".work.sqlite"


def long_name(pair_list: Path, ending: str) -> Path:
    """For the files of a list whose stem another list has taken."""
    return pair_list.with_name(f"{pair_list.stem}{pair_list.suffix or '.list'}{ending}")


def synonyms_path(pair_list: Path) -> Path:
    own = long_name(pair_list, SYNONYMS)
    is_second = own.exists() or long_name(pair_list, STORE).exists()
    return own if is_second else pair_list.with_suffix(SYNONYMS)


def write_lines(path: Path, lines: Iterable[Sequence[str]]) -> None:
    text = "".join(
        ",".join(guard(" ".join(SEPARATOR.sub(" ", name).split())) for name in line) + "\n"
        for line in lines
    )
    with atomic(path) as temporary:
        temporary.write_text(text, "utf-8-sig")  # Excel needs the mark to see UTF-8.
