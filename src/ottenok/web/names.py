"""Which entity each name of the rows stands for, kept up to date a few names at a time."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ottenok.document import EntityType
from ottenok.graph.identity import Name, entity_key, plain_spelling, unify
from ottenok.graph.parts import Node
from ottenok.text.names import Synonyms
from ottenok.text.topics import topic_key
from ottenok.web.rows import Row
from ottenok.web.wordforms import beginnings_of


class Renaming(NamedTuple):
    name: str | None
    """None removes the entity."""
    type: EntityType | None = None


class Meaning(NamedTuple):
    """A topic has no type."""

    name: str | None
    type: EntityType | None = None
    side: str | None = None
    """The country or the body that it is folded into."""


Settled = tuple[tuple[str, ...], Meaning]
"""A name's keys, and its meaning."""


class _Use(NamedTuple):
    type: EntityType | None
    speaks_for: str | None


class Names:
    """`unify` joins only names that share a key or a surname, so it is run on those alone."""

    def __init__(self, synonyms: Synonyms | None = None) -> None:
        self._synonyms = synonyms
        self._renamings: Mapping[str, Renaming] = {}
        self._uses: dict[str, Counter[_Use]] = defaultdict(Counter)
        self._ties: dict[str, tuple[str, ...]] = {}
        self._tied: dict[str, set[str]] = defaultdict(set)
        self._stale: set[str] = set()
        self._unsaved: set[str] = set()
        self.meanings: dict[str, Meaning] = {}

    def count(self, row: Row, step: int = 1) -> None:
        uses = {opinion[0]: _Use(None, None) for opinion in row["opinions"] if opinion[0]}
        uses |= {name: _Use(kind, principal) for name, _, kind, principal in row["entities"]}
        for given, use in uses.items():
            self._uses[given][use] += step
        self._stale.update(uses)

    def set_renamings(self, renamings: Mapping[str, Renaming]) -> None:
        differing = self._renamings.items() ^ renamings.items()
        self._stale.update(given for given, _ in differing if given in self._uses)
        self._renamings = renamings

    def set_synonyms(self, synonyms: Synonyms | None, edited: Iterable[str]) -> None:
        """Only a name that begins like an `edited` one can be a form of it, or fold into it."""
        self._synonyms, beginnings = synonyms, beginnings_of(" ".join(edited))
        for given, meaning in self.meanings.items():
            name = self._renamings.get(given, (given,))[0]
            if beginnings & beginnings_of(f"{name} {meaning.name} {meaning.side}"):
                self._stale.add(given)

    def settle(self) -> dict[str, Meaning]:
        """The meanings that have changed since the last call."""
        changed = {}
        unsettled, self._stale = self._stale, set()
        for given in list(unsettled):
            unsettled |= self._tie(given)
        while unsettled:
            family = self._family(unsettled.pop())
            unsettled -= family
            for given, meaning in self._interpret(family).items():
                if self.meanings.get(given) != meaning:
                    changed[given] = self.meanings[given] = meaning
        self._unsaved.update(changed)
        return changed

    def take_unsaved(self) -> list[tuple[str, Settled]]:
        """Finding a name's keys is slow, so a workspace keeps what has been settled."""
        unsaved, self._unsaved = self._unsaved, set()
        return [(given, (self._ties[given], self.meanings[given])) for given in unsaved]

    def restore(self, saved: Iterable[tuple[str, Settled]]) -> None:
        """Once the rows are counted that these names were settled on."""
        for given, (ties, meaning) in saved:
            self._stale.discard(given)
            self._ties[given], self.meanings[given] = tuple(ties), Meaning(*meaning)
            for tie in ties:
                self._tied[tie].add(given)

    def _renamed(self, given: str) -> tuple[str | None, list[tuple[_Use, int]]]:
        """The name after the user's corrections, and its uses as an entity."""
        name, kind = self._renamings.get(given, (given, None))
        uses = ((_Use(kind or use.type, use.speaks_for), n) for use, n in self._uses[given].items())
        return name, [(use, count) for use, count in uses if use.type and count]

    def _title(self, name: str) -> str:
        return (self._synonyms and self._synonyms.find(name)) or name

    def _tie(self, given: str) -> set[str]:
        """File the name under its keys. Returns the names that it has parted from."""
        name, uses = self._renamed(given)
        ties: tuple[str, ...] = ()
        if name is not None and uses:
            title = self._title(name)
            ties = tuple({entity_key(title, use.type) for use, _ in uses if use.type})
            if any(use.type == "PER" for use, _ in uses):
                ties += tuple(plain_spelling(title).split()[-1:])
        elif name is not None:
            ties = (topic_key(self._title(name)),)
        if set(ties) != set(self._ties.get(given, ())):
            self._unsaved.add(given)
        former = set(self._ties.get(given, ())).difference(ties)
        self._ties[given] = ties
        for tie in former:
            self._tied[tie].discard(given)
        for tie in ties:
            self._tied[tie].add(given)
        return {other for tie in former for other in self._tied[tie]}

    def _family(self, given: str) -> set[str]:
        family, ties = {given}, list(self._ties[given])
        seen = set(ties)
        for tie in ties:
            for other in self._tied[tie] - family:
                family.add(other)
                ties += set(self._ties[other]) - seen
                seen.update(self._ties[other])
        return family

    def _interpret(self, family: Iterable[str]) -> dict[str, Meaning]:
        renamed = {given: self._renamed(given) for given in family}
        uses: Counter[Name] = Counter()
        offices: Counter[tuple[str, str]] = Counter()
        for name, counted in renamed.values():
            for (kind, body), count in counted:
                if name and kind:
                    uses[name, kind] += count
                    offices.update({(name, body): count} if body else {})
        nodes = unify(uses, synonyms=self._synonyms, offices=offices)

        meanings = {n: Meaning(node.name, node.type, self._side(node)) for n, node in nodes.items()}
        sizes: Counter[Meaning] = Counter()
        for given, (name, _) in renamed.items():
            if name:
                meaning = meanings.setdefault(name, Meaning(self._title(name)))
                sizes[meaning] += self._uses[given].total()
        meanings = _with_topics_joined(meanings, sizes)
        return {given: meanings[n] if n else Meaning(None) for given, (n, _) in renamed.items()}

    def _side(self, node: Node) -> str | None:
        """An official's body is folded in its turn."""
        own: Name = (node.speaks_for, "ORG") if node.speaks_for else (node.name, node.type)
        side = unify({own: 1}, synonyms=self._synonyms, fold_countries=True)[own[0]].name
        return None if side == node.name else side


def _with_topics_joined(
    meanings: dict[str, Meaning], sizes: Counter[Meaning]
) -> dict[str, Meaning]:
    """A topic goes by the commonest name with its key.

    So «мегафон» is the firm where the model missed its name, while one false «Банк» does not take
    over «банк». And «вера» is never Вера.
    """
    if all(meaning.type for meaning in sizes):
        return meanings
    by_key: dict[str, Meaning] = {}
    for meaning in sorted(sizes, key=lambda m: (-sizes[m], not m.type, m.name)):
        if meaning.type != "PER":
            by_key.setdefault(topic_key(meaning.name or ""), meaning)
    return {n: m if m.type else by_key[topic_key(m.name or "")] for n, m in meanings.items()}
