"""From a pair's findings in several sentences to one verdict."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from math import prod
from typing import NamedTuple

from ottenok.document import SIGNS, Sign
from ottenok.reading.passage import Finding


class Verdict(NamedTuple):
    subject: int
    object: int
    label: Sign
    confidence: float
    findings: list[Finding]


def merge(findings: Iterable[Finding]) -> Iterator[Verdict]:
    pairs: defaultdict[tuple[int, int], dict[int, Finding]] = defaultdict(dict)
    for f in findings:
        kept = pairs[f.subject, f.object].get(f.sentence, f)
        pairs[f.subject, f.object][f.sentence] = max(kept, f, key=lambda f: f.positive + f.negative)
    for pair, found in pairs.items():
        chances = {s: 1 - prod(1 - getattr(f, s) for f in found.values()) for s in SIGNS}
        label = max(SIGNS, key=chances.__getitem__)
        yield Verdict(*pair, label, chances[label], list(found.values()))
