"""From a pair's findings in several sentences to one ruling."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from heapq import nlargest
from math import exp, log, prod
from typing import NamedTuple

from ottenok.document import OPPOSITE, SIGNS, Sign
from ottenok.pipeline.passage import Finding

_SUREST = 0.995
_LEAST_CONFIDENCE = 0.15
# For a sign from a trusted pair list: the support that it needs, and what its log-odds gain.
_LEAST_DOUBT, _TRUST = 0.03, 1.5


class Ruling(NamedTuple):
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

    def confidence(self, sign: Sign) -> float:
        """The support, less by as much as the text also says the opposite."""
        own = self.support(sign)
        return own and own * own / (own + self.support(OPPOSITE[sign]))

    def features(self, sign: Sign) -> tuple[float, ...]:
        own = min(max(self.support(sign), 1 - _SUREST), _SUREST)
        counts = log(self.subject_mentions), log(self.object_mentions)
        rival = self.support(OPPOSITE[sign])
        return 1.0, log(own / (1 - own)), rival, float(sign == "positive"), *counts


@dataclass(frozen=True)
class LearnedMerge:
    """A logistic regression on a case's features decides whether the pair is worth reporting.

    The default weights pass the support through.
    """

    weights: Sequence[float] = (0, 1, 0, 0, 0, 0)
    threshold: float = 0.4

    def __call__(self, case: Case, known: Sign | None) -> Ruling | None:
        label = max(SIGNS, key=case.support)
        if case.confidence(label) >= _LEAST_CONFIDENCE and self._passes(case, label, 0):
            return Ruling(label, case.confidence(label))
        return self.promoted(case, known)

    def promoted(self, case: Case, known: Sign | None) -> Ruling | None:
        """A sign from a trusted pair list needs only faint support."""
        if known and case.support(known) >= _LEAST_DOUBT and self._passes(case, known, _TRUST):
            return Ruling(known, max(case.confidence(known), _LEAST_DOUBT))
        return None

    def _passes(self, case: Case, sign: Sign, bonus: float) -> bool:
        odds = sum(w * x for w, x in zip(self.weights, case.features(sign), strict=True))
        return 1 / (1 + exp(-odds - bonus)) >= self.threshold


def stated(threshold: float, case: Case, known: Sign | None) -> Ruling | None:
    """One sentence must be sure enough, with a second's help: many faint ones state nothing."""
    chances: dict[Sign, list[float]] = {sign: [0.0, 0.0] for sign in SIGNS}
    for finding in case.findings:
        sign = max(SIGNS, key=finding.chance_of)
        chances[sign].append(finding.chance_of(sign))
    surest = {}
    for sign, found in chances.items():
        first, second = nlargest(2, found)
        surest[sign] = first + (1 - first) * first * second
    label = max(SIGNS, key=surest.__getitem__)
    confidence = surest[label] and surest[label] ** 2 / sum(surest.values())
    return Ruling(label, confidence) if confidence >= threshold else None


def vote(case: Case, known: Sign | None) -> Ruling | None:
    """The first paper's rule: the commonest label of the pair's contexts, neutral included."""
    votes = Counter[Sign | None]()
    for finding in case.findings:
        label = max(SIGNS, key=finding.chance_of)
        is_stated = finding.chance_of(label) >= 1 - finding.positive - finding.negative
        votes[label if is_stated else None] += 1
    label = max(SIGNS, key=votes.__getitem__)
    is_won = votes[label] >= votes[None]
    return Ruling(label, votes[label] / votes.total()) if is_won else None
