"""A user's own groups of names."""

from collections.abc import Iterable, Sequence
from typing import Self

from ottenok.text.names.keys import form_key
from ottenok.text.names.lists import NameList, read_groups
from ottenok.text.names.spelling import fold, show, spell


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
    def load(cls, source: NameList) -> Self:
        """Read a file with a group a line, or a mapping from a name to its other names."""
        return cls(read_groups(source))

    def find(self, name: str) -> str | None:
        """The name of the group that has this name in any form."""
        return self._by_spelling.get(fold(spell(name).words)) or self._by_lemma.get(form_key(name))
