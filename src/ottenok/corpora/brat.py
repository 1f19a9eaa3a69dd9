"""BRAT's standoff annotations: https://brat.nlplab.org/standoff.html."""

import re
from typing import NamedTuple

from ottenok.document import Span

_MENTION = re.compile(r"(?m)^(T\d+)\s+(\S+) (\d+ \d+(?:;\d+ \d+)*)")
_RELATION = re.compile(r"(?m)^R\d+\s+(\S+) Arg1:(\S+) Arg2:(\S+)")
_LINK = re.compile(r"(?m)^N\d+\s+Reference (\S+) (\S+)\t?([^\r\n]*)")


class TextBound(NamedTuple):
    type: str
    fragments: tuple[Span, ...]


class Link(NamedTuple):
    target: str
    label: str


class Annotation(NamedTuple):
    """Mentions and links by mention id, and relations as (type, mention id, mention id)."""

    mentions: dict[str, TextBound]
    links: dict[str, Link]
    relations: list[tuple[str, str, str]]


def parse(source: str) -> Annotation:
    return Annotation(
        {key: TextBound(kind, _fragments(spans)) for key, kind, spans in _MENTION.findall(source)},
        {key: Link(target, label.strip()) for key, target, label in _LINK.findall(source)},
        _RELATION.findall(source),
    )


def _fragments(offsets: str) -> tuple[Span, ...]:
    return tuple((int(start), int(end)) for start, end in map(str.split, offsets.split(";")))
