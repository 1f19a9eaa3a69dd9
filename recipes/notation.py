"""From a labeller's line, in the notation of labels/guides/opinions.md, to offsets."""

import re
from collections.abc import Sequence
from string import ascii_lowercase
from typing import NamedTuple

from ottenok.document import Sentiment, Span
from ottenok.errors import OttenokError

CLASSES: dict[str, Sentiment] = {"P": "positive", "N": "negative", "0": "neutral", "M": "mixed"}
KINDS = {"P": "PER", "O": "ORG", "L": "LOC", "T": "PRODUCT", "E": "EVENT", "R": "REF"}

Name = tuple[int, int, str]
"""Its kind is one of KINDS' values."""

_FIX = re.compile(r"\{([POLTEXR]):([^}]+)\}")
_OPINION = re.compile(r"([+-][?=]{0,2})(.+)")
_OVERLAP_COST = 25


class Mark(NamedTuple):
    """An opinion as it is labelled."""

    sign: str
    """+ or -, then ? if it is doubtful and = if it is mutual."""
    expression: Span
    targets: list[Span]
    holders: list[Span]
    reasons: list[Span]


class Labels(NamedTuple):
    sentiment: Sentiment
    names: list[Name]
    marks: list[Mark]


def with_brackets(text: str, names: Sequence[Name]) -> str:
    """The sentence as a labeller sees it."""
    shown, done = "", 0
    for letter, (start, end, kind) in zip(ascii_lowercase, names, strict=False):
        code = next(code for code, name in KINDS.items() if name == kind)
        shown += f"{text[done:start]}[{letter}:{code} {text[start:end]}]"
        done = end
    return " ".join((shown + text[done:]).split())


def parse(text: str, shown: Sequence[Name], line: str) -> Labels:
    """`shown` are the names that stood in brackets."""
    code, _, rest = line.strip().partition(" ")
    if code not in CLASSES:
        raise OttenokError(f"no class in {line!r}")
    lettered = {letter: name[:2] for letter, name in zip(ascii_lowercase, shown, strict=False)}

    def places(field: str) -> list[list[Span]]:
        parts = filter(None, map(str.strip, field.split("&")))
        return [[lettered[part]] if part in lettered else _find(text, part) for part in parts]

    names = list(shown)
    for kind, words in _FIX.findall(rest):
        for start, end in [lettered[words]] if words in lettered else _find(text, words):
            names = [name for name in names if name[1] <= start or end <= name[0]]
            names += [(start, end, KINDS[kind])] if kind in KINDS else []
    marks: list[Mark] = []
    for part in filter(
        None, (p.strip(" ;") for p in re.split(r";\s+(?=[+-])", _FIX.sub("", rest)))
    ):
        if not (match := _OPINION.match(part)):
            raise OttenokError(f"no sign in {part!r}")
        expression, targets, holders, reason = [*match[2].split("|"), "", "", ""][:4]
        roles = places(targets), places(holders), places(reason)
        options = [_mark(match[1], span, roles) for span in _find(text, expression)]
        marks.append(min(options, key=lambda mark: (mark in marks, _spread(mark))))
    return Labels(CLASSES[code], sorted(names), marks)


def _mark(sign: str, expression: Span, roles: Sequence[list[list[Span]]]) -> Mark:
    nearest = ([min(spans, key=lambda s: _gap(expression, s)) for spans in role] for role in roles)
    return Mark(sign, expression, *nearest)


def _spread(mark: Mark) -> tuple[int, int]:
    start, end = mark.expression
    return sum(_gap(mark.expression, span) for span in mark.targets + mark.holders), end - start


def _gap(one: Span, other: Span) -> int:
    gap = max(one[0] - other[1], other[0] - one[1])
    return gap if gap >= 0 else _OVERLAP_COST


def _find(text: str, words: str) -> list[Span]:
    """Every place of the words, whole ones first. `first..last` may have anything between."""
    words = re.sub(r"\[[a-z]:[A-Z] |\]", "", words).strip()
    before = r"(?<![^\W_])" * words[:1].isalnum()
    after = r"(?![^\W_])" * words[-1:].isalnum()
    for parts in ([words], words.split("..")):
        body = ".*?".join(_pattern(part) for part in parts if part.strip())
        for pattern in (f"(?={before}({body}){after})", f"(?=({body}))") if body else ():
            if found := [m.span(1) for m in re.finditer(pattern, text, re.DOTALL | re.IGNORECASE)]:
                return found
    raise OttenokError(f"not in the sentence: {words}")


def _pattern(words: str) -> str:
    escaped = r"\s*".join(map(re.escape, re.findall(r"\w+|\S", words)))
    return re.sub("[еёЕЁ]", "[её]", escaped)
