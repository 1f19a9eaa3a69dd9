"""Opinions: whole tuples, as RuOpinionNE scores them, and targets with their signs."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ottenok.document import Document, Sign, Span
from ottenok.evaluate.measures import Score, paired, ratio
from ottenok.text.words import Word, split_words, word_range

_NOBODY = frozenset([-1])
"""The author, no one, or an unnamed target. RuOpinionNE's AUTHOR and NULL are one holder here."""


class _Tuple(NamedTuple):
    roles: list[frozenset[int]]
    """The words of the holder, the target and the expression."""
    label: Sign


def score_tuples(gold: Iterable[Document], predicted: Iterable[Document]) -> Score:
    """A tuple matches another of its sign if their holders, targets and expressions all overlap.
    It counts for the mean share of its words that the match has."""
    precisions, recalls = [], []
    for truth, guess in paired(gold, predicted):
        words = split_words(truth.text)
        wanted, found = _tuples(truth, words), _tuples(guess, words)
        precisions += [_overlap(one, wanted) for one in found]
        recalls += [_overlap(one, found) for one in wanted]
    precision, recall = (ratio(sum(parts), len(parts)) for parts in (precisions, recalls))
    return Score.of(precision, recall, len(recalls))


def score_targets(gold: Iterable[Document], predicted: Iterable[Document]) -> Score:
    """Each distinct named target and sign counts once, and is right if it overlaps a gold one."""
    precisions, recalls = [], []
    for truth, guess in paired(gold, predicted):
        wanted, found = (
            {(o.target, o.label) for o in d.opinions if o.target} for d in (truth, guess)
        )
        precisions += [_is_among(target, wanted) for target in found]
        recalls += [_is_among(target, found) for target in wanted]
    precision, recall = (ratio(sum(parts), len(parts)) for parts in (precisions, recalls))
    return Score.of(precision, recall, len(recalls))


def _tuples(document: Document, words: Sequence[Word]) -> list[_Tuple]:
    def indices(spans: Iterable[Span]) -> frozenset[int]:
        return frozenset(i for span in spans for i in range(*word_range(words, *span))) or _NOBODY

    rows = document.meta.get("tuples") or [
        (*([span] if span else [] for span in (o.holder, o.target, o.expression)), o.label)
        for o in document.opinions
    ]
    return [_Tuple(list(map(indices, roles)), label) for *roles, label in rows]


def _overlap(one: _Tuple, others: Iterable[_Tuple]) -> float:
    shares = (
        [
            len(ours & theirs) / len(ours)
            for ours, theirs in zip(one.roles, other.roles, strict=True)
        ]
        for other in others
        if other.label == one.label
    )
    return max((sum(parts) / len(parts) for parts in shares if all(parts)), default=0.0)


def _is_among(target: tuple[Span, Sign], others: Iterable[tuple[Span, Sign]]) -> bool:
    (start, end), label = target
    return any(sign == label and start < b and a < end for (a, b), sign in others)
