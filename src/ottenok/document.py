"""The data model that inference, corpora and scoring share."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, Self, get_args

from ottenok.compatibility import check_version
from ottenok.errors import OttenokError

FORMAT_VERSION = 1

Sentiment = Literal["positive", "negative", "neutral", "mixed"]
Sign = Literal["positive", "negative"]
EntityType = Literal["PER", "ORG", "LOC", "GEO"]
Span = tuple[int, int]

SENTIMENTS: tuple[Sentiment, ...] = get_args(Sentiment)
SIGNS: tuple[Sign, ...] = get_args(Sign)
OPPOSITE: dict[Sign, Sign] = {"positive": "negative", "negative": "positive"}
ENTITY_TYPES: tuple[EntityType, ...] = get_args(EntityType)


@dataclass(frozen=True, slots=True)
class Sentence:
    start: int
    end: int
    sentiment: Sentiment = "neutral"
    scores: Mapping[Sentiment, float] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Entity:
    name: str
    type: EntityType
    mentions: tuple[Span, ...]
    sentiment: Sentiment = "neutral"


@dataclass(frozen=True, slots=True)
class Evidence:
    sentence: int
    frame: str | None = None


@dataclass(frozen=True, slots=True)
class Attitude:
    subject: str
    object: str
    label: Sign
    confidence: float = 1.0
    evidence: tuple[Evidence, ...] = ()


@dataclass(frozen=True, slots=True)
class Document:
    """A text and what was found in it. Offsets are string indices into `text`."""

    text: str
    id: str | int | None = None
    meta: Mapping[str, Any] = field(default_factory=dict)
    sentiment: Sentiment = "neutral"
    sentences: tuple[Sentence, ...] = ()
    entities: tuple[Entity, ...] = ()
    attitudes: tuple[Attitude, ...] = ()
    language: Literal["ru", "other"] = "ru"

    def sentence_text(self, index: int) -> str:
        sentence = self.sentences[index]
        return self.text[sentence.start : sentence.end]

    def _repr_html_(self) -> str:
        from ottenok.web.notebook import document_html

        return document_html(self)

    def to_dict(self) -> dict[str, Any]:
        """The result record, ready for JSON."""
        return {
            "version": FORMAT_VERSION,
            "id": self.id,
            "text": self.text,
            "meta": dict(self.meta),
            "language": self.language,
            "sentiment": self.sentiment,
            "sentences": [_fields(s) | {"scores": dict(s.scores)} for s in self.sentences],
            "entities": [
                _fields(e) | {"mentions": [list(span) for span in e.mentions]}
                for e in self.entities
            ],
            "attitudes": [
                _fields(a) | {"evidence": [_fields(e) for e in a.evidence]} for a in self.attitudes
            ],
        }

    @classmethod
    def from_dict(cls, record: Mapping[str, Any]) -> Self:
        """Read a result record back."""
        if not isinstance(record, Mapping) or "version" not in record:
            raise OttenokError("not a result record; make one with `ottenok analyze`")
        check_version("the result", record["version"], FORMAT_VERSION)
        try:
            return cls(
                text=record["text"],
                id=record["id"],
                meta=record["meta"],
                language=record.get("language", "ru"),
                sentiment=record["sentiment"],
                sentences=tuple(Sentence(**s) for s in record["sentences"]),
                entities=tuple(
                    Entity(**e | {"mentions": tuple((a, b) for a, b in e["mentions"])})
                    for e in record["entities"]
                ),
                attitudes=tuple(
                    Attitude(**a | {"evidence": tuple(Evidence(**e) for e in a["evidence"])})
                    for a in record["attitudes"]
                ),
            )
        except KeyError as error:
            raise OttenokError(f"the result record has no {error}") from error
        except (TypeError, ValueError) as error:
            raise OttenokError(f"the result record is malformed: {error}") from error


def _fields(record: Sentence | Entity | Attitude | Evidence) -> dict[str, Any]:
    # dataclasses.asdict deep-copies, and is ten times slower.
    return {name: getattr(record, name) for name in record.__slots__}
