"""Everything that a report shows, cut to a size that a browser opens quickly."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Any

from ottenok.document import Document
from ottenok.formats.sources import note
from ottenok.graph import DateReader
from ottenok.text.names import Synonyms
from ottenok.web.columns import keep_safe_columns, safe_id
from ottenok.web.excerpts import Excerpt, needs
from ottenok.web.names import Names
from ottenok.web.rows import Row, document_row
from ottenok.web.wordforms import paradigms, plain_words

MAX_DOCUMENTS = 100_000
# Characters of text. Quotes and mixed documents have room of their own, as people look for them.
ROOM = {"any": 3_000_000, "mixed": 1_500_000, "attitudes": 3_000_000, "opinions": 1_500_000}
_QUOTES_PER_CLAIM = 20


def contents(
    documents: Iterable[Document],
    *,
    synonyms: Synonyms | None = None,
    dates: DateReader | None = None,
    keep_columns: Collection[str] = (),
) -> dict[str, Any]:
    dates, names, room = dates or DateReader(), Names(synonyms), _Room()
    rows, words, total = [], set(), 0
    for total, document in enumerate(documents, 1):
        if total > MAX_DOCUMENTS:
            continue
        row = document_row(replace(document, id=safe_id(document.id)), total, dates(document))
        excerpt = Excerpt(document)
        row["excerpt"] = excerpt.to_dict(room.choose(document, row, excerpt))
        rows.append(row)
        names.count(row)
        words.update(_words(row))
    if total > len(rows):
        note(f"the last {total - len(rows):,} documents pass the report's limit, and are left out")
    if dropped := keep_safe_columns(rows, keep_columns, dates.column):
        note(
            f"the report leaves out the columns {', '.join(map(repr, dropped))}; "
            "`ottenok report --keep-column NAME` keeps one"
        )
    return {
        "documents": rows,
        "names": [(given, *meaning) for given, meaning in sorted(names.settle().items())],
        "paradigms": paradigms(words),
        "omitted": {
            "documents": total - len(rows),
            "texts": sum(not row["excerpt"]["whole"] for row in rows),
            "dates": dates.unread,
        },
    }


def _words(row: Row) -> list[str]:
    """All that search can find in the row."""
    texts = [row["title"], *(sentence["text"] for sentence in row["excerpt"]["sentences"])]
    texts += [entity[0] for entity in row["entities"]] + [text for _, text in row["spellings"]]
    return plain_words(" ".join(texts))


class _Room:
    def __init__(self) -> None:
        self._left = dict(ROOM)
        self._quoted: Counter[tuple[Any, ...]] = Counter()

    def choose(self, doc: Document, row: Row, excerpt: Excerpt) -> Collection[int] | None:
        """The sentences that there is room for; None for all."""
        size = len(doc.text)
        if self._take("any", size) or (doc.sentiment == "mixed" and self._take("mixed", size)):
            return None
        kept: set[int] = set()
        for part, lists in ("attitudes", excerpt.attitudes), ("opinions", excerpt.opinions):
            for (*claim, _, _), quotes in zip(row[part], lists, strict=True):
                for quote in quotes[: _QUOTES_PER_CLAIM - self._quoted[*claim]]:
                    new = set(needs(quote)) - kept
                    if self._take(part, sum(len(doc.sentences[index].text) for index in new)):
                        kept |= new
                        self._quoted[*claim] += 1
        return kept

    def _take(self, purpose: str, size: int) -> bool:
        fits = size <= self._left[purpose]
        self._left[purpose] -= size * fits
        return fits
