"""The columns of a summary."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ottenok.document import SENTIMENTS, SIGNS, Sentiment, Sign
from ottenok.formats.names import find
from ottenok.summary.counting import Count
from ottenok.summary.remarks import By

Row = dict[str, Any]


@dataclass(frozen=True)
class Layout:
    by: By
    per: str | None
    is_period: bool
    sign: Sign | None

    @property
    def name_columns(self) -> tuple[str, ...]:
        return ("subject", "object") if self.by == "pair" else (self.by,)

    @property
    def type_columns(self) -> tuple[str, ...]:
        return ("subject_type", "object_type") if self.by == "pair" else ("type",)

    @property
    def classes(self) -> tuple[Sentiment, ...]:
        """Only an entity can be named with no opinion on it."""
        return tuple(s for s in SENTIMENTS if s != "neutral" or self.by == "entity")

    @property
    def signs(self) -> tuple[Sign, ...]:
        return (self.sign,) if self.sign else SIGNS

    @cached_property
    def _measures(self) -> list[str]:
        return [
            *("documents", *self.classes),
            *(f"{name}_share" for name in (*self.classes, "documents")),
            *(f"{sign}_{what}" for what in ("expressions", "reasons") for sign in self.signs),
            "quotation",
        ]

    @cached_property
    def slice_column(self) -> str | None:
        own = [*self.name_columns, *self.type_columns, *self._measures]
        return self.per and (f"meta_{self.per}" if find(own, [self.per]) else self.per)

    @cached_property
    def columns(self) -> list[str]:
        sliced = [self.slice_column] if self.slice_column else []
        return [*self.name_columns, *self.type_columns, *sliced, *self._measures]

    def row(
        self, ends: Sequence[str], types: Sequence[str | None], label: str, count: Count, total: int
    ) -> Row:
        """`total` counts all the documents of the row's slice."""
        documents, counts = count.documents.total(), [count.documents[s] for s in self.classes]
        cells = [
            *(*ends, *types, *([label or None] if self.per else []), documents, *counts),
            *(round(number / documents, 4) for number in counts),
            round(documents / total, 4),
            *(str(by[sign]) for by in (count.expressions, count.reasons) for sign in self.signs),
            count.quotation(self.sign),
        ]
        return dict(zip(self.columns, cells, strict=True))

    def ends(self, row: Row) -> tuple[str, ...]:
        return tuple(row[column] for column in self.name_columns)

    def name(self, row: Row) -> str:
        return " → ".join(self.ends(row))

    def label(self, row: Row) -> str:
        return (self.slice_column and row[self.slice_column]) or ""

    def weight(self, row: Row) -> int:
        """What ranks a row: its documents, or those of them that have the chosen sign."""
        return row[self.sign] + row["mixed"] if self.sign else row["documents"]
