"""From a pair's findings in several sentences to one verdict."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import exp, log, prod
from typing import NamedTuple

from ottenok.document import SIGNS, Sign
from ottenok.reading.passage import Finding

_SUREST = 0.995


class Verdict(NamedTuple):
    label: Sign
    confidence: float


class Case(NamedTuple):
    """All that a document holds on one ordered pair."""

    findings: Sequence[Finding]
    """At most one from each sentence."""
    subject_mentions: int
    object_mentions: int

    def support(self, sign: Sign) -> float:
        """The chance that at least one sentence states the sign."""
        return 1 - prod(1 - finding.chance_of(sign) for finding in self.findings)

    def features(self, sign: Sign) -> tuple[float, ...]:
        own = min(max(self.support(sign), 1 - _SUREST), _SUREST)
        rival = self.support("negative" if sign == "positive" else "positive")
        counts = log(self.subject_mentions), log(self.object_mentions)
        return 1.0, log(own / (1 - own)), rival, float(sign == "positive"), *counts


@dataclass(frozen=True)
class LearnedMerge:
    """A logistic regression on a case's features. By default it passes the support through."""

    weights: Sequence[float] = (0, 1, 0, 0, 0, 0)
    threshold: float = 0.4
    background_bonus: float = 2.0
    """Added to the log-odds of the sign that a trusted pair list gives."""

    def __call__(self, case: Case, known: Sign | None) -> Verdict | None:
        label = max(SIGNS, key=case.support)
        confidence = self._confidence(case, label, 0)
        if confidence < self.threshold and known:
            label, confidence = known, self._confidence(case, known, self.background_bonus)
            # The list lifts a doubtful pair into view, but only the text can make it likely.
            confidence = min(confidence, max(self.threshold, 0.5))
        return Verdict(label, confidence) if confidence >= self.threshold else None

    def _confidence(self, case: Case, sign: Sign, bonus: float) -> float:
        odds = sum(w * x for w, x in zip(self.weights, case.features(sign), strict=True))
        return 1 / (1 + exp(-odds - bonus))


def vote(case: Case, known: Sign | None) -> Verdict | None:
    """The first paper's rule: the commonest label of the pair's contexts, neutral included."""
    votes = Counter[Sign | None]()
    for finding in case.findings:
        label = max(SIGNS, key=finding.chance_of)
        is_stated = finding.chance_of(label) >= 1 - finding.positive - finding.negative
        votes[label if is_stated else None] += 1
    label = max(SIGNS, key=votes.__getitem__)
    is_won = votes[label] >= votes[None]
    return Verdict(label, votes[label] / votes.total()) if is_won else None
