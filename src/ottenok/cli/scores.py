"""Scores on standard output."""

from collections.abc import Mapping
from typing import Annotated, Any

import typer

Json = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]


def show_scores(scores: Any, as_json: bool) -> None:
    import json
    from dataclasses import asdict

    from rich.console import Console

    from ottenok.evaluate.view import tables

    report = scores if isinstance(scores, Mapping) else asdict(scores)
    if as_json:
        typer.echo(json.dumps(report, ensure_ascii=False))
    else:
        Console(markup=False, emoji=False, highlight=False).print(*tables(report))
