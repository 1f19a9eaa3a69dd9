"""`ottenok graph`: many results as one graph."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer
from typer import Option

from ottenok.cli import options
from ottenok.cli.progress import Problems, inert, track, warn
from ottenok.document import Document, Sign
from ottenok.errors import OttenokError
from ottenok.formats import read_results, refuse_overwrite
from ottenok.formats.sources import list_files

if TYPE_CHECKING:
    from ottenok.graph import Graph

app = typer.Typer()

DateColumn = Annotated[
    str | None, Option("--date-column", help="The metadata key that holds the date.")
]
DayFirst = Annotated[
    bool | None, Option("--day-first/--month-first", help="How to read a date like 01/02/2025.")
]
Since = Annotated[
    str | None, Option("--from", "--since", help="The first day, such as 2025-03-01.")
]
Until = Annotated[str | None, Option("--to", "--until", help="The last day.")]
FoldCountries = Annotated[
    bool,
    Option("--fold-countries", help="Count capitals, governments and officials as their country."),
]
Format = Literal["view", "json", "gexf", "graphml", "csv", "tsv", "xlsx", "parquet"]
_SHOWN_EDGES = 40
_SHOWN_CAMPS = 10
_SHOWN_MEMBERS = 12


@app.command()
def graph(
    paths: Annotated[list[Path], typer.Argument(help="Results of `analyze`, or saved graphs.")],
    out: Annotated[
        Path | None, Option("--output", "-o", help="A .json, .gexf, .graphml, .csv or .xlsx file.")
    ] = None,
    format: Annotated[Format | None, Option(help="Overrides the output's extension.")] = None,
    entity: Annotated[
        list[str] | None, Option(help="Only edges of this entity; repeatable.")
    ] = None,
    types: Annotated[
        list[str] | None, Option("--type", help="Only PER, ORG, LOC or GEO; repeatable.")
    ] = None,
    sign: Annotated[Sign | None, Option(help="Only edges of this sign.")] = None,
    min_confidence: Annotated[float, Option(min=0, max=1, help="Skip less sure attitudes.")] = 0.0,
    min_count: Annotated[int, Option(min=1, help="Skip edges with fewer documents.")] = 1,
    since: Since = None,
    until: Until = None,
    fold_countries: FoldCountries = False,
    union: Annotated[Path | None, Option(help="Add the edges of this graph or result.")] = None,
    intersection: Annotated[Path | None, Option(help="Keep edges that this one has too.")] = None,
    difference: Annotated[Path | None, Option(help="Keep edges that this one lacks.")] = None,
    synonyms: options.Synonyms = None,
    date_column: DateColumn = None,
    day_first: DayFirst = None,
) -> None:
    """Merge results into one graph of attitudes; filter, compare and export it."""
    from ottenok.graph import DateReader, Graph, files
    from ottenok.text.names import Synonyms

    out, chosen = choose_output(out, format, "json")
    if out:
        chosen = files.graph_format(out, chosen)
        refuse_overwrite(out, [*paths, union, intersection, difference, synonyms])
    groups = Synonyms.load(synonyms) if synonyms else None
    dates, problems = DateReader(date_column, day_first), Problems()

    def read(*inputs: Path) -> Graph:
        found = list_files(inputs)
        saved = list(filter(files.is_saved_graph, found))
        results = [path for path in found if path not in saved]
        documents = track(read_results(results, on_error=problems))
        if not saved:
            documents = unless_empty(documents, inputs, problems)
        built = Graph.from_documents(
            documents, fold_countries=fold_countries, synonyms=groups, dates=dates
        )
        if not saved:
            return built
        joined = built.union(*map(Graph.load, saved))
        return joined.regroup(fold_countries=fold_countries, synonyms=groups)

    result = read(*paths)
    if union:
        result |= read(union)
    if intersection:
        result &= read(intersection)
    if difference:
        result -= read(difference)
    if dates.complaint:
        warn(dates.complaint)
    undated = {s.fingerprint for edge in result.edges for s in edge.sightings if not s.date}
    result = result.filter(
        entities=entity or (),
        types=types or (),
        sign=sign,
        min_confidence=min_confidence,
        min_count=min_count,
        since=since,
        until=until,
    )
    if undated and (since or until):
        warn(f"documents without a date were left out: {len(undated):,}")
    if not result.edges:
        problems.raise_if_any()
        warn("the graph has no edges")
    if out:
        result.save(out, chosen)
    elif chosen == "view":
        typer.echo("\n".join(_view(result)))
    else:
        files.dump_graph(result, sys.stdout.buffer, chosen)
    problems.raise_if_any()


def choose_output(out: Path | None, format: str | None, piped: str) -> tuple[Path | None, str]:
    """The file, or None for standard output; and the format, empty if the file's name tells."""
    if out and out != Path("-"):
        if format == "view":
            raise OttenokError("--format view is for the terminal; drop -o")
        return out, format or ""
    if format in ("xlsx", "parquet") and sys.stdout.isatty():
        raise OttenokError(f"--format {format} needs a file; add -o result.{format}")
    return None, format or ("view" if sys.stdout.isatty() else piped)


def unless_empty(
    documents: Iterable[Document], paths: Iterable[Path], problems: Problems
) -> Iterator[Document]:
    """An empty input is a mistake, and must not replace an earlier output."""
    document = None
    for document in documents:
        yield document
    if document is None:
        problems.raise_if_any()
        raise OttenokError(f"no results in {', '.join(map(str, paths))}, so nothing was written")


def _view(graph: "Graph") -> Iterator[str]:
    yield typer.style(f"{len(graph.nodes):,} entities, {len(graph.edges):,} edges", bold=True)
    for edge in graph.edges[:_SHOWN_EDGES]:
        label = typer.style(edge.label, fg="green" if edge.weight > 0 else "red")
        yield f"{edge.count:>6,}  {label}  {inert(edge.subject)} → {inert(edge.object)}"
    if graph.edges[_SHOWN_EDGES:]:
        yield f"{'':8}and {len(graph.edges) - _SHOWN_EDGES:,} more; -o graph.csv writes them all"
    for number, camp in enumerate(graph.camps()[:_SHOWN_CAMPS], 1):
        rest = len(camp.members) - _SHOWN_MEMBERS
        names = inert(", ".join(camp.members[:_SHOWN_MEMBERS])) + f" and {rest:,} more" * (rest > 0)
        yield f"{typer.style(f'Camp {number}', bold=True)}: {names}"
