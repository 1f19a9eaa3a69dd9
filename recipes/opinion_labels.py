"""Model-labelled opinions. labels/README.md describes the files."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import product
from pathlib import Path

from ottenok.corpora.labels import one_sentence
from ottenok.document import (
    ENTITY_TYPES,
    SENTIMENTS,
    Document,
    Entity,
    Opinion,
    Sentiment,
    Sign,
    Span,
)
from ottenok.train.examples import WEAK
from recipes.notation import CLASSES, Labels, Mark, parse

LABELS = Path(__file__).with_name("labels")

_CALIBRATION_ONE_IN = 4


def read(name: str, texts: Mapping[str, str]) -> Iterator[Document]:
    """The labelled sentences of those texts, which are given by id with their markup masked."""
    known = verdicts(for_calibration=False)
    for line in (LABELS / "opinions" / f"{name}.tsv").read_text("utf-8").splitlines():
        identifier, start, end, *cells = line.split("\t")
        if identifier in texts:
            yield _document(
                texts[identifier][int(start) : int(end)], from_cells(*cells), known.get(identifier)
            )


def verdicts(*, for_calibration: bool) -> dict[str, Sentiment]:
    """By the text's id. The network never sees those that weigh its answers into a verdict."""
    rows = map(str.split, (LABELS / "opinions" / "verdicts.tsv").read_text("utf-8").splitlines())
    return {
        identifier: CLASSES[code]
        for identifier, code in rows
        if for_calibration == (int(identifier, 16) % _CALIBRATION_ONE_IN == 1)
    }


def written(folder: str = "opinions", *, for_calibration: bool = False) -> Iterator[Document]:
    """Model-written reviews: their sentences to train on, or some of them whole to calibrate on."""
    files = sorted((LABELS / "written" / folder).glob("*.txt"))
    reviews = (r for file in files for r in re.split(r"(?m)^## ", file.read_text("utf-8"))[1:])
    for number, review in enumerate(reviews):
        heading, *lines = filter(None, review.splitlines())
        verdict, rows = CLASSES[heading.split()[-1]], [line.rpartition(" => ") for line in lines]
        is_kept_back = number % _CALIBRATION_ONE_IN == 1
        if not for_calibration:
            for text, _, labels in rows:
                yield _document(text, parse(text, [], labels), None if is_kept_back else verdict)
        elif is_kept_back:
            yield Document("\n".join(text for text, _, _ in rows), sentiment=verdict)


def to_cells(labels: Labels) -> tuple[str, str, str]:
    def spans(found: Iterable[Span]) -> str:
        return "&".join(f"{start}-{end}" for start, end in found)

    names = " ".join(f"{start}-{end}:{kind}" for start, end, kind in labels.names)
    marks = (
        "|".join([m.sign, spans([m.expression]), *map(spans, m[2:])]).rstrip("|")
        for m in labels.marks
    )
    return names, labels.sentiment, " ".join(marks)


def from_cells(names: str, sentiment: str, opinions: str) -> Labels:
    def spans(field: str) -> list[Span]:
        return [(int(start), int(end)) for start, end in re.findall(r"(\d+)-(\d+)", field)]

    rows = ([*mark.split("|"), "", "", ""][:5] for mark in opinions.split())
    return Labels(
        next(label for label in SENTIMENTS if label == sentiment),
        [(int(a), int(b), kind) for a, b, kind in re.findall(r"(\d+)-(\d+):(\w+)", names)],
        [Mark(sign, spans(words)[0], *map(spans, roles)) for sign, words, *roles in rows],
    )


def _document(text: str, labels: Labels, verdict: Sentiment | None) -> Document:
    return one_sentence(
        text,
        labels.sentiment,
        entities=tuple(
            Entity(str(start), next((t for t in ENTITY_TYPES if t == kind), "PER"), ((start, end),))
            for start, end, kind in labels.names
        ),
        opinions=tuple(opinion for mark in labels.marks for opinion in _opinions(mark)),
        meta={"anaphors": [str(n[0]) for n in labels.names if n[2] == "REF"], "verdict": verdict},
    )


def _opinions(mark: Mark) -> Iterator[Opinion]:
    sign: Sign = "positive" if "+" in mark.sign else "negative"
    share, reason = WEAK if "?" in mark.sign else 1.0, next(iter(mark.reasons), None)
    nobody: list[Span | None] = [None]
    for holder, target in product([*mark.holders] or nobody, [*mark.targets] or nobody):
        opinion = Opinion(0, sign, share, holder, target, mark.expression, None, reason)
        yield opinion
        if "=" in mark.sign and holder and target:
            yield replace(opinion, holder=target, target=holder)
