"""A user's texts with their opinions."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from ottenok.corpora import catalogue
from ottenok.document import SIGNS, Document, Opinion, Sentence, Span
from ottenok.errors import OttenokError
from ottenok.record import Record
from ottenok.text.markup import mask_markup
from ottenok.text.sentences import split_sentences
from ottenok.train.own.attitudes import LEAST_OF_A_SIGN
from ottenok.train.own.files import read_jsonl
from ottenok.train.own.labels import class_of

_SHAPE = '{"label": "negative", "expression": "течёт", "target": "кран"}'


def read_opinions(
    paths: Iterable[Path], split: str = "train", encoding: str | None = None
) -> list[Document]:
    """From JSONL, or from that part of a public corpus."""
    documents = []
    for path in map(catalogue.locate, paths):
        if path.is_dir():
            documents += catalogue.read(path, split, "opinions")
        else:
            documents += read_jsonl(path, encoding, _document, "opinions are read from JSONL")
    return documents


def check_opinions(documents: Sequence[Document]) -> None:
    """Raise unless there is enough to learn from."""
    counts = Counter(o.label for d in documents for o in d.opinions if o.expression[1])
    for sign in SIGNS:
        if counts[sign] < LEAST_OF_A_SIGN:
            raise OttenokError(
                f"too few {sign} opinions with an expression: {counts[sign]}, "
                f"and training needs {LEAST_OF_A_SIGN}"
            )


def _document(item: Any, identifier: str) -> Document:
    """A result record, or an input record with "opinions"."""
    record = Record.parse(item)
    if not isinstance(given := record.meta.get("opinions"), list):
        raise OttenokError(f'a record needs "opinions": a list like [{_SHAPE}]')
    sentences = tuple(Sentence(*span) for span in split_sentences(mask_markup(record.text)))
    starts = [sentence.start for sentence in sentences]
    opinions = tuple(_opinion(opinion, record.text, starts) for opinion in given)
    identifier = identifier if record.id is None else str(record.id)
    return Document(record.text, identifier, sentences=sentences, opinions=opinions)


def _opinion(item: Any, text: str, starts: Sequence[int]) -> Opinion:
    if not isinstance(item, Mapping) or not (expression := _span(item.get("expression"), text)):
        raise OttenokError(f"an opinion must be an object like {_SHAPE}")
    if (label := class_of(str(item.get("label")))) not in SIGNS:
        raise OttenokError(f"unknown label {item.get('label')!r}; write positive or negative")
    holder, target, reason = (
        _span(item.get(k), text, expression) for k in ("holder", "target", "reason")
    )
    sentence = max(0, bisect_right(starts, expression[0]) - 1)
    return Opinion(sentence, label, 1.0, holder, target, expression, None, reason)


def _span(given: Any, text: str, near: Span | None = None) -> Span | None:
    """Offsets, or the words themselves."""
    if given is None or given == "":
        return None
    if isinstance(given, str):
        whole = list(re.finditer(rf"(?<!\w){re.escape(given)}(?!\w)", text))
        places = [match.span() for match in whole or re.finditer(re.escape(given), text)]
        if not places:
            raise OttenokError(f"{given!r} is not in the text; copy the words exactly")
        if len(places) == 1 or near:
            return min(places, key=lambda place: abs(place[0] - near[0]) if near else 0)
        raise OttenokError(f"{given!r} stands {len(places)} times in the text; give its offsets")
    match given:
        case [int(start), int(end)] if 0 <= start < end <= len(text):
            return start, end
    raise OttenokError(f"{given!r} is not a span of the text's {len(text)} characters")
