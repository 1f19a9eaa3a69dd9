"""The summary itself: building it from documents, and choosing its rows."""

import warnings
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from typing import Self, get_args

from ottenok.document import ENTITY_TYPES, PARTY_TYPES, SIGNS, Document, Sign
from ottenok.errors import OttenokError
from ottenok.graph.dates import DateReader, Period
from ottenok.graph.parts import chosen_types
from ottenok.graph.tally import Census
from ottenok.storage.paths import StrPath
from ottenok.summary import files
from ottenok.summary.counting import Count
from ottenok.summary.layout import Layout, Row
from ottenok.summary.ledger import Ledger
from ottenok.summary.naming import Naming
from ottenok.summary.remarks import By, remarks_of
from ottenok.summary.slicing import Slicer, in_order
from ottenok.text.names.lists import NameList


@dataclass(frozen=True, slots=True, repr=False)
class Summary:
    layout: Layout
    rows: list[Row]
    """Dictionaries with the keys of `columns`, ready for pandas or polars."""
    documents: int
    """How many were counted."""

    @classmethod
    def from_documents(
        cls,
        documents: Iterable[Document],
        by: By = "entity",
        *,
        per: str | None = None,
        sign: Sign | None = None,
        types: str | Iterable[str] = (),
        top: int | None = None,
        min_count: int = 1,
        since: date | str | None = None,
        until: date | str | None = None,
        fold_countries: bool = False,
        synonyms: NameList | None = None,
        dates: DateReader | None = None,
        warn: Callable[[str], None] = warnings.warn,
    ) -> Self:
        """`per` is day, week, month, quarter, year, or a column of the input."""
        if by not in get_args(By):
            raise OttenokError(f"a summary is by entity, topic or pair, not {by!r}")
        if sign not in (None, *SIGNS):
            raise OttenokError(f"the sign is positive or negative, not {sign!r}")
        if top is not None and top < 1:
            raise OttenokError(f"top is 1 or more, not {top}")
        kinds = (
            chosen_types(types, PARTY_TYPES if by == "pair" else ENTITY_TYPES) if types else None
        )
        dates = dates or DateReader()
        slicer, naming = Slicer(per, bool(dates.column)), Naming(synonyms, fold_countries)
        census, totals = Census(every_name=by != "pair"), Counter[str]()
        chosen = _countable(documents, Period.between(since, until), slicer, dates, warn)
        with Ledger() as ledger:
            for number, (document, label) in enumerate(chosen):
                totals[label] += 1
                census.count(_as_named(document, by))
                ledger.add(number, label, map(naming.by_target, remarks_of(document, by)))
            names = ledger.names()
            if totals and not names:
                warn(_NOTHING[by])
            naming.settle(census, names if by == "topic" else ())
            layout, rows = Layout(by, per, slicer.is_period, sign), []
            for (name, other, label), entries in ledger.grouped(naming.title):
                ends = (name, other) if by == "pair" else (name,)
                found = [naming.types.get(end) for end in ends]
                if name != other and (kinds is None or kinds.issuperset(found)):
                    rows.append(layout.row(ends, found, label, Count(entries), totals[label]))
        return cls(layout, _ranked(rows, layout, top, min_count), totals.total())

    @property
    def columns(self) -> list[str]:
        return self.layout.columns

    def save(self, path: StrPath, format: str | None = None) -> None:
        """Write .xlsx with a chart, or .csv, .tsv, .parquet, .jsonl or .json."""
        files.write_summary(self.layout, self.rows, path, format)

    def __repr__(self) -> str:
        return f"<Summary of {self.documents:,} documents in {len(self.rows):,} rows>"


_NOTHING: Mapping[By, str] = {
    "entity": "the results have no entities",
    "topic": "the results have no opinions with a topic; if they are of release 0.1.0, analyze "
    "the texts again",
    "pair": "the results have no attitudes",
}


def _as_named(document: Document, by: By) -> Document:
    """For topics, only people and the entities that are topics: other names cost time."""
    if by != "topic":
        return document
    topics = {opinion.topic for opinion in document.opinions}
    kept = (e for e in document.entities if e.type == "PER" or e.name in topics)
    return Document("", entities=tuple(kept))


def _countable(
    documents: Iterable[Document],
    period: Period,
    slicer: Slicer,
    dates: DateReader,
    warn: Callable[[str], None],
) -> Iterator[tuple[Document, str]]:
    """The documents that were read and fall in the period, each with its slice."""
    unread = undated = 0
    for document in documents:
        if not isinstance(document, Document):
            raise OttenokError(f"a summary takes analyzed documents, not {type(document).__name__}")
        if document.language != "ru" or not document.text.strip():
            unread += 1
            continue
        day = None
        if slicer.is_dated(document) or period != Period():
            day = dates(document)
            undated += day is None
        label = slicer(document, day)
        if day in period:
            yield document, label
    if dates.complaint:
        warn(dates.complaint)
    slicer.require_found()
    if undated and not dates.found:
        raise OttenokError("no document has a date to filter by; name the column of dates")
    if unread:
        warn(f"documents that are empty or not in Russian were left out: {unread:,}")
    if undated:
        fate = f"have an empty {slicer.per}" if None in period else "were left out"
        warn(f"documents without a date {fate}: {undated:,}")


def _ranked(rows: list[Row], layout: Layout, top: int | None, min_count: int) -> list[Row]:
    """Over time, a name's rows stay together. Otherwise each slice has a ranking of its own."""
    rankings: dict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)

    def scope(row: Row) -> str:
        return "" if layout.is_period else layout.label(row)

    for row in rows:
        rankings[scope(row)][layout.ends(row)] += layout.weight(row)
    places = {
        (label, ends): place
        for label, weights in rankings.items()
        for place, (ends, weight) in enumerate(weights.most_common(top))
        if weight >= max(min_count, 1)
    }
    return sorted(
        (row for row in rows if (scope(row), layout.ends(row)) in places),
        key=lambda row: (
            (in_order(scope(row)), scope(row)),
            places[scope(row), layout.ends(row)],
            in_order(layout.label(row)),
        ),
    )
