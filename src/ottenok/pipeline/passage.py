"""A sentence in its document."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ottenok.document import Sign, Span
from ottenok.model.reading import Expression, Reading
from ottenok.text.words import Word


class Passage(NamedTuple):
    span: Span
    words: list[Word]
    reading: Reading
    owners: list[int | None]
    """For each of the reading's mentions, the index of its entity, once that is known."""

    def characters_of(self, words: tuple[Any, ...]) -> Span:
        """From a range of words, such as a mention or an expression."""
        return self.words[words[0]].start, self.words[words[1] - 1].end


class Finding(NamedTuple):
    """One sentence's chances that an entity is for another, and against it."""

    subject: int
    object: int
    sentence: int
    positive: float
    negative: float
    mentions: tuple[int, int] = (0, 0)
    """The two parties, among the sentence's mentions."""
    expressions: Mapping[Sign, Expression] = {}
    """For each sign, the words that best link the two."""

    def chance_of(self, sign: Sign) -> float:
        return self.positive if sign == "positive" else self.negative
