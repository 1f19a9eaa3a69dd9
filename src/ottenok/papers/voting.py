"""From the labels of contexts to documents' attitudes."""

from collections import defaultdict
from collections.abc import Sequence

from ottenok.document import Attitude
from ottenok.model.outputs import Floats
from ottenok.papers.contexts import Context
from ottenok.pipeline.merging import Case, vote
from ottenok.pipeline.passage import Finding


def voted(contexts: Sequence[Context], chances: Floats) -> dict[str | int | None, list[Attitude]]:
    """By document, the pairs for which a sign wins the analyzer's vote."""
    findings = defaultdict(list)
    for context, (good, bad, _) in zip(contexts, chances.tolist(), strict=True):
        finding = Finding(0, 1, context.sentence, good, bad, (0, 0))
        findings[context.document, context.pair].append(finding)
    attitudes = defaultdict(list)
    for (document, pair), found in findings.items():
        if verdict := vote(Case(found, 1, 1), None):
            attitudes[document].append(Attitude(*pair, *verdict))
    return dict(attitudes)


def signs_only(chances: Floats) -> Floats:
    """The chances once neutral is ruled out, so that every pair gets a sign."""
    signs = (chances + 1e-9) * [1, 1, 0]
    return signs / signs.sum(1, keepdims=True)
