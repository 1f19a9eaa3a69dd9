"""A user's corrections. They are kept beside the model's result, so each can be taken back.

They point at a text by offsets and names, so they outlive a new analysis of it.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import BaseModel, Field, StringConstraints, TypeAdapter

from ottenok.document import (
    PARTY_TYPES,
    Attitude,
    Document,
    Entity,
    EntityType,
    Evidence,
    Opinion,
    Sentiment,
    Sign,
    Span,
)
from ottenok.errors import OttenokError
from ottenok.pipeline.verdict import overall
from ottenok.text.topics import topic_of
from ottenok.text.watchlist import Watchlist
from ottenok.text.words import split_words
from ottenok.web.names import Renaming
from ottenok.web.workbench.renaming import renamed, tone_of

NewName = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]


class _Correction(BaseModel):
    anchors: dict[str, int] = {}
    """Where each name stood, should a new analysis call its entity otherwise."""

    def named(self) -> list[str]:
        return []

    def anchored(self, doc: Document) -> dict[str, int]:
        return {
            e.name: e.mentions[0][0] for e in doc.entities if e.name in self.named() and e.mentions
        }

    def _entity(self, doc: Document, name: str) -> Entity:
        same = (entity for entity in doc.entities if entity.name == name)
        place = self.anchors.get(name, -1)
        if found := next(same, None) or _entity_at(doc, (place, place + 1)):
            return found
        raise OttenokError(f'the text has no name "{name}"')


class SentenceClass(_Correction):
    kind: Literal["sentence"] = "sentence"
    start: int
    label: Sentiment

    def apply(self, doc: Document) -> Document:
        index, sentences = sentence_at(doc, self.start), list(doc.sentences)
        scores = _certain(self.label, sentences[index].scores)
        sentences[index] = replace(sentences[index], sentiment=self.label, scores=scores)
        verdict = overall(s.sentiment for s in sentences if s.language == "ru")
        # A text's class is more than a count of its sentences: it stands unless the count turns.
        if verdict != overall(s.sentiment for s in doc.sentences if s.language == "ru"):
            doc = TextClass(label=verdict).apply(doc)
        return replace(doc, sentences=tuple(sentences))


class TextClass(_Correction):
    kind: Literal["text"] = "text"
    label: Sentiment

    def apply(self, doc: Document) -> Document:
        return replace(doc, sentiment=self.label, scores=_certain(self.label, doc.scores))


class AttitudeSign(_Correction):
    kind: Literal["attitude"] = "attitude"
    subject: str
    object: str
    label: Sign | None
    """Without one, the pair has no attitude."""

    def named(self) -> list[str]:
        return [self.subject, self.object]

    def apply(self, doc: Document) -> Document:
        ends = [self._entity(doc, name) for name in self.named()]
        pair = ends[0].name, ends[1].name
        if pair[0] == pair[1] or any(end.type not in PARTY_TYPES for end in ends):
            raise OttenokError("an attitude needs two different people, bodies or places")
        attitudes = {(a.subject, a.object): a for a in doc.attitudes}
        old = attitudes.get(pair)
        if self.label:
            evidence = old.evidence if old else _shared_sentences(doc, ends)
            attitudes[pair] = Attitude(*pair, self.label, 1.0, evidence)
        else:
            attitudes.pop(pair, None)
        # The opinions that were its evidence say the same thing, and must not contradict it.
        for e in old.evidence if old else ():
            if e.expression:
                doc = _with_sign(doc, e.expression, e.object, self.label, e.subject)
        return replace(doc, attitudes=tuple(attitudes.values()))


class Tone(_Correction):
    kind: Literal["tone"] = "tone"
    name: str
    label: Sentiment

    def named(self) -> list[str]:
        return [self.name]

    def apply(self, doc: Document) -> Document:
        entity = self._entity(doc, self.name)
        opinions = (
            o for o in doc.opinions if o.topic != entity.name or self.label in (o.label, "mixed")
        )
        return _with_tone(replace(doc, opinions=tuple(opinions)), entity.name, self.label)


class OpinionSign(_Correction):
    """Changes, removes or adds the opinion that these words express of this target."""

    kind: Literal["opinion"] = "opinion"
    expression: Span
    target: Span | None
    label: Sign | None

    def apply(self, doc: Document) -> Document:
        for start, end in filter(None, (self.expression, self.target)):
            if not 0 <= start < end <= len(doc.text):
                raise OttenokError("the text has no such words")
        if self.label and not any(
            o.expression == self.expression and o.target == self.target for o in doc.opinions
        ):
            index = sentence_at(doc, self.expression[0])
            new = Opinion(
                index, self.label, 1.0, None, self.target, self.expression, self._topic(doc)
            )
            doc = replace(
                doc, opinions=tuple(sorted((*doc.opinions, new), key=lambda o: o.expression))
            )
        doc = _with_sign(doc, self.expression, self.target, self.label)
        return replace(doc, attitudes=tuple(filter(None, map(self._following, doc.attitudes))))

    def _topic(self, doc: Document) -> str | None:
        if self.target is None:
            return None
        if entity := _entity_at(doc, self.target):
            return entity.name
        words = [word.text for word in split_words(doc.text, *self.target)]
        return topic_of(words) or " ".join(words).lower()

    def _following(self, attitude: Attitude) -> Attitude | None:
        """An attitude loses the evidence that no longer has its sign, and follows the last."""
        rest = tuple(
            e
            for e in attitude.evidence
            if (e.expression, e.object) != (self.expression, self.target)
        )
        if self.label == attitude.label or rest == attitude.evidence:
            return attitude
        if rest:
            return replace(attitude, evidence=rest)
        return self.label and replace(attitude, label=self.label, confidence=1.0)


class NameChange(_Correction):
    """Renames, retypes or removes names. A name that the text already has merges with them."""

    kind: Literal["name"] = "name"
    names: list[str] = Field(min_length=1)
    name: NewName | None
    type: EntityType | None = None

    def named(self) -> list[str]:
        return self.names

    def apply(self, doc: Document) -> Document:
        topics = {opinion.topic for opinion in doc.opinions}
        names = [n if n in topics else self._entity(doc, n).name for n in self.names]
        return renamed(doc, dict.fromkeys(names, Renaming(self.name, self.type)))


class NewEntity(_Correction):
    """A name that the model missed. It is found in any form, as a watchlist's names are."""

    kind: Literal["entity"] = "entity"
    name: NewName
    type: EntityType

    def apply(self, doc: Document) -> Document:
        watchlist, spans = Watchlist([[self.name]]), []
        for sentence in doc.sentences:
            words = split_words(doc.text, sentence.start, sentence.end)
            # The user vouches for it, so a name that is also a common word counts.
            found = watchlist.find(doc.text, words, [(0, len(words))])
            spans += [(words[first].start, words[last - 1].end) for first, last, _ in found]
        # It takes the place of the names inside it, and leaves a longer one alone.
        spans = [
            span
            for span in spans
            if not _is_within(span, (m for e in doc.entities for m in e.mentions if m != span))
        ]
        if not spans:
            raise OttenokError(f'the text has no name "{self.name}"')
        kept = (
            replace(e, mentions=tuple(m for m in e.mentions if not _is_within(m, spans)))
            for e in doc.entities
        )
        opinions = [
            replace(o, topic=self.name)
            if o.target and any(_overlap(o.target, s) for s in spans)
            else o
            for o in doc.opinions
        ]
        tone = tone_of(o.label for o in opinions if o.topic == self.name)
        entities = (*kept, Entity(self.name, self.type, tuple(spans), tone))
        absorbed = [
            new.name
            for old, new in zip(doc.entities, entities, strict=False)
            if old.mentions and not new.mentions
        ]
        doc = replace(doc, entities=entities, opinions=tuple(opinions))
        return renamed(doc, dict.fromkeys([*absorbed, self.name], Renaming(self.name, self.type)))


class Reset(_Correction):
    """Takes back a text's earlier corrections, as a step that can itself be undone."""

    kind: Literal["reset"] = "reset"

    def apply(self, doc: Document) -> Document:
        return doc


Correction = Annotated[
    SentenceClass | TextClass | AttitudeSign | Tone | OpinionSign | NameChange | NewEntity | Reset,
    Field(discriminator="kind"),
]
read_correction = TypeAdapter[Correction](Correction).validate_json


def in_force(corrections: Iterable[Correction]) -> list[Correction]:
    kept: list[Correction] = []
    for correction in corrections:
        kept = [] if isinstance(correction, Reset) else [*kept, correction]
    return kept


def corrected(doc: Document, corrections: Iterable[Correction]) -> Document:
    for correction in corrections:
        # A new analysis may have dropped what it corrected.
        with suppress(OttenokError):
            doc = correction.apply(doc)
    return doc


def renamings_of(corrections: Iterable[Correction]) -> dict[str, Renaming]:
    """What the changes to the whole workspace make of each name, in the end."""
    renamings: dict[str, Renaming] = {}
    for change in corrections:
        if isinstance(change, NameChange):
            for given in change.names:
                earlier = renamings.get(given, Renaming(given))
                renamings[given] = Renaming(change.name, change.type or earlier.type)
    return renamings


def sentence_at(doc: Document, offset: int) -> int:
    for index, sentence in enumerate(doc.sentences):
        if sentence.start <= offset < sentence.end:
            return index
    raise OttenokError("the text has no such words")


def _with_sign(
    doc: Document,
    expression: Span,
    target: Span | None,
    sign: Sign | None,
    holder: Span | None = None,
) -> Document:
    """The opinions in these words get the sign or go, and their targets' tones follow."""

    def is_meant(o: Opinion) -> bool:
        return (o.expression, o.target) == (expression, target) and holder in (None, o.holder)

    topics = {opinion.topic for opinion in doc.opinions if is_meant(opinion)}
    opinions = [
        replace(o, label=sign, confidence=1.0) if sign and is_meant(o) else o
        for o in doc.opinions
        if sign or not is_meant(o)
    ]
    doc = replace(doc, opinions=tuple(opinions))
    for topic in topics:
        doc = _with_tone(doc, topic, tone_of(o.label for o in opinions if o.topic == topic))
    return doc


def _with_tone(doc: Document, name: str | None, tone: Sentiment) -> Document:
    entities = (
        replace(e, sentiment=tone, scores=_certain(tone, e.scores)) if e.name == name else e
        for e in doc.entities
    )
    return replace(doc, entities=tuple(entities))


def _certain(label: Sentiment, scores: Mapping[Sentiment, float]) -> dict[Sentiment, float]:
    return {name: float(name == label) for name in scores}


def _overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def _is_within(span: Span, others: Iterable[Span]) -> bool:
    return any(start <= span[0] and span[1] <= end for start, end in others)


def _entity_at(doc: Document, span: Span) -> Entity | None:
    return next((e for e in doc.entities if any(_overlap(span, m) for m in e.mentions)), None)


def _shared_sentences(doc: Document, ends: list[Entity]) -> tuple[Evidence, ...]:
    return tuple(
        Evidence(index)
        for index, s in enumerate(doc.sentences)
        if all(any(s.start <= start < s.end for start, _ in end.mentions) for end in ends)
    )
