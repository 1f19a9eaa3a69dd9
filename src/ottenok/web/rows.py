"""What the page counts of a document. `page/static/data/` is the other side of this format."""

from collections import Counter
from collections.abc import Iterator
from datetime import date
from itertools import islice
from typing import Any

from ottenok.document import SENTIMENTS, SIGNS, Document, Entity, Sign, Span
from ottenok.formats import names
from ottenok.formats.fields import title_of
from ottenok.graph.quoting import Quoter
from ottenok.storage.values import cell_text, is_empty
from ottenok.summary.counting import read_phrase
from ottenok.web.wordforms import beginnings_of

# The workbench keeps rows on disk, and writes them anew when this changes.
ROW_FORMAT = 1
MAX_COLUMNS = 40
MAX_VALUE_LENGTH = 160
LINK_KEYS = ("url", "link", "href", "permalink", "ссылка")

Row = dict[str, Any]


def document_row(doc: Document, key: int, day: date | None) -> Row:
    """A class is its place in SENTIMENTS; an empty or unread text has none."""
    counts = Counter(s.sentiment for s in doc.sentences if s.language == "ru")
    quoter = Quoter(doc)
    is_read = doc.language == "ru" and bool(doc.text.strip())
    (title_key, title), (link_key, link) = title_of(doc.meta), _link_of(doc)
    columns = (
        (k, v) for k, v in doc.meta.items() if k not in (title_key, link_key) and not is_empty(v)
    )
    return {
        "key": key,
        "id": _short(doc.id),
        "title": _short(title or quoter.words((0, 4 * MAX_VALUE_LENGTH))),
        "date": day and day.isoformat(),
        "link": link,
        "sentiment": SENTIMENTS.index(doc.sentiment) if is_read else None,
        "counts": [counts[sentiment] * is_read for sentiment in SENTIMENTS],
        "meta": [(_short(k), _short(v)) for k, v in islice(columns, MAX_COLUMNS)],
        "entities": [
            (e.name, SENTIMENTS.index(e.sentiment), e.type, e.speaks_for) for e in entities_of(doc)
        ],
        "spellings": [(n, text) for n, e in enumerate(doc.entities) for text in _spellings(doc, e)],
        "attitudes": [
            (
                *(a.subject, a.object, SIGNS.index(a.label), round(a.confidence, 3)),
                list(dict.fromkeys(_phrase(quoter, e.reason) for e in a.evidence if e.reason)),
            )
            for a in doc.attitudes
        ],
        "opinions": [
            *(
                (
                    o.topic,
                    SIGNS.index(o.label),
                    round(o.confidence, 3),
                    _phrase(quoter, o.expression),
                )
                for o in doc.opinions
            ),
            *(
                (e.name, SIGNS.index(sign), round(e.scores.get(e.sentiment, 1.0), 3), None)
                for e, sign in bare_tones(doc)
            ),
        ],
    }


def entities_of(doc: Document) -> list[Entity]:
    """A corpus may name parties that it does not list as entities."""
    parties = dict.fromkeys(name for a in doc.attitudes for name in (a.subject, a.object))
    listed = {entity.name for entity in doc.entities}
    return [*doc.entities, *(Entity(name, "ORG", ()) for name in parties if name not in listed)]


def bare_tones(doc: Document) -> Iterator[tuple[Entity, Sign]]:
    """Tones that no opinion shows, as in 0.1.0's results. The page counts them as opinions."""
    shown = {(opinion.topic, opinion.label) for opinion in doc.opinions}
    for entity in doc.entities:
        for sign in SIGNS:
            if entity.sentiment in (sign, "mixed") and (entity.name, sign) not in shown:
                yield entity, sign


def _phrase(quoter: Quoter, span: Span) -> tuple[str, str]:
    """Its key, as a summary groups phrases, and its wording. «Очень» alone has no key."""
    words = _short(quoter.words(span))
    key, wording = read_phrase(words)
    return key, wording or words


def _link_of(doc: Document) -> tuple[str | None, str | None]:
    key = names.find(doc.meta, LINK_KEYS)
    link = cell_text(doc.meta[key]).strip() if key else ""
    return (key, link) if link.startswith(("http://", "https://")) else (None, None)


def _spellings(doc: Document, entity: Entity) -> list[str]:
    """Mentions such as «ЕС» for Евросоюз, which no form of the name would find."""
    own = beginnings_of(entity.name)
    texts = dict.fromkeys(doc.text[start:end] for start, end in entity.mentions)
    return [_short(text) for text in texts if beginnings_of(text) - own]


def _short(value: object) -> str:
    text = " ".join(cell_text(value).split())
    return text if len(text) <= MAX_VALUE_LENGTH else f"{text[: MAX_VALUE_LENGTH - 1]}…"
