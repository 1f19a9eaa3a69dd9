"""A document as the front end reads it. `static/data.js` is the other side of this format."""

from collections import Counter
from collections.abc import Collection
from datetime import date
from itertools import islice
from typing import Any

from ottenok.document import SENTIMENTS, Document, Evidence
from ottenok.formats.fields import title_of
from ottenok.storage.values import cell_text, is_empty
from ottenok.web.marks import frame_span, mentions_by_sentence

MAX_COLUMNS = 40
MAX_VALUE_LENGTH = 160


def document_row(
    doc: Document, key: int, day: date | None, kept: Collection[int] | None = None
) -> dict[str, Any]:
    """`kept` names the sentences to include; by default, all."""
    every = range(len(doc.sentences))
    kept = every if kept is None else kept
    mentions = mentions_by_sentence(doc) if kept else {}
    counts = Counter(sentence.sentiment for sentence in doc.sentences)
    title_key, title = title_of(doc.meta)
    columns = ((k, v) for k, v in doc.meta.items() if k != title_key and not is_empty(v))
    return {
        "key": key,
        "id": _short(doc.id),
        "title": _short(title or doc.text[: 2 * MAX_VALUE_LENGTH]),
        "titled": bool(title),
        "date": day and day.isoformat(),
        "foreign": doc.language != "ru",
        "sentiment": SENTIMENTS.index(doc.sentiment),
        "counts": [counts[sentiment] for sentiment in SENTIMENTS],
        "meta": [(_short(k), _short(v)) for k, v in islice(columns, MAX_COLUMNS)],
        "entities": [(e.name, SENTIMENTS.index(e.sentiment)) for e in doc.entities],
        "attitudes": [
            (
                *(a.subject, a.object, SENTIMENTS.index(a.label), round(a.confidence, 3)),
                [_evidence(doc, e) for e in a.evidence if e.sentence in kept],
            )
            for a in doc.attitudes
        ],
        "whole": len(kept) == len(every),
        "sentences": [
            (
                *(index, doc.sentence_text(index)),
                SENTIMENTS.index(doc.sentences[index].sentiment),
                mentions.get(index, []),
                int(opens_paragraph(doc, index)),
            )
            for index in sorted(kept)
        ],
    }


def opens_paragraph(doc: Document, index: int) -> bool:
    return index > 0 and "\n" in doc.text[doc.sentences[index - 1].end : doc.sentences[index].start]


def _evidence(doc: Document, evidence: Evidence) -> tuple[Any, ...]:
    if not evidence.frame:
        return (evidence.sentence,)
    span = frame_span(doc.sentence_text(evidence.sentence), evidence.frame)
    return evidence.sentence, evidence.frame, span


def _short(value: object) -> str:
    text = " ".join(cell_text(value).split())
    return text if len(text) <= MAX_VALUE_LENGTH else f"{text[: MAX_VALUE_LENGTH - 1]}…"
