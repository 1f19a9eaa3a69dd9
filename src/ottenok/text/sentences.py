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
_CARELESS_STOP = re.compile(r"\b([А-ЯЁа-яё][а-яё]{1,30})(\.|[!?]{1,9})(?=[А-ЯЁ][а-яё ]| [а-яё])")
_ABBREVIATIONS = frozenset(["проф", "корп", "напр", "прим", "сокр", "долл", "пост", "стат"])
_NARROWEST_WRAP = 40
_LONGEST_STRETCH = 20_000


def split_sentences(text: str) -> list[Span]:
    """Spans of the sentences in order. Stretches with no letter or digit are not sentences."""
    spans = []
    for start, end in _blocks(text):
        stops = [
            m.end() for m in _CARELESS_STOP.finditer(text, start, end) if _ends_sentence(m[1], m[2])
        ]
        for left, right in pairwise([start, *stops, end]):
            spans += _razdel_spans(text, left, right)
    return spans


def _razdel_spans(text: str, start: int, end: int) -> list[Span]:
    spans: list[Span] = []
    for left, right in _razdel_parts(text, start, end):
        if _LETTER_OR_DIGIT.search(text, left, right):
            spans.append((left, right))
        elif spans and left < right:  # A closing smiley belongs to the sentence before it.
            spans[-1] = spans[-1][0], right
    return spans


def _razdel_parts(text: str, start: int, end: int) -> Iterator[Span]:
    """razdel copies its sentence at each stop that it passes over, so it gets bounded stretches."""
    while start < end:
        stop = min(end, start + _LONGEST_STRETCH)
        if stop < end:
            stop = max(text.rfind(" ", stop - _LONGEST_STRETCH // 10, stop), 0) or stop
        parts = [(start + part.start, start + part.stop) for part in sentenize(text[start:stop])]
        # The last sentence may go on, so it is read again with what follows.
        start = parts.pop()[0] if stop < end and len(parts) > 1 else stop
        yield from parts


def _ends_sentence(word: str, stop: str) -> bool:
    if stop != ".":
        return True
    word = word.lower()
    if len(word) < 3 or word in _ABBREVIATIONS or not dictionary().word_is_known(word):
        return False
    # A three-letter noun is too often an abbreviation: «пер.», «сек.».
    return len(word) > 3 or not any(p.tag.POS == "NOUN" or "Abbr" in p.tag for p in parses(word))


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
