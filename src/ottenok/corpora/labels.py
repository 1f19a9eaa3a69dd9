"""Small steps from a corpus's labels to a Document."""

from collections.abc import Container, Iterable, Mapping
from itertools import count
from typing import Any

from ottenok.document import SIGNS, Document, Sentence, Sentiment


def combine(labels: Iterable[str]) -> Sentiment:
    """Mixed if a label says so or both signs occur, else the sign that occurs, else neutral."""
    found = set(labels)
    if "mixed" in found or found.issuperset(SIGNS):
        return "mixed"
    return next((sign for sign in SIGNS if sign in found), "neutral")


def one_sentence(
    text: str,
    sentiment: Sentiment = "neutral",
    scores: Mapping[Sentiment, float] | None = None,
    **fields: Any,
) -> Document:
    sentence = Sentence(0, len(text), sentiment, scores or {})
    return Document(text, sentiment=sentiment, sentences=(sentence,), **fields)


def unique_name(name: str, taken: Container[str]) -> str:
    if name not in taken:
        return name
    return next(other for n in count(2) if (other := f"{name} ({n})") not in taken)
