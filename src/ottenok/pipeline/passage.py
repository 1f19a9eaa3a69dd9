"""A sentence in its document."""

from typing import NamedTuple

from ottenok.document import Sign, Span
from ottenok.model.reading import Mention, Reading
from ottenok.text.words import Word


class Passage(NamedTuple):
    span: Span
    words: list[Word]
    reading: Reading
    owners: list[int | None]
    """For each of the reading's mentions, the index of its entity, once that is known."""


class Finding(NamedTuple):
    """One sentence's chances that an entity is for another, and against it."""

    subject: int
    object: int
    sentence: int
    positive: float
    negative: float
    stretch: Span
    """The words from one participant to the other."""

    def chance_of(self, sign: Sign) -> float:
        return self.positive if sign == "positive" else self.negative


def characters_of(words: list[Word], mention: Mention) -> Span:
    return words[mention.start].start, words[mention.end - 1].end
