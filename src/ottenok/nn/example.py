"""A training sentence, as the heads see it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Self

from ottenok.document import EntityType, Sign, Span
from ottenok.model.outputs import Floats
from ottenok.model.reading import Mention, Words

Task = Literal["names", "sentiment", "verdict", "opinions", "stated", "implied", "tone"]


class LabelledExpression(NamedTuple):
    """Its places are ranges of words."""

    span: Span
    sign: Sign
    share: float
    """Below 1 for a doubtful label."""
    roles: tuple[tuple[Span, ...], ...]
    """Targets, holders and reasons."""
    is_mutual: bool = False


@dataclass(frozen=True, slots=True)
class Example:
    """None stands for "not labelled", which teaches nothing."""

    words: Words
    mentions: tuple[Mention, ...] = ()
    name_types: tuple[EntityType, ...] = ()
    """The types whose names are all among the mentions."""
    sentiment: Floats | None = None
    verdict: Floats | None = None
    """The class of the whole text that the sentence is from."""
    relations: Floats | None = None
    """Shares [subject, object, answer, sign]; all zero where the answer is unknown."""
    expressions: tuple[LabelledExpression, ...] | None = None

    @property
    def is_labelled(self) -> bool:
        labels = (self.sentiment, self.verdict, self.relations, self.expressions)
        return bool(self.name_types) or any(label is not None for label in labels)

    def reworded(self, words: Sequence[str], places: Sequence[int]) -> Self:
        """With other words. `places` gives the new index of each border between the old ones."""

        def moved(span: Span) -> Span:
            start = min(places[span[0]], len(words) - 1)
            return start, max(places[span[1]], start + 1)

        expressions = self.expressions and tuple(
            e._replace(span=moved(e.span), roles=tuple(tuple(map(moved, r)) for r in e.roles))
            for e in self.expressions
        )
        mentions = tuple(Mention(*moved(m[:2]), m.type) for m in self.mentions)
        return replace(self, words=tuple(words), mentions=mentions, expressions=expressions)

    def fingerprint(self) -> bytes:
        arrays = (self.sentiment, self.verdict, self.relations)
        marks = repr((self.words, self.mentions, self.name_types, self.expressions)).encode()
        return b"|".join([marks, *(b"" if array is None else array.tobytes() for array in arrays)])


class Row(NamedTuple):
    """An example in a batch, with what its dataset says about it."""

    example: Example
    weights: Mapping[Task, float]
    log_prior: Floats

    def weight(self, task: Task) -> float:
        return self.weights.get(task, 1.0)
