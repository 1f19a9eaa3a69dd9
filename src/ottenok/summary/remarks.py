"""What one document says of each entity, topic or pair."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from ottenok.document import SIGNS, Document, Entity, Opinion, Sentiment, Span
from ottenok.graph.quoting import Quoter
from ottenok.graph.tally import between_parties

By = Literal["entity", "topic", "pair"]

# A quotation shorter than this, such as «Ужас.», shows little.
_TELLING_LENGTH = 40


class Remark(NamedTuple):
    name: str
    other: str
    """The object of a pair."""
    sentiment: Sentiment
    expression: str = ""
    reason: str = ""
    quotation: str = ""
    merit: float = 0.0
    """The higher, the fitter the quotation."""
    target: str = ""
    """A topic's words as written."""


def remarks_of(document: Document, by: By) -> Iterator[Remark]:
    return _READERS[by](document, Quoter(document))


def _on_entities(document: Document, quoter: Quoter) -> Iterator[Remark]:
    opinions = defaultdict(list)
    for opinion in document.opinions:
        opinions[opinion.topic, opinion.label].append(opinion)
    starts = [sentence.start for sentence in document.sentences]
    for entity in document.entities:
        places = [(bisect_right(starts, span[0]) - 1, span) for span in entity.mentions]
        places = [place for place in places if place[0] >= 0]
        read = [place for place in places if document.sentences[place[0]].language == "ru"]
        if places and not read:
            continue
        for sign in SIGNS if entity.sentiment == "mixed" else (entity.sentiment,):
            if found := opinions.get((entity.name, sign)):  # type: ignore[arg-type]
                yield from (_on_opinion(entity.name, opinion, quoter) for opinion in found)
            else:
                yield _on_tone(entity, sign, read, document, quoter)


def _on_tone(
    entity: Entity,
    sentiment: Sentiment,
    places: list[tuple[int, Span]],
    document: Document,
    quoter: Quoter,
) -> Remark:
    """With no opinion to show the tone, the sentence that feels most like it is quoted."""
    if not places:
        return Remark(entity.name, "", sentiment)

    def fit(place: tuple[int, Span]) -> float:
        sentence = document.sentences[place[0]]
        return sentence.scores.get(sentiment, float(sentence.sentiment == sentiment))

    best = max(places, key=fit)
    quotation = quoter.sentence(*best)
    # Below any opinion's, whose words are known to be about the entity.
    merit = _merit(quotation, fit(best)) - 1
    return Remark(entity.name, "", sentiment, quotation=quotation, merit=merit)


def _on_topics(document: Document, quoter: Quoter) -> Iterator[Remark]:
    for opinion in document.opinions:
        if opinion.topic and document.sentences[opinion.sentence].language == "ru":
            remark = _on_opinion(opinion.topic, opinion, quoter)
            yield remark._replace(target=quoter.words(opinion.target))


def _on_opinion(name: str, opinion: Opinion, quoter: Quoter) -> Remark:
    quotation = quoter.sentence(opinion.sentence, opinion.expression)
    words = quoter.words(opinion.expression), quoter.words(opinion.reason)
    return Remark(name, "", opinion.label, *words, quotation, _merit(quotation, opinion.confidence))


def _on_pairs(document: Document, quoter: Quoter) -> Iterator[Remark]:
    for attitude in between_parties(document):
        ends, quotation = (attitude.subject, attitude.object), quoter.attitude(attitude)
        merit = _merit(quotation, attitude.confidence)
        found = [
            (
                quoter.words(evidence.expression) or evidence.frame or "",
                quoter.words(evidence.reason),
            )
            for evidence in attitude.evidence
        ]
        for expression, reason in found or [("", "")]:
            yield Remark(*ends, attitude.label, expression, reason, quotation, merit)


def _merit(quotation: str, confidence: float) -> float:
    is_cut = quotation.startswith("…") or quotation.endswith("…")
    return confidence * min(1, len(quotation) / _TELLING_LENGTH) * (0.8 if is_cut else 1)


_READERS = {"entity": _on_entities, "topic": _on_topics, "pair": _on_pairs}
