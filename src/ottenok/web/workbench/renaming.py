"""A document with some of its names changed, merged or removed."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from ottenok.document import PARTY_TYPES, Attitude, Document, Entity, Sentiment
from ottenok.web.names import Renaming


def renamed(doc: Document, renamings: Mapping[str, Renaming]) -> Document:
    def name_of(old: str | None) -> str | None:
        return renamings[old].name if old and old in renamings else old

    if not renamings:
        return doc
    entities: dict[str, Entity] = {}
    for entity in doc.entities:
        name, kind = renamings.get(entity.name, (entity.name, None))
        if name is not None:
            entity = replace(entity, name=name, speaks_for=name_of(entity.speaks_for))
            entity = _merged(entities[name], entity) if name in entities else entity
            entities[name] = replace(entity, type=kind or entity.type)

    attitudes: dict[tuple[str, str], Attitude] = {}
    for attitude in doc.attitudes:
        subject, object = name_of(attitude.subject), name_of(attitude.object)
        are_parties = all(
            entities[n].type in PARTY_TYPES for n in (subject, object) if n in entities
        )
        if subject and object and subject != object and are_parties:
            attitude = replace(attitude, subject=subject, object=object)
            attitudes[subject, object] = _joined(attitudes.get((subject, object)), attitude)
    return replace(
        doc,
        entities=tuple(entities.values()),
        attitudes=tuple(attitudes.values()),
        opinions=tuple(replace(o, topic=name_of(o.topic)) for o in doc.opinions),
    )


def tone_of(parts: Iterable[Sentiment]) -> Sentiment:
    signs = set(parts) - {"neutral"}
    return "mixed" if len(signs) > 1 else signs.pop() if signs else "neutral"


def _merged(first: Entity, second: Entity) -> Entity:
    tone = tone_of([first.sentiment, second.sentiment])
    scores = next((e.scores for e in (first, second) if e.sentiment == tone), {})
    mentions = tuple(sorted({*first.mentions, *second.mentions}))
    principal = first.speaks_for or second.speaks_for
    return replace(first, mentions=mentions, sentiment=tone, scores=scores, speaks_for=principal)


def _joined(first: Attitude | None, second: Attitude) -> Attitude:
    """A pair has one attitude in a text: of two signs, the surer stays."""
    if first is None:
        return second
    surer = max(first, second, key=lambda attitude: attitude.confidence)
    if first.label != second.label:
        return surer
    evidence = sorted(dict.fromkeys(first.evidence + second.evidence), key=lambda e: e.sentence)
    return replace(surer, evidence=tuple(evidence))
