"""Results for a person to read."""

import re
import shutil
import textwrap
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

import typer

from ottenok.cli.progress import inert
from ottenok.document import Attitude, Document, Opinion, Sentence, Span
from ottenok.formats.levels import Level

_COLOURS = {"positive": "green", "negative": "red", "mixed": "yellow"}
_SIGNS = {"positive": "+", "negative": "-"}
# How a sentence's parts are marked, in colour and without.
_STYLES: dict[str, dict[str, Any]] = {
    "positive": {"fg": "green", "bold": True},
    "negative": {"fg": "red", "bold": True},
    "target": {"underline": True},
}
_BRACKETS = {"positive": ("[+", "]"), "negative": ("[-", "]"), "target": ("{", "}")}
_COLOUR_CODE = re.compile(r"\x1b\[\d+m")
_INDENT = 16


def render(doc: Document, level: Level | None = None, *, coloured: bool = False) -> str:
    text = "\n".join(_lines(doc, level, coloured))
    return text if coloured else _COLOUR_CODE.sub("", text)


def _lines(doc: Document, level: Level | None, coloured: bool) -> Iterator[str]:
    name = typer.style("Text" if doc.id is None else _line(str(doc.id)), bold=True)
    if doc.language != "ru":
        yield f"{name}: {_label('unread', 0)} (not Russian)"
    elif not doc.text.strip():
        yield f"{name}: {_label('empty', 0)}"
    else:
        score = doc.scores.get(doc.sentiment)
        yield f"{name}: {_label(doc.sentiment, 0)}" + (f" ({score:.2f})" if score else "")
    if level in (None, "sentences", "opinions"):
        yield from _sentences(doc, level, coloured)
    if level in (None, "entities") and doc.entities:
        yield "Entities"
        for entity in doc.entities:
            kind = entity.type + (f", speaks for {entity.speaks_for}" if entity.speaks_for else "")
            yield f"{'':6}{_label(entity.sentiment)}{_line(f'{entity.name} ({kind})')}"
    if level in (None, "attitudes") and doc.attitudes:
        yield "Attitudes"
        for attitude in doc.attitudes:
            yield f"{'':6}{_label(attitude.label)}" + _hanging(_wrap(_attitude(doc, attitude)))


def _sentences(doc: Document, level: Level | None, coloured: bool) -> Iterator[str]:
    opinions: defaultdict[int, list[Opinion]] = defaultdict(list)
    for opinion in doc.opinions:
        opinions[opinion.sentence].append(opinion)
    for index, sentence in enumerate(doc.sentences):
        if level == "opinions" and not opinions[index]:
            continue
        label = _label(sentence.sentiment if sentence.language == "ru" else "unread")
        yield f"{index + 1:>4}  {label}" + _hanging(_marked(sentence, opinions[index], coloured))
        if level != "sentences":
            yield from _summaries(doc, opinions[index])


def _marked(sentence: Sentence, opinions: Sequence[Opinion], coloured: bool) -> Iterator[str]:
    """The sentence's lines. Where an expression and a target overlap, the expression shows."""
    marks = [""] * len(sentence.text)
    spans = [(o.target, "target") for o in opinions] + [(o.expression, o.label) for o in opinions]
    for span, mark in spans:
        for offset in range(*span) if span else ():
            if sentence.start <= offset < sentence.end:
                marks[offset - sentence.start] = mark
    text, shown = "", []
    for mark, run in _runs(sentence.text, marks):
        opening, closing = ("", "") if coloured or not mark else _BRACKETS[mark]
        piece = inert(re.sub(r"\s+", " ", f"{opening}{run}{closing}"))
        text += piece
        shown += [mark] * len(piece)
    start = 0
    for line in _wrap(text):
        start = text.index(line, start)
        runs = _runs(line, shown[start : start + len(line)])
        yield "".join(typer.style(run, **_STYLES[mark]) if mark else run for mark, run in runs)
        start += len(line)


def _runs(text: str, marks: Sequence[str]) -> Iterator[tuple[str, str]]:
    for mark, pairs in groupby(zip(marks, text, strict=True), lambda pair: pair[0]):
        yield mark, "".join(character for _, character in pairs)


def _summaries(doc: Document, opinions: Iterable[Opinion]) -> Iterator[str]:
    """What the marks cannot show: which words go with which target, who says them, and why."""
    groups: defaultdict[tuple[str, str], list[Opinion]] = defaultdict(list)
    for o in opinions:
        holder, topic = _words(doc, [o.holder]), o.topic or _words(doc, [o.target])
        ends = f"{holder} → {topic}".strip() if holder else topic
        if ends or o.reason:
            groups[o.label, ends].append(o)
    for (label, ends), group in groups.items():
        text = f"{ends}{': ' * bool(ends)}{_words(doc, (o.expression for o in group))}"
        lines = _wrap(_line(text + _reason(doc, (o.reason for o in group))), 2)
        yield f"{'':{_INDENT}}{typer.style(_SIGNS[label], **_STYLES[label])} {_hanging(lines, 2)}"


def _attitude(doc: Document, attitude: Attitude) -> str:
    numbers = dict.fromkeys(str(evidence.sentence + 1) for evidence in attitude.evidence)
    where = f", sentence{'s' * (len(numbers) > 1)} {', '.join(numbers)}" if numbers else ""
    pair = f"{attitude.subject} → {attitude.object} ({attitude.confidence:.2f}{where})"
    return _line(pair + _reason(doc, (evidence.reason for evidence in attitude.evidence)))


def _reason(doc: Document, spans: Iterable[Span | None]) -> str:
    words = _words(doc, spans)
    return words and f"; reason: {words}"


def _words(doc: Document, spans: Iterable[Span | None]) -> str:
    return ", ".join(dict.fromkeys(doc.text[slice(*span)] for span in spans if span))


def _wrap(text: str, indent: int = 0) -> list[str]:
    width = max(40, min(shutil.get_terminal_size().columns, 120) - _INDENT)
    return textwrap.wrap(text, width - indent, break_on_hyphens=False)


def _hanging(lines: Iterable[str], indent: int = 0) -> str:
    return f"\n{'':{_INDENT + indent}}".join(lines)


def _label(name: str, width: int = 10) -> str:
    return typer.style(name.ljust(width), fg=_COLOURS.get(name, "bright_black"))


def _line(text: str) -> str:
    return inert(" ".join(text.split()))
