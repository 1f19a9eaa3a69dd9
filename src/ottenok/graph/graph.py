"""The graph itself: building, filtering and comparing."""

import difflib
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import date
from typing import TYPE_CHECKING, Self

from ottenok.document import PARTY_TYPES, SIGNS, Document, Sign
from ottenok.errors import OttenokError
from ottenok.graph import files
from ottenok.graph.camps import Camp, find_camps
from ottenok.graph.dates import DateReader, Period
from ottenok.graph.identity import Name, plain_spelling, unify
from ottenok.graph.parts import Edge, Node, Sighting, chosen_types
from ottenok.graph.tally import Tally
from ottenok.storage.paths import StrPath
from ottenok.text.names import Synonyms, name_key

if TYPE_CHECKING:
    import networkx


@dataclass(frozen=True, slots=True)
class Graph:
    """Edges come heaviest first. Every node has an edge. Methods return new graphs."""

    nodes: Mapping[str, Node]
    edges: tuple[Edge, ...]

    @classmethod
    def from_documents(
        cls,
        documents: Iterable[Document],
        *,
        fold_countries: bool = False,
        synonyms: Synonyms | None = None,
        dates: DateReader | None = None,
    ) -> Self:
        tally, read_date = Tally(), dates or DateReader()
        for document in documents:
            tally.add(document, read_date(document))
        if dates is None and read_date.complaint:
            warnings.warn(read_date.complaint, stacklevel=2)
        nodes = unify(
            tally.uses, fold_countries=fold_countries, synonyms=synonyms, offices=tally.offices
        )
        return cls.from_edges(tally.edges, nodes)

    @classmethod
    def from_edges(cls, edges: Iterable[Edge], node_of: Mapping[str, Node]) -> Self:
        """Names that share a node become one; an edge then counts each document once."""
        nodes: dict[str, Node] = {}
        merged: dict[tuple[str, str, Sign], dict[str, Sighting]] = defaultdict(dict)
        for edge in edges:
            subject, target = node_of[edge.subject], node_of[edge.object]
            if subject.name == target.name or not edge.sightings:
                continue
            nodes |= {subject.name: subject, target.name: target}
            kept = merged[subject.name, target.name, edge.label]
            for sighting in edge.sightings:
                if sighting.confidence >= kept.get(sighting.fingerprint, sighting).confidence:
                    kept[sighting.fingerprint] = sighting
        joined = (Edge(*key, tuple(kept.values())) for key, kept in merged.items())
        ordered = sorted(joined, key=lambda edge: (-edge.count, edge.key))
        return cls(dict(sorted(nodes.items())), tuple(ordered))

    @classmethod
    def load(cls, path: StrPath) -> Self:
        """Read a graph that `save` wrote as JSON."""
        return cls.from_edges(*files.read_graph(path))

    def save(self, path: StrPath, format: str | None = None) -> None:
        """Write .json, .gexf, .graphml, or a table of edges: .csv, .tsv, .xlsx, .parquet."""
        files.write_graph(self, path, format)

    def to_networkx(self) -> "networkx.MultiDiGraph[str]":
        return files.to_networkx(self)

    def find(self, name: str) -> Node:
        """The node with this name or alias in any form, or the only person with this surname."""
        if name in self.nodes:
            return self.nodes[name]
        key, surname, nodes = name_key(name), f" {plain_spelling(name)}", self.nodes.values()
        found = [n for n in nodes if key in map(name_key, (n.name, *n.aliases))] or [
            n for n in nodes if n.type == "PER" and plain_spelling(n.name).endswith(surname)
        ]
        if len(found) == 1:
            return found[0]
        close = [node.name for node in found] or difflib.get_close_matches(name, self.nodes)
        hint = f"; did you mean {' or '.join(close[:5])}?" if close else ""
        raise OttenokError(f'the graph has no entity "{name}"{hint}')

    def filter(
        self,
        *,
        entities: str | Iterable[str] = (),
        types: str | Iterable[str] = (),
        sign: Sign | None = None,
        min_confidence: float = 0.0,
        min_count: int = 1,
        since: date | str | None = None,
        until: date | str | None = None,
    ) -> Self:
        """Edges that touch one of the `entities` and have both ends among the `types`.

        Confidence and dates (inclusive) pick the documents, and `min_count` counts those left.
        """
        names = {
            self.find(name).name for name in ([entities] if isinstance(entities, str) else entities)
        }
        kinds = chosen_types(types, PARTY_TYPES)
        if sign not in (None, *SIGNS):
            raise OttenokError(f"the sign is positive or negative, not {sign!r}")
        period = Period.between(since, until)
        if (since or until) and self.edges and not any(edge.dates for edge in self.edges):
            raise OttenokError("no document has a date to filter by; name the column of dates")

        def counts(sighting: Sighting) -> bool:
            return sighting.date in period and sighting.confidence >= min_confidence

        edges = (
            replace(edge, sightings=tuple(s for s in edge.sightings if counts(s)))
            for edge in self.edges
            if sign in (None, edge.label)
            and (not names or edge.subject in names or edge.object in names)
            and {self.nodes[edge.subject].type, self.nodes[edge.object].type} <= kinds
        )
        return self.from_edges((edge for edge in edges if edge.count >= min_count), self.nodes)

    def regroup(self, *, fold_countries: bool = False, synonyms: Synonyms | None = None) -> Self:
        """Fold capitals, governments and officials into their country, or apply synonyms."""
        return self.from_edges(self.edges, _common_nodes([self], fold_countries, synonyms))

    def union(self, *others: "Graph") -> Self:
        """Edges of any of the graphs. A document that several of them hold counts once."""
        graphs: list[Graph] = [self, *others]
        return self.from_edges((e for graph in graphs for e in graph.edges), _common_nodes(graphs))

    def intersection(self, other: "Graph") -> Self:
        """Edges that both graphs have with the same sign, with the documents of both."""
        ours, theirs, nodes = self._align(other)
        shared = ours.keys() & theirs.keys()
        return self.from_edges((side[key] for key in shared for side in (ours, theirs)), nodes)

    def difference(self, other: "Graph") -> Self:
        """Edges that the other graph lacks, or has only with the opposite sign."""
        ours, theirs, nodes = self._align(other)
        return self.from_edges((ours[key] for key in ours.keys() - theirs.keys()), nodes)

    __or__ = union
    __and__ = intersection
    __sub__ = difference

    def camps(self) -> list[Camp]:
        """Groups that are friendly within and hostile between, the most involved first."""
        sides = _common_nodes([self], fold_countries=True)
        return find_camps(self.edges, {name: side.name for name, side in sides.items()})

    def _align(
        self, other: "Graph"
    ) -> tuple[dict[object, Edge], dict[object, Edge], dict[str, Node]]:
        node_of = _common_nodes([self, other])
        ours, theirs = (self.from_edges(graph.edges, node_of).edges for graph in (self, other))
        nodes = {node.name: node for node in node_of.values()}
        return {edge.key: edge for edge in ours}, {edge.key: edge for edge in theirs}, nodes

    def __repr__(self) -> str:
        return f"<Graph of {len(self.nodes):,} entities and {len(self.edges):,} edges>"

    def _repr_html_(self) -> str:
        from ottenok.page import render_frame

        camps, edges = files.camp_numbers(self), self.edges[:100]
        names = dict.fromkeys(name for edge in edges for name in (edge.subject, edge.object))
        return render_frame(
            {
                "nodes": [(name, self.nodes[name].type, camps.get(name, 0)) for name in names],
                "edges": [(edge.subject, edge.object, edge.weight) for edge in edges],
                "total": len(self.edges),
            }
        )


def _common_nodes(
    graphs: list[Graph], fold_countries: bool = False, synonyms: Synonyms | None = None
) -> dict[str, Node]:
    uses: Counter[Name] = Counter()
    offices: Counter[tuple[str, str]] = Counter()
    for graph in graphs:
        for edge in graph.edges:
            for name in edge.subject, edge.object:
                uses[name, graph.nodes[name].type] += edge.count
                if body := graph.nodes[name].speaks_for:
                    offices[name, body] += edge.count
    old = [node for graph in graphs for node in graph.nodes.values()]
    ambiguous = {node.name for node in old if node.ambiguous}
    new = unify(
        uses, fold_countries=fold_countries, synonyms=synonyms, ambiguous=ambiguous, offices=offices
    )
    aliases: dict[str, set[str]] = defaultdict(set)
    for node in old:
        aliases[new[node.name].name].update((node.name, *node.aliases))
    return {
        name: replace(node, aliases=tuple(sorted(aliases[node.name] - {node.name})))
        for name, node in new.items()
    }
