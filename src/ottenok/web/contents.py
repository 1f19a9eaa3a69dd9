"""Everything that the front end shows, cut to a size that a browser opens quickly."""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import Any

from ottenok.document import Document
from ottenok.graph import DateReader, Graph
from ottenok.graph.identity import unify
from ottenok.graph.tally import Tally
from ottenok.text.names import Synonyms
from ottenok.web.rows import document_row

MAX_DOCUMENTS = 100_000
# Characters of text. Evidence and mixed documents have room of their own, as people look for them.
ROOM = {"any": 3_000_000, "mixed": 1_500_000, "evidence": 3_000_000}
_EXCERPTS_PER_EDGE = 20


def contents(
    documents: Iterable[tuple[int, Document]],
    *,
    synonyms: Synonyms | None = None,
    dates: DateReader | None = None,
) -> dict[str, Any]:
    """Each document comes with the key that links use for it."""
    dates, tally, room = dates or DateReader(), Tally(every_name=True), _Room()
    rows, total = [], 0
    for key, document in documents:
        total += 1
        if total > MAX_DOCUMENTS:
            continue
        day = dates(document)
        rows.append(document_row(document, key, day, room.choose(document)))
        tally.add(document, day)
    plain = unify(tally.uses, synonyms=synonyms)
    folded = unify(tally.uses, synonyms=synonyms, fold_countries=True)
    return {
        "documents": rows,
        "names": [(name, node.name, node.type) for name, node in plain.items()],
        "folded": [(n, node.name, node.type) for n, node in folded.items() if node != plain[n]],
        "camps": {
            way: [camp.members for camp in Graph.from_edges(tally.edges, nodes).camps()]
            for way, nodes in (("plain", plain), ("folded", folded))
        },
        "omitted": {
            "documents": total - len(rows),
            "texts": sum(not row["whole"] for row in rows),
            "dates": dates.unread,
            "dateProblem": dates.first_problem,
        },
    }


class _Room:
    def __init__(self) -> None:
        self._left = dict(ROOM)
        self._excerpts: Counter[tuple[str, str, str]] = Counter()

    def choose(self, doc: Document) -> Collection[int] | None:
        """The sentences that there is room for; None for all."""
        size = len(doc.text)
        if self._take("any", size) or (doc.sentiment == "mixed" and self._take("mixed", size)):
            return None
        kept = set()
        for attitude in doc.attitudes:
            edge = attitude.subject, attitude.object, attitude.label
            for evidence in attitude.evidence[: _EXCERPTS_PER_EDGE - self._excerpts[edge]]:
                index = evidence.sentence
                if index in kept or self._take("evidence", len(doc.sentence_text(index))):
                    kept.add(index)
                    self._excerpts[edge] += 1
        return kept

    def _take(self, purpose: str, size: int) -> bool:
        fits = size <= self._left[purpose]
        self._left[purpose] -= size * fits
        return fits
