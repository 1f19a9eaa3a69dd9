"""The row that each name is counted in."""

from collections.abc import Iterable
from functools import lru_cache

from ottenok.document import EntityType
from ottenok.graph.identity import unify
from ottenok.graph.tally import Census
from ottenok.storage.values import plain
from ottenok.summary.remarks import Remark
from ottenok.text.names import Synonyms
from ottenok.text.names.lists import NameList, read_groups
from ottenok.text.topics import topic_key


class Naming:
    """Entities are joined as in a graph, and other topics by their keys."""

    def __init__(self, synonyms: NameList | None, fold_countries: bool) -> None:
        groups = [] if synonyms is None else read_groups(synonyms)
        self._synonyms = Synonyms(groups) if groups else None
        # Synonyms gives a name its capital, which a topic does not want.
        self._as_written = {self._find(group[0]): group[0] for group in reversed(groups)}
        self._fold_countries = fold_countries
        self._listed = lru_cache(maxsize=20_000)(self._find)
        self._titles: dict[str, str] = {}
        self.types: dict[str, EntityType] = {}

    def _find(self, name: str) -> str | None:
        return self._synonyms.find(name) if self._synonyms and name else None

    def by_target(self, remark: Remark) -> Remark:
        """A user's group may list a whole target, «девушка на ресепшене», and not its noun."""
        title = self._listed(remark.target)
        return remark._replace(
            name=title or plain(remark.name), other=plain(remark.other), target=""
        )

    def settle(self, census: Census, topics: Iterable[tuple[str, int]]) -> None:
        """`topics` come the commonest first."""
        nodes = unify(
            census.uses,
            fold_countries=self._fold_countries,
            synonyms=self._synonyms,
            offices=census.offices,
        )
        self._titles = {plain(name): plain(node.name) for name, node in nodes.items()}
        self.types = {plain(node.name): node.type for node in nodes.values()}
        by_key: dict[str, str] = {}
        for name, _ in topics:
            title = self._titles.get(name)
            if title is None:
                title = (
                    self._as_written.get(listed, listed) if (listed := self._find(name)) else name
                )
            # «мегафон» may be the firm where the model missed its name, but «вера» is not Вера.
            if self.types.get(title) != "PER":
                title = by_key.setdefault(topic_key(title), title)
            self._titles[name] = title

    def title(self, name: str) -> str:
        return self._titles.get(name, name)
