"""Short texts with what a reader expects of each, kept in a table."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ottenok.corpora.rusentrel import SIGNS
from ottenok.document import ENTITY_TYPES, SENTIMENTS, Document
from ottenok.errors import OttenokError
from ottenok.evaluate.sentences import label_of
from ottenok.formats import read_table
from ottenok.text.words import normalise

_ATTITUDE = re.compile(r"([^>]+)>([^:]+):\s*(none|!?pos|!?neg)", re.IGNORECASE)
_COUNT = re.compile(r"#([^=]+)=\s*(\d{1,9})")
_TOTAL = re.compile(r"(sentences|entities)\s*=\s*(\d{1,9})", re.IGNORECASE)
_NAME = re.compile(r"name\s*=(.+)", re.IGNORECASE)
_PROPERTY = re.compile(r"(tone|type)\((.+)\)\s*(!?=)\s*(\w+)", re.IGNORECASE)
_VALUES = {"tone": SENTIMENTS, "type": tuple(map(str.lower, ENTITY_TYPES))}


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
            if not _is_check(check):
                raise OttenokError(
                    f'{row.place}: cannot read the expectation "{check}"; write a class such as '
                    "mixed, or A>B:pos, A>B:!neg, A>B:none, #A=1, name=A, tone(A)=negative, "
                    "type(A)!=PER, sentences=1 or entities=2"
                )
        text = row["text"].replace("\\n", "\n")
        cases.append(Case(row.cells.get("kind", "").strip() or "all", text, checks))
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
    if total := _TOTAL.fullmatch(check):
        return len(getattr(document, total[1].lower())) == int(total[2])
    if named := _NAME.fullmatch(check):
        return any(_unspaced(e.name) == _unspaced(named[1]) for e in document.entities)
    if asked := _PROPERTY.fullmatch(check):
        values = {
            entity.sentiment if asked[1].lower() == "tone" else entity.type.lower()
            for entity in document.entities
            if _has(entity.name, asked[2])
        }
        return (asked[4].lower() in values) == (asked[3] == "=")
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
    if _TOTAL.fullmatch(check) and check.lower().startswith("sentences"):
        return " | ".join(sentence.text for sentence in document.sentences) or "no sentences"
    if _PROPERTY.fullmatch(check):
        described = (f"{e.name} ({e.type}, {e.sentiment})" for e in document.entities)
        return ", ".join(described) or "no entities"
    if not _ATTITUDE.fullmatch(check):
        return ", ".join(entity.name for entity in document.entities) or "no entities"
    pairs = (f"{a.subject}>{a.object}:{a.label[:3]}" for a in document.attitudes)
    return "; ".join(pairs) or "no attitudes"


def _is_check(check: str) -> bool:
    if asked := _PROPERTY.fullmatch(check):
        return asked[4].lower() in _VALUES[asked[1].lower()]
    return _is_class(check) or any(p.fullmatch(check) for p in (_ATTITUDE, _COUNT, _TOTAL, _NAME))


def _is_class(check: str) -> bool:
    return check.lower() in SENTIMENTS


def _has(name: str, alternatives: str) -> bool:
    parts = (part.strip(" ()") for part in alternatives.split("|"))
    return any(normalise(part).lower() in normalise(name).lower() for part in parts if part)


def _unspaced(name: str) -> str:
    return "".join(normalise(name).split())
