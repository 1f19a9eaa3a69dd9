"""The synonyms file beside a pair list."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple, Self

from ottenok.document import EntityType
from ottenok.formats.delimited import guard
from ottenok.storage.atomic import atomic
from ottenok.text.names import Synonyms, name_key

SEPARATOR = re.compile(r"[,;\t\r\n]")


class Name(NamedTuple):
    text: str
    key: str
    type: EntityType


class _Lines(Synonyms):
    def __init__(self, groups: Iterable[Sequence[str]]) -> None:
        self.lines = [list(group) for group in groups if group]
        super().__init__(self.lines)


class Groups:
    """The lines of the synonyms file come first; other names are one if their keys are."""

    def __init__(self, lines: Iterable[Sequence[str]], names: Iterable[Name] = ()) -> None:
        """`names` are the collection's, the commonest first."""
        self._file = _Lines(lines)
        self.lines = self._file.lines
        self._by_key: dict[str, str] = {}
        self._members: dict[str, list[str]] = {}
        for text in (text for line in self.lines for text in line):
            title = self._file.find(text) or text
            self._by_key.setdefault(name_key(text), title)
            self._members.setdefault(title, []).append(text)
        self._listed = set(self._by_key)
        self._keys: dict[str, str] = {}
        for name in names:
            self._keys[name.text] = name.key
            self._by_key.setdefault(name.key, name.text)

    @classmethod
    def load(cls, path: Path, names: Iterable[Name] = ()) -> Self:
        return cls(read_lines(path) if path.exists() else [], names)

    def title(self, name: str) -> str:
        """The name that the name's group goes by."""
        key = self._keys.get(name) or name_key(name)
        found = self._file.find(name) if key in self._listed else None
        return found or self._by_key.get(key, name)

    def members(self, name: str) -> list[str]:
        """The name, and those that the file puts in its group."""
        return [name, *self._members.get(self.title(name), ())]

    def joined(self, names: Sequence[str]) -> list[list[str]]:
        """The lines, with the names and their groups on one, which the first name heads."""
        titles = [self.title(name) for name in names]
        taken = [line for line in self.lines if self.title(line[0]) in titles]
        line = list(dict.fromkeys([*names, *(text for line in taken for text in line)]))
        return [line, *(other for other in self.lines if other not in taken)]

    def extended(self, suggestions: Iterable[Sequence[str]], offered: set[str]) -> list[list[str]]:
        """The lines with suggested names added. A name is offered once, so a removal stays."""
        lines = [list(line) for line in self.lines]
        homes = {text: line for line in reversed(lines) for text in line}
        by_title = {self.title(line[0]): line for line in reversed(lines)}
        for group in suggestions:
            listed = [text for text in group if self._keys.get(text) in self._listed]
            new = [text for text in group if text not in offered and text not in homes]
            if listed:
                home = by_title.get(self.title(listed[0]), [])
                home += [text for text in new if text not in listed]
            elif len(new) > 1:
                lines.append(new)
        return lines


def synonyms_path(pair_list: Path) -> Path:
    return pair_list.with_suffix(".synonyms.csv")


def read_lines(path: Path) -> list[list[str]]:
    return _Lines.load(path).lines


def write_lines(path: Path, lines: Iterable[Sequence[str]]) -> None:
    text = "".join(
        ",".join(guard(" ".join(SEPARATOR.sub(" ", name).split())) for name in line) + "\n"
        for line in lines
    )
    with atomic(path) as temporary:
        temporary.write_text(text, "utf-8-sig")  # Excel needs the mark to see UTF-8.
