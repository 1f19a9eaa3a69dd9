"""Short texts with what a reader expects of each, kept in a table."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ottenok.corpora.rusentrel import SIGNS
from ottenok.document import SENTIMENTS, Document
from ottenok.errors import OttenokError
from ottenok.evaluate.sentences import label_of
from ottenok.formats import read_table
from ottenok.text.words import normalise

_ATTITUDE = re.compile(r"([^>]+)>([^:]+):\s*(none|!?pos|!?neg)", re.IGNORECASE)
_COUNT = re.compile(r"#([^=]+)=\s*(\d{1,9})")


@dataclass(frozen=True, slots=True)
class Case:
    kind: str
    text: str
    checks: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Tally:
    passed: int
    count: int


@dataclass(frozen=True, slots=True)
class Failure:
    kind: str
    text: str
    expected: str
    found: str


@dataclass(frozen=True, slots=True)
class CaseScores:
    accuracy: float
    passed: int
    count: int
    kinds: dict[str, Tally]
    failures: list[Failure]


def read_cases(path: Path) -> list[Case]:
    """A table with the columns `text` and `expected`, and optionally `kind`."""
    cases = []
    for row in read_table(path, ["text", "expected"], ["kind"]):
        checks = tuple(part.strip() for part in row["expected"].split(";") if part.strip())
        for check in checks or ("",):
            if not (_is_class(check) or _ATTITUDE.fullmatch(check) or _COUNT.fullmatch(check)):
                raise OttenokError(
                    f'{row.place}: cannot read the expectation "{check}"; write a class such as '
                    "mixed, or A>B:pos, A>B:neg, A>B:!pos, A>B:!neg, A>B:none or #A=1"
                )
        cases.append(Case(row.cells.get("kind", "").strip() or "all", row["text"], checks))
    if not cases:
        raise OttenokError(f"{path} has no cases")
    return cases


def score(cases: Sequence[Case], predicted: Iterable[Document]) -> CaseScores:
    """A case passes when all its checks hold."""
    results, failures = defaultdict(list), []
    for case, document in zip(cases, predicted, strict=True):
        failed = [check for check in case.checks if not holds(check, document)]
        results[case.kind].append(not failed)
        if failed:
            found = "; ".join(dict.fromkeys(_found(check, document) for check in failed))
            failures.append(Failure(case.kind, case.text, "; ".join(failed), found))
    passed = len(cases) - len(failures)
    kinds = {kind: Tally(sum(marks), len(marks)) for kind, marks in results.items()}
    return CaseScores(passed / len(cases), passed, len(cases), kinds, failures)


def holds(check: str, document: Document) -> bool:
    if counted := _COUNT.fullmatch(check):
        return sum(_has(e.name, counted[1]) for e in document.entities) == int(counted[2])
    if pair := _ATTITUDE.fullmatch(check):
        subject, target, expected = pair[1], pair[2], pair[3].lower()
        found = {
            a.label
            for a in document.attitudes
            if _has(a.subject, subject) and _has(a.object, target)
        }
        if expected == "none":
            return not found
        return (SIGNS[expected.lstrip("!")] in found) != expected.startswith("!")
    return label_of(document) == check.lower()


def _found(check: str, document: Document) -> str:
    if _is_class(check):
        return label_of(document)
    if _COUNT.fullmatch(check):
        return ", ".join(entity.name for entity in document.entities) or "no entities"
    pairs = (f"{a.subject}>{a.object}:{a.label[:3]}" for a in document.attitudes)
    return "; ".join(pairs) or "no attitudes"


def _is_class(check: str) -> bool:
    return check.lower() in SENTIMENTS


def _has(name: str, part: str) -> bool:
    return normalise(part.strip()).lower() in normalise(name).lower()
