"""Whom and what an expression points to."""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from ottenok.document import Span
from ottenok.model.outputs import HOLDER, REASON, TARGET
from ottenok.model.reading import Expression, Mention
from ottenok.pipeline.passage import Passage

_LIKELY, _BEST = 0.5, 0.3
"""A role's words are likely ones. Failing that, the best will do if it is not too faint."""
_SEPARATORS = frozenset([",", ";", "и", "или", "а"])


class Filler(NamedTuple):
    """A range of words in a role."""

    words: Span
    chance: float
    mention: int | None = None


class Links(NamedTuple):
    """For each of a sentence's mentions, the chances that an expression points to it."""

    expression: Expression
    targets: list[float]
    holders: list[float]

    def between(self, holder: int, target: int) -> float:
        forward = self.holders[holder] * self.targets[target]
        back = self.expression.mutual * self.holders[target] * self.targets[holder]
        # The three chances rise and fall together, so their plain product is too modest.
        return sqrt(self.expression.chance * max(forward, back))

    def towards(self, target: int) -> float:
        back = self.expression.mutual * self.holders[target]
        return self.expression.chance * max(self.targets[target], back)


def links_of(passage: Passage) -> list[Links]:
    found = []
    for expression in passage.reading.expressions:
        columns = expression.roles.T.tolist()
        targets, holders = (
            [_mean(columns[role][start:end]) for start, end, _ in passage.reading.mentions]
            for role in (TARGET, HOLDER)
        )
        found.append(Links(expression, targets, holders))
    return found


def fillers(passage: Passage, expression: Expression, role: int) -> list[Filler]:
    """A name fills a role whole or not at all."""
    chances = expression.roles[:, role].tolist()
    least = min(_LIKELY, max(_BEST, max(chances) * 0.8))
    if max(chances) < least:
        return []
    found = []
    for index, mention in enumerate(passage.reading.mentions):
        chance = _mean(chances[mention.start : mention.end])
        if _is_part_of_phrase(mention, chances, least):
            continue
        if chance >= least:
            found.append(Filler(mention[:2], chance, index))
        chances[mention.start : mention.end] = [0.0] * (mention.end - mention.start)
    for index, word in enumerate(passage.words):
        if word.text in _SEPARATORS or word.start == word.end:
            chances[index] = 0.0
    runs = (_trimmed(passage, run) for run in _runs(chances, least))
    found += [Filler(run, max(chances[run[0] : run[1]])) for run in runs if run[0] < run[1]]
    return sorted(found)


def reason_of(passage: Passage, expression: Expression) -> Span | None:
    chances = expression.roles[:, REASON].tolist()
    if (peak := max(chances)) < _LIKELY:
        return None
    top = chances.index(peak)
    start, end = _trimmed(passage, next(r for r in _runs(chances, _BEST) if r[0] <= top < r[1]))
    return passage.characters_of((start, end)) if end - start > 1 else None


def _is_part_of_phrase(mention: Mention, chances: Sequence[float], least: float) -> bool:
    """In «китайская сборка» the adjective stands for no state."""
    following = chances[mention.end] if mention.end < len(chances) else 0.0
    return mention.type is None and following >= max(least, chances[mention.start])


def _runs(chances: Sequence[float], least: float) -> list[Span]:
    runs: list[Span] = []
    for index, chance in enumerate(chances):
        if chance >= least:
            start = runs.pop()[0] if runs and runs[-1][1] == index else index
            runs.append((start, index + 1))
    return runs


def _trimmed(passage: Passage, run: Span) -> Span:
    start, end = run
    while start < end and not passage.words[start].text[0].isalnum():
        start += 1
    while start < end and not passage.words[end - 1].text[0].isalnum():
        end -= 1
    return start, end


def _mean(values: Sequence[float]) -> float:
    return sum(values) / len(values)
