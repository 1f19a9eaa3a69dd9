"""`ottenok report`: results as one page."""

from itertools import chain, islice
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Option

from ottenok.cli import options
from ottenok.cli.graph import DateColumn, DayFirst
from ottenok.cli.progress import Problems, track, warn
from ottenok.formats import read_results, refuse_overwrite

app = typer.Typer()


@app.command()
def report(
    paths: Annotated[list[Path], typer.Argument(help="Results of `analyze`; - is a pipe.")],
    out: Annotated[Path, Option("--output", "-o", help="The page to write.")] = Path("report.html"),
    title: Annotated[str | None, Option(help="The page's heading.")] = None,
    language: Annotated[
        Literal["ru", "en"] | None,
        Option(help="The interface's language at first.", show_default="the browser's"),
    ] = None,
    synonyms: options.Synonyms = None,
    date_column: DateColumn = None,
    day_first: DayFirst = None,
    keep_column: Annotated[
        list[str] | None, Option(help="A column of the input to put in the page; repeatable.")
    ] = None,
) -> None:
    """Write one HTML file with an overview, topics, the graph, a timeline and the texts."""
    from ottenok.graph import DateReader
    from ottenok.text.names import Synonyms
    from ottenok.web.report import write_report

    refuse_overwrite(out, [*paths, synonyms])
    groups = Synonyms.load(synonyms) if synonyms else None
    dates, problems = DateReader(date_column, day_first), Problems()
    documents = read_results(paths, on_error=problems)
    if not (first := list(islice(documents, 1))):
        problems.raise_if_any()
    write_report(
        track(chain(first, documents)),
        out,
        title=title,
        language=language,
        synonyms=groups,
        dates=dates,
        keep_columns=keep_column or (),
    )
    if dates.complaint:
        warn(dates.complaint)
    problems.raise_if_any()
