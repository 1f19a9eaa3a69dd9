"""RuOpinionNE-2024: news sentences with the holder, target and sign of each opinion."""

import json
from collections import defaultdict
from pathlib import Path
from typing import Any

from ottenok.corpora.files import reading
from ottenok.corpora.labels import combine, one_sentence, unique_name
from ottenok.corpora.splits import check_split, hashed_split
from ottenok.document import Attitude, Document, Entity, Evidence, Opinion, Sign, Span

TRAIN, TEST = "train.jsonl", "validation_labeled.jsonl"

_SIGNS: dict[str, Sign] = {"POS": "positive", "NEG": "negative"}


def read(folder: Path, split: str) -> list[Document]:
    """Holders and targets are entities, all typed PER: the corpus has no types.

    Every opinion sets its target's sentiment; those whose holder is in the text are attitudes too.
    `meta["tuples"]` has the holders, targets and expressions with their gaps, for scoring.
    """
    check_split(split)
    path = folder / (TEST if split == "test" else TRAIN)
    with reading(path), path.open(encoding="utf-8") as lines:
        return [
            _document(row)
            for row in map(json.loads, lines)
            if split in ("test", hashed_split(row["text"], dev=0.1))
        ]


def _document(row: dict[str, Any]) -> Document:
    text = row["text"]
    names: dict[tuple[Span, ...], str] = {}
    signs: defaultdict[tuple[Span, ...], list[Sign]] = defaultdict(list)
    attitudes, opinions, tuples = [], [], []
    for opinion in row["opinions"]:
        holder, target = _spans(*opinion["Source"]), _spans(*opinion["Target"])
        for spans in (holder, target):
            if spans and spans not in names:
                surface = " ".join(text[start:end] for start, end in spans)
                names[spans] = unique_name(surface, names.values())
        signs[target].append(sign := _SIGNS[opinion["Polarity"]])
        tuples.append((holder, target, _spans(*opinion["Polar_expression"]), sign))
        ends = _stretch(holder), _stretch(target)
        if expression := _stretch(_spans(*opinion["Polar_expression"])):
            opinions.append(Opinion(0, sign, 1.0, *ends, expression))
        if holder and target and holder != target:
            attitudes.append(Attitude(names[holder], names[target], sign, evidence=(Evidence(0),)))
    return one_sentence(
        text,
        id=row["sent_id"],
        entities=tuple(Entity(names[s], "PER", s, combine(signs[s])) for s in sorted(names)),
        attitudes=tuple(dict.fromkeys(attitudes)),
        opinions=tuple(opinions),
        meta={"tuples": tuples},
    )


def _stretch(spans: tuple[Span, ...]) -> Span | None:
    """An Opinion has no gaps."""
    return (spans[0][0], spans[-1][1]) if spans else None


def _spans(surfaces: list[str], offsets: list[str]) -> tuple[Span, ...]:
    if surfaces[0] in ("AUTHOR", "NULL"):
        return ()
    return tuple(sorted((int(a), int(b)) for a, b in (pair.split(":") for pair in offsets)))
