"""The watchlist and the synonyms that are typed into the page."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from ottenok.text.names.lists import read_groups

Groups = Sequence[Sequence[str]]


def parse_list(text: str) -> list[list[str]]:
    """As a file of the same text is read."""
    if not text.strip():
        return []
    with TemporaryDirectory(prefix="ottenok-") as folder:
        path = Path(folder, "list.txt")
        path.write_text(text.replace("\0", ""), "utf-8-sig", "replace")
        return read_groups(path)


def as_mapping(groups: Groups) -> dict[str, list[str]]:
    others: dict[str, list[str]] = {}
    for title, *names in groups:
        others.setdefault(title, []).extend(names)
    return others
