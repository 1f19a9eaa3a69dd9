"""Sentence boundaries: razdel's rules, plus line breaks, lists and careless typing."""

import re
from collections.abc import Iterator
from itertools import pairwise

from razdel import sentenize

from ottenok.document import Span
from ottenok.text.morphology import dictionary, parses

_BREAK = r"(?:\r\n|\r(?!\n)|[\n\v\f\x85\u2028])"
_LINE = re.compile(r"\S(?:[^\r\n\v\f\x85\u2028\u2029]*\S)?")
_BLANK_LINE = re.compile(rf"{_BREAK}\s*?{_BREAK}|\u2029")
_BULLET = re.compile(r"[-–—•*·▪►●✓✔]\s|[•▪►●]|\d{1,2}[.)]\s|[а-яa-z]\)\s")
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")
# A stop that razdel passes over: no space after it, or no capital letter.
_CARELESS_STOP = re.compile(
    r"\b([А-ЯЁа-яё][а-яё]{3,30})(?:[.!?](?=[А-ЯЁ][а-яё ])|[.!?] (?=[а-яё]))"
)
_LONG_ABBREVIATIONS = frozenset(["проф", "корп", "напр", "прим", "сокр", "долл", "пост", "стат"])
_NARROWEST_WRAP = 40


def split_sentences(text: str) -> list[Span]:
    """Spans of the sentences in order. Stretches with no letter or digit are not sentences."""
    spans = []
    for start, end in _blocks(text):
        stops = [m.end() for m in _CARELESS_STOP.finditer(text, start, end) if _is_word(m[1])]
        for left, right in pairwise([start, *stops, end]):
            spans += _razdel_spans(text, left, right)
    return spans


def _razdel_spans(text: str, start: int, end: int) -> list[Span]:
    spans: list[Span] = []
    for part in sentenize(text[start:end]):
        if _LETTER_OR_DIGIT.search(part.text):
            spans.append((start + part.start, start + part.stop))
        elif spans:  # A closing smiley belongs to the sentence before it.
            spans[-1] = spans[-1][0], start + part.stop
    return spans


def _is_word(word: str) -> bool:
    word = word.lower()
    return word not in _LONG_ABBREVIATIONS and dictionary().word_is_known(word)


def _blocks(text: str) -> Iterator[Span]:
    """Lines, with those that were only wrapped to a width joined again."""
    for lines in _paragraphs(text):
        width = max(len(line[0]) for line in lines)
        is_wrapped = any(_runs_on(above[0], below[0]) for above, below in pairwise(lines))
        start = lines[0].start()
        for above, below in pairwise(lines):
            is_full = len(above[0]) + len(below[0].split(None, 1)[0]) >= max(
                _NARROWEST_WRAP, width * 0.9
            )
            wraps = is_wrapped and is_full and not _BULLET.match(below[0])
            if not (wraps or _runs_on(above[0], below[0])):
                yield start, above.end()
                start = below.start()
        yield start, lines[-1].end()


def _paragraphs(text: str) -> Iterator[list[re.Match[str]]]:
    lines: list[re.Match[str]] = []
    for line in _LINE.finditer(text):
        if lines and _BLANK_LINE.search(text, lines[-1].end(), line.start()):
            yield lines
            lines = []
        lines.append(line)
    if lines:
        yield lines


def _runs_on(above: str, below: str) -> bool:
    if _BULLET.match(below) or above[-1] in ".!?…;":
        return False
    if above[-1] == "," or (below[0].islower() and above[-1] != ":"):
        return True
    last = above.rsplit(None, 1)[-1]
    return last.islower() and parses(last)[0].tag.POS in ("PREP", "CONJ")
