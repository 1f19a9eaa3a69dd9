"""Results for a person to read."""

import re
import shutil
import textwrap
from collections.abc import Iterator

import typer

from ottenok.cli.progress import inert
from ottenok.document import Document
from ottenok.formats.levels import Level

_COLOURS = {"positive": "green", "negative": "red", "neutral": "bright_black", "mixed": "yellow"}
_COLOUR_CODE = re.compile(r"\x1b\[\d+m")
_INDENT = 16


def render(doc: Document, level: Level | None = None, *, coloured: bool = False) -> str:
    text = "\n".join(_lines(doc, level))
    return text if coloured else _COLOUR_CODE.sub("", text)


def _lines(doc: Document, level: Level | None) -> Iterator[str]:
    name = "Text" if doc.id is None else _line(str(doc.id))
    note = "" if doc.language == "ru" else " (not Russian)"
    yield f"{typer.style(name, bold=True)}: {_label(doc.sentiment, 0)}{note}"
    if level in (None, "sentences"):
        width = max(40, min(shutil.get_terminal_size().columns, 120) - _INDENT)
        for index, sentence in enumerate(doc.sentences):
            lines = textwrap.wrap(_line(doc.sentence_text(index)), width, break_on_hyphens=False)
            yield f"{index + 1:>4}  {_label(sentence.sentiment)}" + f"\n{'':{_INDENT}}".join(lines)
    if level in (None, "entities") and doc.entities:
        yield "Entities"
        for entity in doc.entities:
            yield f"{'':6}{_label(entity.sentiment)}{_line(entity.name)} ({entity.type})"
    if level in (None, "attitudes") and doc.attitudes:
        yield "Attitudes"
        for attitude in doc.attitudes:
            numbers = dict.fromkeys(str(evidence.sentence + 1) for evidence in attitude.evidence)
            where = f", sentence{'s' * (len(numbers) > 1)} {', '.join(numbers)}" if numbers else ""
            pair = _line(f"{attitude.subject} → {attitude.object}")
            yield f"{'':6}{_label(attitude.label)}{pair} ({attitude.confidence:.2f}{where})"


def _label(sentiment: str, width: int = 10) -> str:
    return typer.style(sentiment.ljust(width), fg=_COLOURS[sentiment])


def _line(text: str) -> str:
    return inert(" ".join(text.split()))
