"""`ottenok summary`: many results as one table."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer
from typer import Option

from ottenok.cli import options
from ottenok.cli.graph import (
    DateColumn,
    DayFirst,
    FoldCountries,
    Since,
    Until,
    choose_output,
    unless_empty,
)
from ottenok.cli.progress import Problems, inert, track, warn
from ottenok.document import Sign
from ottenok.formats import read_results, refuse_overwrite

if TYPE_CHECKING:
    from ottenok.summary import Summary
    from ottenok.summary.layout import Layout, Row

app = typer.Typer()

Format = Literal["view", "csv", "tsv", "xlsx", "parquet", "jsonl", "json"]
_SHOWN_ROWS = 30
_WIDEST_NAME, _NARROWEST_WORDS = 26, 16
_COLOURS = {"positive": "green", "negative": "red", "mixed": "yellow"}


@app.command()
def summary(
    paths: Annotated[list[Path], typer.Argument(help="Results of `analyze`.")],
    by: Annotated[
        Literal["entity", "topic", "pair"], Option(help="What each row is about.")
    ] = "entity",
    per: Annotated[
        str | None, Option(help="Split by day, week, month, quarter, year, or a column.")
    ] = None,
    out: Annotated[
        Path | None, Option("--output", "-o", help="A .xlsx file with a chart, or .csv, .jsonl…")
    ] = None,
    format: Annotated[Format | None, Option(help="Overrides the output's extension.")] = None,
    sign: Annotated[Sign | None, Option(help="Rank by praise, or by complaints.")] = None,
    types: Annotated[
        list[str] | None, Option("--type", help="Only this type, such as ORG; repeatable.")
    ] = None,
    top: Annotated[int | None, Option(min=1, help="Only so many of the commonest.")] = None,
    min_count: Annotated[int, Option(min=1, help="Skip those with fewer documents.")] = 1,
    since: Since = None,
    until: Until = None,
    fold_countries: FoldCountries = False,
    synonyms: options.Synonyms = None,
    date_column: DateColumn = None,
    day_first: DayFirst = None,
) -> None:
    """Count the praise and blame of each entity, topic or pair, with a quotation."""
    from ottenok.graph import DateReader
    from ottenok.summary import Summary, files

    out, chosen = choose_output(out, format, "csv")
    if out:
        chosen = files.summary_format(out, chosen)
        refuse_overwrite(out, [*paths, synonyms])
    problems = Problems()
    result = Summary.from_documents(
        unless_empty(track(read_results(paths, on_error=problems)), paths, problems),
        by,
        per=per,
        sign=sign,
        types=types or (),
        top=top,
        min_count=min_count,
        since=since,
        until=until,
        fold_countries=fold_countries,
        synonyms=synonyms,
        dates=DateReader(date_column, day_first),
        warn=warn,
    )
    if not result.rows:
        problems.raise_if_any()
        warn("the summary has no rows")
    if out:
        result.save(out, chosen)
    elif chosen == "view":
        _show(result, None if top else _SHOWN_ROWS)
    else:
        files.dump_summary(result.layout, result.rows, sys.stdout.buffer, chosen)
    problems.raise_if_any()


def _show(summary: "Summary", limit: int | None) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    layout, shown = summary.layout, summary.rows[:limit]
    classes = [name for name in _COLOURS if any(row[name] for row in shown)]
    headers = [layout.by, *([layout.per] if layout.per else []), "documents", *classes]
    lines = [
        [layout.name(row), *([layout.label(row)] if layout.per else []), f"{row['documents']:,}"]
        + [f"{row[f'{name}_share']:.0%}" if row[name] else "" for name in classes]
        for row in shown
    ]
    widths = [
        min(max(map(len, cells)), _WIDEST_NAME) for cells in zip(headers, *lines, strict=True)
    ]
    console = Console(highlight=False)
    room = console.width - sum(widths) - 2 * len(widths)
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, padding=(0, 0, 0, 1))
    for index, (header, width) in enumerate(zip(headers, widths, strict=True)):
        is_name = index < len(headers) - len(classes) - 1
        table.add_column(
            Text(inert(header)),
            max_width=width + 1,
            overflow="fold",
            justify="left" if is_name else "right",
            style="" if is_name else _COLOURS.get(header, ""),
        )
    if has_room := room >= _NARROWEST_WORDS:
        table.add_column("in their words", max_width=room - 1, no_wrap=True)
    for row, cells in zip(shown, lines, strict=True):
        words = Text("\n").join(Text(inert(text), style) for text, style in _words(layout, row))
        table.add_row(*(Text(inert(cell)) for cell in cells), *[words] * has_room)
    if shown:
        console.print(table)
    rest = len(summary.rows) - len(shown)
    more = f"; -o summary.xlsx writes {rest:,} more rows, with quotations" * bool(rest)
    console.print(f"{summary.documents:,} documents{more}", style="dim")


def _words(layout: "Layout", row: "Row") -> list[tuple[str, str]]:
    """A line for each sign, with its colour. Of a pair, the reasons say more than the verbs."""
    lines = []
    for sign in layout.signs:
        reasons = row[f"{sign}_reasons"] if layout.by == "pair" else ""
        if said := reasons or row[f"{sign}_expressions"]:
            lines.append((f"{'+' if sign == 'positive' else '−'} {said}", _COLOURS[sign]))
    return lines or [(row["quotation"], "dim")]
