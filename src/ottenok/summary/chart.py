"""What a summary's chart shows."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from ottenok.summary.layout import Layout, Row

_BARS, _GROUPS, _SERIES = 20, 10, 6


class Chart(NamedTuple):
    title: str
    kind: Literal["stacked", "lines", "clustered"]
    categories: list[str]
    series: dict[str, list[float | None]]


def chart_of(layout: Layout, rows: Sequence[Row]) -> Chart:
    if not layout.per:
        shown = rows[:_BARS]
        counts = {str(name): [row[name] for row in shown] for name in layout.classes}
        return Chart(f"Documents by {layout.by}", "stacked", list(map(layout.name, shown)), counts)
    sign = layout.sign or "negative"
    cells = {(layout.name(row), layout.label(row)): row for row in rows}

    def heaviest(key: Callable[[Row], str], limit: int) -> list[str]:
        weights: Counter[str] = Counter()
        for row in rows:
            weights[key(row)] += layout.weight(row)
        return [name for name, _ in weights.most_common(limit)]

    if layout.is_period:
        periods = sorted({label for _, label in cells if label})
        shares = {
            name: [cells.get((name, period), {}).get(f"{sign}_share") for period in periods]
            for name in heaviest(layout.name, _SERIES)
        }
        return Chart(f"Share of {sign} documents per {layout.per}", "lines", periods, shares)
    weights = {key: layout.weight(row) for key, row in cells.items()}
    names = heaviest(layout.name, _GROUPS)
    bars: dict[str, list[float | None]] = {
        label or "(empty)": [weights.get((name, label)) for name in names]
        for label in heaviest(layout.label, _SERIES)
    }
    which = f"Documents with a {sign} opinion" if layout.sign else "Documents"
    return Chart(f"{which}, by {layout.by} and {layout.per}", "clustered", names, bars)
