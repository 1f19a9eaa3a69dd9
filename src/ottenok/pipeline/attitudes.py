"""A document's attitudes, each with the sentences and frames that show it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache

from ottenok.document import Attitude, Entity, Evidence, Sign
from ottenok.pipeline.background import Known
from ottenok.pipeline.merging import Case, Verdict
from ottenok.pipeline.passage import Finding, Passage
from ottenok.text.frames import FrameMatch, Lexicon
from ottenok.text.names import country_of

Merge = Callable[[Case, Sign | None], Verdict | None]

# Beside the strongest sentence, those at least this share as strong are evidence too.
_EVIDENCE_SHARE = 0.4
_FARTHEST_FRAME = 6
_ECHO_SHARE = 0.4


def cases_of(
    findings: Iterable[Finding], entities: Sequence[Entity]
) -> dict[tuple[int, int], Case]:
    """A sentence that mentions a pair twice counts once, by its stronger finding."""
    pairs: defaultdict[tuple[int, int], dict[int, Finding]] = defaultdict(dict)
    for finding in sorted(findings, key=lambda f: (f.sentence, f.positive + f.negative)):
        pairs[finding.subject, finding.object][finding.sentence] = finding
    return {
        pair: Case(list(found.values()), *(len(entities[index].mentions) for index in pair))
        for pair, found in pairs.items()
    }


def find_attitudes(
    findings: Iterable[Finding],
    passages: Sequence[Passage],
    entities: Sequence[Entity],
    merge: Merge,
    lexicon: Lexicon,
    known: Known | None,
) -> Iterator[Attitude]:
    """In the order of their first evidence."""
    frames = cache(lambda sentence: lexicon.find(passages[sentence].words))
    found = []
    cases = cases_of(findings, entities)
    for pair, case in cases.items():
        listed = known(*pair) if known else None
        verdict = merge(case, listed)
        if not verdict or (verdict.label != listed and _is_echo(verdict, cases.get(pair[::-1]))):
            continue
        names = entities[pair[0]].name, entities[pair[1]].name
        # The news calls a state by its capital or its government: they are not two parties.
        if country_of(names[0]) == names[1] or country_of(names[1]) == names[0]:
            continue
        label = verdict.label
        least = _EVIDENCE_SHARE * max(finding.chance_of(label) for finding in case.findings)
        shown = [finding for finding in case.findings if finding.chance_of(label) >= least]
        evidence = tuple(Evidence(f.sentence, _frame(frames(f.sentence), f, label)) for f in shown)
        attitude = Attitude(*names, label, round(verdict.confidence, 3), evidence)
        found.append(((shown[0].sentence, shown[0].stretch, pair), attitude))
    return (attitude for _, attitude in sorted(found, key=lambda item: item[0]))


def _is_echo(verdict: Verdict, reverse: Case | None) -> bool:
    """A faint copy of a firm attitude, turned round, is the model's doubt about direction."""
    return reverse is not None and (
        verdict.confidence < _ECHO_SHARE * reverse.confidence(verdict.label)
    )


def _frame(matches: Sequence[FrameMatch], finding: Finding, label: Sign) -> str | None:
    """The entry of the attitude's sign that is between the participants, or else nearest them."""
    start, end = finding.stretch

    def distance(match: FrameMatch) -> int:
        return max(0, start - match.end + 1, match.start - end + 1)

    fitting = [m for m in matches if m.sign == label and distance(m) <= _FARTHEST_FRAME]
    return min(fitting, key=distance).entry if fitting else None
