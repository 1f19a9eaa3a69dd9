"""The data model that inference, corpora and scoring share."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self, get_args

from ottenok.compatibility import check_version
from ottenok.errors import OttenokError

FORMAT_VERSION = 1

Sentiment = Literal["positive", "negative", "neutral", "mixed"]
Sign = Literal["positive", "negative"]
EntityType = Literal["PER", "ORG", "LOC", "GEO", "PRODUCT", "EVENT"]
Language = Literal["ru", "other"]
Span = tuple[int, int]

SENTIMENTS: tuple[Sentiment, ...] = get_args(Sentiment)
SIGNS: tuple[Sign, ...] = get_args(Sign)
OPPOSITE: dict[Sign, Sign] = {"positive": "negative", "negative": "positive"}
ENTITY_TYPES: tuple[EntityType, ...] = get_args(EntityType)
PARTY_TYPES: tuple[EntityType, ...] = ("PER", "ORG", "LOC", "GEO")
"""Those that can hold an attitude, or be its object."""


@dataclass(frozen=True, slots=True)
class Sentence:
    start: int
    end: int
    sentiment: Sentiment = "neutral"
    scores: Mapping[Sentiment, float] = field(default_factory=dict)
    language: Language = "ru"
    """A sentence in another language is left unread."""
    text: str = field(default="", compare=False)
    """Filled in by the document. Result records leave it out."""


@dataclass(frozen=True, slots=True)
class Entity:
    name: str
    type: EntityType
    mentions: tuple[Span, ...]
    sentiment: Sentiment = "neutral"
    scores: Mapping[Sentiment, float] = field(default_factory=dict, hash=False)
    speaks_for: str | None = None
    """For an official, the state or body that the text gives in their title."""


@dataclass(frozen=True, slots=True)
class Opinion:
    sentence: int
    label: Sign
    confidence: float
    holder: Span | None
    """None for the author, or nobody."""
    target: Span | None
    expression: Span
    topic: str | None = None
    """The target's entity name, or else its key noun in the nominative."""
    reason: Span | None = None


@dataclass(frozen=True, slots=True)
class Evidence:
    sentence: int
    frame: str | None = None
    subject: Span | None = None
    object: Span | None = None
    expression: Span | None = None
    reason: Span | None = None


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
    language: Language = "ru"
    scores: Mapping[Sentiment, float] = field(default_factory=dict)
    opinions: tuple[Opinion, ...] = ()

    def __post_init__(self) -> None:
        sentences = (
            s if s.text == (text := self.text[s.start : s.end]) else replace(s, text=text)
            for s in self.sentences
        )
        object.__setattr__(self, "sentences", tuple(sentences))

    def sentence_text(self, index: int) -> str:
        return self.sentences[index].text

    def _repr_html_(self) -> str:
        from ottenok.notebook import document_html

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
            "scores": dict(self.scores),
            "sentences": [_fields(s) | {"scores": dict(s.scores)} for s in self.sentences],
            "entities": [
                _fields(e)
                | {"mentions": [list(span) for span in e.mentions], "scores": dict(e.scores)}
                for e in self.entities
            ],
            "opinions": [_fields(opinion) for opinion in self.opinions],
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
        language = record.get("language", "ru")
        try:
            return cls(
                text=record["text"],
                id=record["id"],
                meta=record["meta"],
                language=language,
                sentiment=record["sentiment"],
                scores=record.get("scores", {}),
                sentences=tuple(
                    Sentence(**{"language": language} | s) for s in record["sentences"]
                ),
                opinions=tuple(Opinion(**_with_spans(o)) for o in record.get("opinions", ())),
                entities=tuple(
                    Entity(**e | {"mentions": tuple((a, b) for a, b in e["mentions"])})
                    for e in record["entities"]
                ),
                attitudes=tuple(
                    Attitude(
                        **a | {"evidence": tuple(Evidence(**_with_spans(e)) for e in a["evidence"])}
                    )
                    for a in record["attitudes"]
                ),
            )
        except KeyError as error:
            raise OttenokError(f"the result record has no {error}") from error
        except (TypeError, ValueError) as error:
            raise OttenokError(f"the result record is malformed: {error}") from error


def _fields(record: Sentence | Entity | Opinion | Attitude | Evidence) -> dict[str, Any]:
    # dataclasses.asdict deep-copies, and is ten times slower.
    values = ((name, getattr(record, name)) for name in record.__slots__ if name != "text")
    return {name: list(value) if type(value) is tuple else value for name, value in values}


def _with_spans(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {name: tuple(v) if isinstance(v, list) else v for name, v in dict(fields).items()}
