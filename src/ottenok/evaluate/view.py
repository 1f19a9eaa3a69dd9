"""Scores as tables for a terminal."""

from collections.abc import Iterator, Mapping
from typing import Any

from rich import box
from rich.table import Column, Table

_HEADINGS = {"confusion": "gold \\ predicted"}


def tables(report: Mapping[str, Any]) -> Iterator[Table]:
    """The single figures first, then a table for each group of rows."""
    figures = Table(show_header=False, box=box.SIMPLE)
    groups = []
    for key, value in report.items():
        if isinstance(value, dict):
            heading = _HEADINGS.get(key, key)
            groups.append([{heading: name} | row for name, row in value.items()])
        elif isinstance(value, list):
            groups.append(value)
        elif value is not None:
            figures.add_row(key.replace("_", " "), _cell(value))
    yield figures
    for rows in filter(None, groups):
        table = Table(*(_column(key, value) for key, value in rows[0].items()), box=box.SIMPLE)
        for row in rows:
            table.add_row(*map(_cell, row.values()))
        yield table


def _column(key: str, sample: Any) -> Column:
    is_text = isinstance(sample, str)
    return Column(key.replace("_", " "), justify="left" if is_text else "right", overflow="fold")


def _cell(value: Any) -> str:
    return f"{value:.4f}" if isinstance(value, float) else str(value)
