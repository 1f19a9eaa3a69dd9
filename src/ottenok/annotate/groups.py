"""The groups of a collection's names, by the synonyms file beside its pair list."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ottenok.document import EntityType
from ottenok.graph.identity import unify
from ottenok.text.names import Synonyms, name_key


class Name(NamedTuple):
    text: str
    key: str
    type: EntityType
    uses: int


class Groups:
    """Names join as in a graph, but a surname needs a line, which the operator can remove."""

    def __init__(self, lines: Iterable[Sequence[str]], names: Sequence[Name] = ()) -> None:
        self.lines = [list(line) for line in lines if line]
        self._file = Synonyms(self.lines)
        listed = dict.fromkeys(text for line in self.lines for text in line)
        uses = {(name.text, name.type): name.uses for name in names}
        used = {name.text for name in names}
        uses |= {(text, "ORG"): 0 for text in listed if text not in used}
        nodes = unify(uses, synonyms=self._file, ambiguous=used)
        self._titles = {text: node.name for text, node in nodes.items()}
        self._by_key = {name.key: self._titles[name.text] for name in reversed(names)}
        self._by_key |= {name_key(text): self._titles[text] for text in reversed(listed)}
        self._members: dict[str, list[str]] = {}
        for text in listed:
            self._members.setdefault(self._titles[text], []).append(text)

    def title(self, name: str) -> str:
        """The name that the name's group goes by."""
        found = self._titles.get(name) or self._file.find(name)
        return found or self._by_key.get(name_key(name), name)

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
            listed = [text for text in group if self.title(text) in self._members]
            new = [text for text in group if text not in offered and text not in homes]
            if listed:
                home = by_title.get(self.title(listed[0]), [])
                home += [text for text in new if text not in listed]
            elif len(new) > 1:
                lines.append(new)
        return lines
