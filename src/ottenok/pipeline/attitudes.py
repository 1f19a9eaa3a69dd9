"""A document's attitudes, each with the sentences and words that show it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import NamedTuple

from ottenok.document import Attitude, Entity, Evidence, Sign
from ottenok.pipeline.background import Known
from ottenok.pipeline.merging import Case, Ruling
from ottenok.pipeline.passage import Finding, Passage
from ottenok.pipeline.roles import reason_of
from ottenok.text.frames import FrameMatch, Lexicon
from ottenok.text.names import country_of

Merge = Callable[[Case, Sign | None], Ruling | None]
Cases = dict[tuple[int, int], Case]

# Beside the strongest sentence, those at least this share as strong are evidence too.
_EVIDENCE_SHARE = 0.6
_FARTHEST_FRAME = 6
_ECHO_SHARE = 0.4


class Decision(NamedTuple):
    ruling: Ruling
    evidence: list[Finding]


def cases_of(findings: Iterable[Finding], entities: Sequence[Entity]) -> Cases:
    """A sentence that mentions a pair twice counts once, by its stronger finding."""
    pairs: defaultdict[tuple[int, int], dict[int, Finding]] = defaultdict(dict)
    for finding in sorted(findings, key=lambda f: (f.sentence, f.positive + f.negative)):
        pairs[finding.subject, finding.object][finding.sentence] = finding
    return {
        pair: Case(list(found.values()), *(len(entities[index].mentions) for index in pair))
        for pair, found in pairs.items()
    }


def decide(
    cases: Cases, entities: Sequence[Entity], merge: Merge, known: Known | None
) -> dict[tuple[int, int], Decision]:
    decisions = {}
    for pair, case in cases.items():
        listed = known(*pair) if known else None
        ruling = merge(case, listed)
        if not ruling or (ruling.label != listed and _is_echo(ruling, cases.get(pair[::-1]))):
            continue
        one, other = (entities[index].name for index in pair)
        # The news calls a state by its capital or its government: they are not two parties.
        if country_of(one) == other or country_of(other) == one:
            continue
        least = _EVIDENCE_SHARE * max(f.chance_of(ruling.label) for f in case.findings)
        shown = [finding for finding in case.findings if finding.chance_of(ruling.label) >= least]
        decisions[pair] = Decision(ruling, shown)
    return decisions


def attitudes_of(
    decisions: Iterable[Decision],
    passages: Sequence[Passage],
    entities: Sequence[Entity],
    lexicon: Lexicon,
) -> tuple[Attitude, ...]:
    """In the order of their first evidence."""
    frames = cache(lambda sentence: lexicon.find(passages[sentence].words))

    def stretch(finding: Finding) -> tuple[int, int]:
        one, other = (passages[finding.sentence].reading.mentions[m] for m in finding.mentions)
        return min(one.start, other.start), max(one.end, other.end)

    def evidence(finding: Finding, label: Sign) -> Evidence:
        passage, expression = passages[finding.sentence], finding.expressions.get(label)
        subject, target = (
            passage.characters_of(passage.reading.mentions[m]) for m in finding.mentions
        )
        frame = _frame(
            frames(finding.sentence), expression[:2] if expression else stretch(finding), label
        )
        if expression is None:
            return Evidence(finding.sentence, frame, subject, target)
        words, reason = passage.characters_of(expression), reason_of(passage, expression)
        return Evidence(finding.sentence, frame, subject, target, words, reason)

    def place(decision: Decision) -> tuple[int, tuple[int, int], tuple[int, int]]:
        first = decision.evidence[0]
        return first.sentence, stretch(first), (first.subject, first.object)

    return tuple(
        Attitude(
            entities[shown[0].subject].name,
            entities[shown[0].object].name,
            label,
            round(confidence, 3),
            tuple(evidence(finding, label) for finding in shown),
        )
        for (label, confidence), shown in sorted(decisions, key=place)
    )


def _is_echo(ruling: Ruling, reverse: Case | None) -> bool:
    """A faint copy of a firm attitude, turned round, is the model's doubt about direction."""
    return reverse is not None and ruling.confidence < _ECHO_SHARE * reverse.confidence(
        ruling.label
    )


def _frame(matches: Sequence[FrameMatch], words: tuple[int, int], label: Sign) -> str | None:
    """The entry of the attitude's sign that is among those words, or else nearest them."""
    start, end = words

    def distance(match: FrameMatch) -> int:
        return max(0, start - match.end + 1, match.start - end + 1)

    fitting = [m for m in matches if m.sign == label and distance(m) <= _FARTHEST_FRAME]
    return min(fitting, key=distance).entry if fitting else None
