"""Model-labelled attitudes, tones and classes. labels/README.md describes the files."""

import re
from collections.abc import Iterator, Mapping
from string import ascii_lowercase

from ottenok.corpora.labels import one_sentence
from ottenok.document import ENTITY_TYPES, SENTIMENTS, Attitude, Document, Entity, Sign
from ottenok.model.inputs import CONNOTATIONS
from ottenok.train.examples import WEAK
from recipes.opinion_labels import LABELS

_SIGNS: dict[str, Sign] = {"+": "positive", "-": "negative"}
_LABEL = re.compile(r"([a-z])([+-])([a-z]?)(\??)")


def connotations() -> bytes:
    return (LABELS / CONNOTATIONS).read_bytes()


def read(file: str, articles: Mapping[str, str]) -> Iterator[Document]:
    """The labelled sentences of those articles, given as texts by id."""
    lines = (LABELS / "attitudes" / f"{file}.tsv").read_text("utf-8").splitlines()
    return (
        _document(articles[article][int(start) : int(end)], *labels)
        for article, start, end, *labels in (line.split("\t") for line in lines)
        if article in articles
    )


def _document(text: str, mentions: str, classes: str, labels: str) -> Document:
    found = _LABEL.findall(labels)
    tones = {letter: _SIGNS[sign] for letter, sign, target, _ in found if not target}
    spans = dict(zip(ascii_lowercase, re.findall(r"(\d+)-(\d+):(\w+)", mentions), strict=False))
    entities = [
        Entity(
            letter,
            next((name for name in ENTITY_TYPES if name == kind), "PER"),
            ((int(start), int(end)),),
            tones.get(letter, "neutral"),
        )
        for letter, (start, end, kind) in spans.items()
    ]
    likeliest = [name for word in classes.split() for name in SENTIMENTS if name == word]
    return one_sentence(
        text,
        likeliest[0] if likeliest else "neutral",
        dict(zip(likeliest, (WEAK, 1 - WEAK), strict=True)) if len(likeliest) == 2 else None,
        entities=tuple(entities),
        attitudes=tuple(
            Attitude(subject, target, _SIGNS[sign], WEAK if weak else 1.0)
            for subject, sign, target, weak in found
            if target
        ),
        meta={
            "anaphors": [letter for letter, span in spans.items() if span[2] == "REF"],
            "weak_tones": [letter for letter, _, target, weak in found if weak and not target],
        },
    )
