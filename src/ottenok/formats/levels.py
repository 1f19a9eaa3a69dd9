"""A Document as table rows: one for itself, or for each sentence, entity, opinion or attitude."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Literal

from ottenok.document import SENTIMENTS, SIGNS, Document, Sentiment, Span
from ottenok.storage.spool import OURS

Level = Literal["documents", "sentences", "entities", "opinions", "attitudes"]
_Cells = Iterator[tuple[Any, ...]]


def _document(doc: Document) -> _Cells:
    read = [s.sentiment for s in doc.sentences if s.language == "ru"]
    sentiment, *scores = _verdict(doc.sentiment, doc.scores, doc.language == "ru")
    yield (
        *(sentiment, doc.language, *map(read.count, SENTIMENTS)),
        "; ".join(entity.name for entity in doc.entities),
        "; ".join(f"{a.subject} → {a.object}: {a.label}" for a in doc.attitudes),
        *(_listed(o.topic for o in doc.opinions if o.label == sign) for sign in SIGNS),
        *scores,
    )


def _sentences(doc: Document) -> _Cells:
    for index, s in enumerate(doc.sentences):
        verdict = _verdict(s.sentiment, s.scores, s.language == "ru")
        yield doc.id, index, s.text, *verdict, s.start, s.end, s.language


def _entities(doc: Document) -> _Cells:
    for e in doc.entities:
        tone, *scores = _verdict(e.sentiment, e.scores, doc.language == "ru")
        forms = _listed(_words(doc, span) for span in e.mentions)
        yield (
            *(doc.id, e.name, e.type, tone, len(e.mentions), forms, doc.language),
            *(e.speaks_for, *scores),
        )


def _opinions(doc: Document) -> _Cells:
    for o in doc.opinions:
        parts = (_words(doc, span) for span in (o.target, o.holder, o.expression, o.reason))
        text = doc.sentence_text(o.sentence)
        yield doc.id, o.label, o.confidence, o.topic, *parts, o.sentence, text


def _attitudes(doc: Document) -> _Cells:
    for a in doc.attitudes:
        indices = dict.fromkeys(evidence.sentence for evidence in a.evidence)
        yield (
            *(doc.id, a.subject, a.object, a.label, a.confidence),
            "\n".join(map(doc.sentence_text, indices)),
            _listed(map(str, indices)),
            _listed(e.frame for e in a.evidence),
            doc.language,
            _listed(_words(doc, e.expression) for e in a.evidence),
            _listed(_words(doc, e.reason) for e in a.evidence),
        )


def _verdict(sentiment: Sentiment, scores: Mapping[Sentiment, float], is_read: bool) -> list[Any]:
    """The class and its scores. What is unread has none, so that a pivot does not count it."""
    return [cell if is_read else None for cell in (sentiment, *map(scores.get, SENTIMENTS))]


def _words(doc: Document, span: Span | None) -> str | None:
    return None if span is None else doc.text[slice(*span)]


def _listed(cells: Iterable[str | None]) -> str:
    return "; ".join(dict.fromkeys(filter(None, cells)))


def _typed(kind: type, *names: str) -> dict[str, type]:
    return dict.fromkeys(names, kind)


_SCORES = _typed(float, *SENTIMENTS)
_ADDED = (
    _typed(str, "sentiment", "language")
    | _typed(int, *(f"{sentiment}_sentences" for sentiment in SENTIMENTS))
    | _typed(str, "entities", "attitudes", "praised", "blamed")
    | _SCORES
)
# A type serves where a column has no cell to show it. Programs count on the order: add at the end.
COLUMNS: dict[Level, dict[str, type]] = {
    "documents": {OURS + name: kind for name, kind in _ADDED.items()},
    "sentences": {
        **{"id": str, "sentence": int, "text": str, "sentiment": str, **_SCORES},
        **{"start": int, "end": int, "language": str},
    },
    "entities": {
        **_typed(str, "id", "name", "type", "sentiment"),
        **{"mentions": int, "forms": str, "language": str, "speaks_for": str, **_SCORES},
    },
    "opinions": {
        **{"id": str, "label": str, "confidence": float},
        **_typed(str, "topic", "target", "holder", "expression", "reason"),
        **{"sentence": int, "text": str},
    },
    "attitudes": {
        **_typed(str, "id", "subject", "object", "label"),
        "confidence": float,
        **_typed(str, "text", "sentences", "frames", "language", "expression", "reason"),
    },
}
_CELLS: dict[Level, Callable[[Document], _Cells]] = {
    "documents": _document,
    "sentences": _sentences,
    "entities": _entities,
    "opinions": _opinions,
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
