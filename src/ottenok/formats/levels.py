"""A Document as table rows: one for itself, or for each sentence, entity, opinion or attitude."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import Any, Literal

from ottenok.document import SENTIMENTS, SIGNS, Document, Sentiment, Span
from ottenok.errors import OttenokError
from ottenok.formats.fields import TEXT_COLUMNS
from ottenok.storage.spool import OURS

Level = Literal["documents", "sentences", "entities", "opinions", "attitudes"]
_Cells = Iterator[tuple[Any, ...]]


def _document(doc: Document) -> _Cells:
    read = [s.sentiment for s in doc.sentences if s.language == "ru"]
    sentiment, *scores = _verdict(doc.sentiment, doc.scores, doc.language == "ru" and bool(read))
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
    """A level's rows, each with the input's own columns.

    `whole_rows` says that `meta` is the whole input row, as `read_records` can make it.
    """
    cells = dict(doc.meta)
    text_columns = cells.pop(TEXT_COLUMNS, ["text"]) if whole_rows else []
    if level == "documents":
        first = {} if whole_rows else {"id": doc.id, "text": doc.text}
        own = first | {(f"meta_{key}" if key in first else key): v for key, v in cells.items()}
        return (own | row for row in found_rows(doc, level))
    own = {name: cells[key] for key, name in carried(cells, text_columns, level).items()}
    return (row | own for row in found_rows(doc, level))


def found_rows(doc: Document, level: Level) -> Iterator[dict[str, Any]]:
    """A level's rows, without the input's columns."""
    return (dict(zip(COLUMNS[level], cells, strict=True)) for cells in _CELLS[level](doc))


def carried(
    columns: Collection[str], text_columns: Collection[str], level: Level
) -> dict[str, str]:
    """The input's columns that a level below documents repeats, and their names there.

    The whole text is not among them: a book would stand beside each of its sentences.
    """
    ours, renamed = COLUMNS[level], {}
    for column in columns:
        if column not in text_columns and str(column).casefold() not in ("id", "ottenok_id"):
            name = str(column)
            while name.casefold() in ours or (name != str(column) and name in columns):
                name = f"meta_{name}"
            renamed[column] = name
    return renamed


def check_level(level: object) -> None:
    if level not in list(COLUMNS):
        raise OttenokError(f"no level {level!r}; the levels are {', '.join(COLUMNS)}")
