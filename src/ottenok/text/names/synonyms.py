"""A user's own groups of names."""

import re
from collections.abc import Iterable, Sequence
from os import PathLike
from typing import Self

from ottenok.errors import OttenokError
from ottenok.text.decoding import read_text
from ottenok.text.names.keys import form_key
from ottenok.text.names.spelling import QUOTES, fold, show, spell

_SEPARATOR = re.compile("[,;\t]")


class Synonyms:
    """Groups of names. A group's first name names it; a name in two groups stays in the first."""

    def __init__(self, groups: Iterable[Sequence[str]]) -> None:
        self._by_spelling: dict[str, str] = {}
        self._by_lemma: dict[str, str] = {}
        for group in filter(None, groups):
            # RuSentRel's own file is all in lower case.
            title = show(spell(group[0]).words) if group[0].islower() else group[0]
            for name in group:
                self._by_spelling.setdefault(fold(spell(name).words), title)
                self._by_lemma.setdefault(form_key(name), title)

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        """Read a group a line, with commas, semicolons or tabs between the names."""
        text = read_text(path)
        if "\0" in text:
            raise OttenokError(f"{path}: not a text file; save the synonyms as CSV or plain text")
        return cls(
            [name for cell in _SEPARATOR.split(line) if (name := _unquote(cell))]
            for line in text.splitlines()
        )

    def find(self, name: str) -> str | None:
        """The name of the group that has this name in any form."""
        return self._by_spelling.get(fold(spell(name).words)) or self._by_lemma.get(form_key(name))


def _unquote(cell: str) -> str:
    return " ".join(filter(None, (word.strip(QUOTES) for word in cell.split())))
