"""Model-labelled sentences, as offsets and labels; the texts stay outside.

`news.tsv` is for the unlabelled news, with names that slovnet's tagger found. `named.tsv` is for
NEREL and factRuEval, with the names that their makers marked.

A row: the article's id, the sentence's start and end, its mentions as `start-end:TYPE` (lettered
a, b, c… in order; REF is a pronoun or a role noun), its class, and its labels. `a+b` and `a-b` are
attitudes, weak or implied ones with `?`; `a+` and `a-` are the tone towards a mention.
"""

import re
from collections.abc import Mapping
from pathlib import Path
from string import ascii_lowercase

from ottenok.corpora.labels import combine, one_sentence
from ottenok.document import ENTITY_TYPES, SENTIMENTS, Attitude, Document, Entity, Sentiment, Sign

WEAK = 0.55
_SIGNS: dict[str, Sign] = {"+": "positive", "-": "negative"}
_LABEL = re.compile(r"([a-z])([+-])([a-z]?)(\??)")


def read(file: str, articles: Mapping[str, str]) -> list[Document]:
    """The labelled sentences of those articles, given as texts by id."""
    lines = Path(__file__).with_name(file).read_text("utf-8").splitlines()
    return [
        _document(articles[article][int(start) : int(end)], *labels)
        for article, start, end, *labels in (line.split("\t") for line in lines)
        if article in articles
    ]


def _document(text: str, mentions: str, sentiment: str, labels: str) -> Document:
    found = _LABEL.findall(labels)
    spans = dict(zip(ascii_lowercase, re.findall(r"(\d+)-(\d+):(\w+)", mentions), strict=False))
    entities = [
        Entity(
            letter,
            next((name for name in ENTITY_TYPES if name == kind), "PER"),
            ((int(start), int(end)),),
            _tone(letter, found),
        )
        for letter, (start, end, kind) in spans.items()
    ]
    return one_sentence(
        text,
        next(name for name in SENTIMENTS if name == sentiment),
        entities=tuple(entities),
        attitudes=tuple(
            Attitude(subject, target, _SIGNS[sign], WEAK if weak else 1.0)
            for subject, sign, target, weak in found
            if target
        ),
        meta={"anaphors": [letter for letter, span in spans.items() if span[2] == "REF"]},
    )


def _tone(letter: str, found: list[tuple[str, str, str, str]]) -> Sentiment:
    """A weak attitude leaves the tone open, and "mixed" keeps it out of training."""
    aimed = [(sign, weak) for first, sign, target, weak in found if (target or first) == letter]
    firm = [_SIGNS[sign] for sign, weak in aimed if not weak]
    return "mixed" if aimed and not firm else combine(firm)
