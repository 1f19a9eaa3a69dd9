"""A user's corrections. They are kept beside the model's result, so each can be taken back."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from ottenok.document import Attitude, Document, Evidence, Sentiment, Sign
from ottenok.errors import OttenokError
from ottenok.pipeline.verdict import overall
from ottenok.web.database import Stored
from ottenok.web.marks import mentions_by_sentence


def with_sentence(stored: Stored, index: int, label: Sentiment) -> dict[str, Any]:
    if not 0 <= index < len(stored.result.sentences):
        raise OttenokError(f"the document has no sentence {index}")
    labels = dict(stored.corrections.get("sentences", [])) | {index: label}
    return stored.corrections | {"sentences": sorted(labels.items())}


def with_attitude(stored: Stored, subject: str, object: str, label: Sign | None) -> dict[str, Any]:
    """Without a label, the pair has no attitude."""
    if subject == object or {subject, object} - {e.name for e in stored.result.entities}:
        raise OttenokError("an attitude needs two different entities of the document")
    others = [a for a in stored.corrections.get("attitudes", []) if a[:2] != [subject, object]]
    return stored.corrections | {"attitudes": [*others, [subject, object, label]]}


def corrected(stored: Stored) -> Document:
    document = stored.result
    if labels := stored.corrections.get("sentences"):
        sentences = list(document.sentences)
        for index, label in labels:
            scores = {name: float(name == label) for name in sentences[index].scores}
            sentences[index] = replace(sentences[index], sentiment=label, scores=scores)
        sentiment = overall(sentence.sentiment for sentence in sentences)
        document = replace(document, sentences=tuple(sentences), sentiment=sentiment)
    if changes := stored.corrections.get("attitudes"):
        attitudes = {(a.subject, a.object): a for a in document.attitudes}
        for subject, target, sign in changes:
            if sign is None:
                attitudes.pop((subject, target), None)
                continue
            old = attitudes.get((subject, target))
            evidence = old.evidence if old else _shared_sentences(document, subject, target)
            attitudes[subject, target] = Attitude(subject, target, sign, 1.0, evidence)
        document = replace(document, attitudes=tuple(attitudes.values()))
    return document


def sentence_examples(results: Iterable[Stored]) -> Iterator[dict[str, str]]:
    for stored in results:
        for index, label in stored.corrections.get("sentences", []):
            yield {"text": stored.result.sentence_text(index), "label": label}


def attitude_examples(results: Iterable[Stored]) -> Iterator[Document]:
    return (corrected(stored) for stored in results if stored.corrections.get("attitudes"))


def _shared_sentences(document: Document, *pair: str) -> tuple[Evidence, ...]:
    return tuple(
        Evidence(index)
        for index, mentions in mentions_by_sentence(document).items()
        if {document.entities[number].name for *_, number in mentions}.issuperset(pair)
    )
