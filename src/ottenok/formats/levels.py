"""A Document as table rows: one for itself, or one for each sentence, entity or attitude."""

from collections.abc import Callable, Iterator
from typing import Any, Literal

from ottenok.document import SENTIMENTS, Document
from ottenok.storage.spool import OURS

Level = Literal["documents", "sentences", "entities", "attitudes"]
_Cells = Iterator[tuple[Any, ...]]


def _document(doc: Document) -> _Cells:
    counts = [sum(s.sentiment == sentiment for s in doc.sentences) for sentiment in SENTIMENTS]
    names = "; ".join(entity.name for entity in doc.entities)
    attitudes = "; ".join(f"{a.subject} → {a.object}: {a.label}" for a in doc.attitudes)
    yield doc.sentiment, doc.language, *counts, names, attitudes


def _sentences(doc: Document) -> _Cells:
    for index, s in enumerate(doc.sentences):
        scores = map(s.scores.get, SENTIMENTS)
        text = doc.sentence_text(index)
        yield doc.id, index, text, s.sentiment, *scores, s.start, s.end, doc.language


def _entities(doc: Document) -> _Cells:
    for e in doc.entities:
        forms = "; ".join(dict.fromkeys(doc.text[start:end] for start, end in e.mentions))
        yield doc.id, e.name, e.type, e.sentiment, len(e.mentions), forms, doc.language


def _attitudes(doc: Document) -> _Cells:
    for a in doc.attitudes:
        indices = dict.fromkeys(evidence.sentence for evidence in a.evidence)
        text = "\n".join(map(doc.sentence_text, indices))
        frames = "; ".join(dict.fromkeys(e.frame for e in a.evidence if e.frame))
        numbers = "; ".join(map(str, indices))
        yield (
            doc.id,
            a.subject,
            a.object,
            a.label,
            a.confidence,
            text,
            numbers,
            frames,
            doc.language,
        )


_COUNTS = [f"{sentiment}_sentences" for sentiment in SENTIMENTS]
_ADDED = ["sentiment", "language", *_COUNTS, "entities", "attitudes"]
COLUMNS: dict[Level, list[str]] = {
    "documents": [OURS + name for name in _ADDED],
    "sentences": ["id", "sentence", "text", "sentiment", *SENTIMENTS, "start", "end", "language"],
    "entities": ["id", "name", "type", "sentiment", "mentions", "forms", "language"],
    "attitudes": [
        *("id", "subject", "object", "label", "confidence"),
        *("text", "sentences", "frames", "language"),
    ],
}
_CELLS: dict[Level, Callable[[Document], _Cells]] = {
    "documents": _document,
    "sentences": _sentences,
    "entities": _entities,
    "attitudes": _attitudes,
}


def level_rows(
    doc: Document, level: Level, *, whole_rows: bool = False
) -> Iterator[dict[str, Any]]:
    """`whole_rows` says that `meta` is the whole input row, as `read_records` can make it."""
    own: dict[str, Any] = {}
    if level == "documents":
        own = {} if whole_rows else {"id": doc.id, "text": doc.text}
        own |= {(f"meta_{key}" if key in own else key): value for key, value in doc.meta.items()}
    for cells in _CELLS[level](doc):
        yield own | dict(zip(COLUMNS[level], cells, strict=True))
