"""Graphs on disk: our JSON, which reads back, and exports for other programs."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict, replace
from datetime import date
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from ottenok.compatibility import check_version
from ottenok.document import ENTITY_TYPES, SIGNS
from ottenok.errors import OttenokError
from ottenok.formats.sheets import TABLE_FORMATS, write_sheets
from ottenok.formats.sources import reporting
from ottenok.graph.parts import Edge, Node, Sighting
from ottenok.storage.atomic import atomic
from ottenok.storage.paths import StrPath
from ottenok.storage.spool import Spool
from ottenok.storage.values import json_line, parse_json
from ottenok.text.decoding import read_text

if TYPE_CHECKING:
    import networkx

    from ottenok.graph.graph import Graph

FORMAT_VERSION = 1
FORMATS = ("json", "gexf", "graphml", *TABLE_FORMATS)
_MARK = "ottenok-graph"
_COLUMNS = (
    *("subject", "object", "label", "count", "confidence", "first", "last"),
    *("subject_type", "object_type", "subject_camp", "object_camp", "quotation"),
)
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def graph_format(path: StrPath, format: str | None = None) -> str:
    format = format or Path(path).suffix.lower().removeprefix(".")
    if format not in FORMATS:
        raise OttenokError(f"{path}: a graph's name ends in .{', .'.join(FORMATS)}")
    return format


def write_graph(graph: "Graph", path: StrPath, format: str | None = None) -> None:
    format = graph_format(path, format)
    with atomic(path) as temporary, temporary.open("wb") as file:
        dump_graph(graph, file, format)


def dump_graph(graph: "Graph", file: IO[bytes], format: str) -> None:
    if format == "json":
        file.write(to_json(graph))
    elif format == "gexf":
        _dump_gexf(graph, file)
    elif format == "graphml":
        _dump_graphml(graph, file)
    else:
        spool = Spool(_COLUMNS)
        for row in _rows(graph):
            spool.add(row)
        write_sheets(file, format, {"table": spool})


def _dump_gexf(graph: "Graph", file: IO[bytes]) -> None:
    from networkx.readwrite import gexf

    writer = gexf.GEXFWriter(to_networkx(graph))
    # Gephi merges parallel edges unless their kinds differ, and networkx writes no kind.
    for edge in writer.xml.iter("edge"):
        edge.set("kind", edge.get("label"))
    writer.write(file)


def _dump_graphml(graph: "Graph", file: IO[bytes]) -> None:
    """GraphML has no kinds, so a pair gets one edge, and there is nothing for Gephi to merge."""
    import networkx

    pairs: dict[tuple[str, str], list[Edge]] = defaultdict(list)
    for edge in graph.edges:
        pairs[_xml(edge.subject), _xml(edge.object)].append(edge)
    result = _without_edges(graph)
    for number, (ends, edges) in enumerate(pairs.items()):
        whole = replace(edges[0], sightings=tuple(s for edge in edges for s in edge.sightings))
        counts = {sign: sum(e.count for e in edges if e.label == sign) for sign in SIGNS}
        mixed = {"label": "mixed", "sign": 0} if edges[1:] else {}
        result.add_edge(*ends, key=number, **_attributes(whole) | mixed | counts)
    networkx.write_graphml_xml(result, file)


def to_json(graph: "Graph") -> bytes:
    camps = camp_numbers(graph)
    nodes = [asdict(node) | {"camp": camps.get(name)} for name, node in graph.nodes.items()]
    edges = [
        {"subject": edge.subject, "object": edge.object}
        | _measures(edge)
        | {"sightings": [asdict(sighting) for sighting in edge.sightings]}
        for edge in graph.edges
    ]
    return json_line({"format": _MARK, "version": FORMAT_VERSION, "nodes": nodes, "edges": edges})


def to_networkx(graph: "Graph") -> "networkx.MultiDiGraph[str]":
    result = _without_edges(graph)
    for number, edge in enumerate(graph.edges):
        result.add_edge(_xml(edge.subject), _xml(edge.object), key=number, **_attributes(edge))
    return result


def _without_edges(graph: "Graph") -> "networkx.MultiDiGraph[str]":
    import networkx

    result: networkx.MultiDiGraph[str] = networkx.MultiDiGraph()
    camps = camp_numbers(graph)
    for name, node in graph.nodes.items():
        result.add_node(_xml(name), label=_xml(name), type=node.type, camp=camps.get(name, 0))
    return result


def _attributes(edge: Edge) -> dict[str, Any]:
    # Layouts take a weight for a strength, so the sign goes apart.
    facts = {name: value for name, value in _measures(edge).items() if value is not None}
    return {"weight": float(edge.count), "sign": edge.weight // edge.count} | facts


def _xml(name: str) -> str:
    return _NOT_XML.sub("\ufffd", name)


def camp_numbers(graph: "Graph") -> dict[str, int]:
    return {name: number for number, camp in enumerate(graph.camps(), 1) for name in camp.members}


def _rows(graph: "Graph") -> Iterator[dict[str, Any]]:
    camps = camp_numbers(graph)
    for edge in graph.edges:
        row = _measures(edge) | {"quotation": edge.quotation}
        for end, name in ("subject", edge.subject), ("object", edge.object):
            row |= {end: name, f"{end}_type": graph.nodes[name].type}
            row[f"{end}_camp"] = camps.get(name)
        yield row


def _measures(edge: Edge) -> dict[str, Any]:
    days = [day.isoformat() for day in edge.dates]
    return {
        "label": edge.label,
        "count": edge.count,
        "confidence": round(edge.confidence, 4),
        "first": min(days, default=None),
        "last": max(days, default=None),
    }


def is_saved_graph(path: Path) -> bool:
    if path.suffix.lower() != ".json" or not path.is_file():
        return False
    with path.open("rb") as file:
        head = file.read(200).replace(b"\0", b"")
    return re.search(rb'\{\s*"format":\s*"%b"' % _MARK.encode(), head) is not None


def read_graph(path: StrPath) -> tuple[list[Edge], dict[str, Node]]:
    text = read_text(path)
    with reporting(str(path)):
        data = parse_json(text)
        if not isinstance(data, dict) or data.get("format") != _MARK:
            raise OttenokError("not a saved graph; make one with `ottenok graph -o x.json`")
        check_version("the graph", data.get("version"), FORMAT_VERSION)
        try:
            nodes = {node.name: node for node in map(_read_node, data["nodes"])}
            edges = [_read_edge(item, nodes) for item in data["edges"]]
        except (KeyError, TypeError, ValueError) as error:
            raise OttenokError(f"the graph is malformed at {error}") from error
    return edges, nodes


def _read_node(item: dict[str, Any]) -> Node:
    if item["type"] not in ENTITY_TYPES or not isinstance(item["name"], str):
        raise ValueError(f"the node {item['name']!r}")
    aliases, body = tuple(map(str, item["aliases"])), item.get("speaks_for")
    return Node(item["name"], item["type"], aliases, bool(item["ambiguous"]), body and str(body))


def _read_edge(item: dict[str, Any], nodes: dict[str, Node]) -> Edge:
    if item["label"] not in SIGNS:
        raise ValueError(f"the label {item['label']!r}")
    sightings = tuple(
        Sighting(
            s["document"],
            str(s["fingerprint"]),
            float(s["confidence"]),
            date.fromisoformat(s["date"]) if s["date"] else None,
            str(s.get("quotation", "")),
        )
        for s in item["sightings"]
    )
    return Edge(nodes[item["subject"]].name, nodes[item["object"]].name, item["label"], sightings)
