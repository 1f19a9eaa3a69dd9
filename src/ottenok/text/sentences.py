"""Sentence boundaries: razdel's rules, plus line breaks, lists and careless typing."""

import re
from collections.abc import Iterator
from itertools import pairwise
from math import inf

from razdel.segmenters.sentenize import DELIMITER, SentSegmenter, SentSplitter

from ottenok.document import Span
from ottenok.text.abbreviations import is_shortened, precedes_name
from ottenok.text.brands import is_dotted_name
from ottenok.text.characters import EMOJI, INVISIBLE, SMILEY
from ottenok.text.morphology import PROPER, is_known, parses
from ottenok.text.squeezed import Squeezed

Lines = list[re.Match[str]]

_BREAK = r"(?:\r\n|\r(?!\n)|[\n\v\f\x85\u2028])"
_LINE = re.compile(r"\S(?:[^\r\n\v\f\x85\u2028\u2029]*\S)?")
_BLANK_LINE = re.compile(rf"{_BREAK}\s*?{_BREAK}|\u2029")
_BULLET = re.compile(r"[-–—•*·▪►●✓✔]\s|[•▪►●]|\d{1,2}[.)]\s|[а-яa-z]\)\s")
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")
_EMOTION = rf"(?:[{EMOJI}][{INVISIBLE}]*+|{SMILEY}|\)\)++|\(\(++)"
_HAS_EMOTION = re.compile(_EMOTION)
# Emoji that touch the next word open its sentence.
_LEADING_EMOTION = re.compile(rf"(?:{_EMOTION}++(?:\s++|$))+")
# A stop that razdel passes over: no space after it, or no capital letter.
_CARELESS_STOP = re.compile(
    r"\b([А-ЯЁа-яё][а-яё]{1,30}+)(\.|[!?]{1,9})(?=([А-ЯЁ](?:[а-яё]+| ))| ([а-яё]+))"
)
_EMOTION_STOP = re.compile(rf"[.!?…]{_EMOTION}++(?= +[А-ЯЁ])")
_INITIALS_STOP = re.compile(r"([А-ЯЁ][а-яё]++) [А-ЯЁ]\. ?[А-ЯЁ]\.(?= ([А-ЯЁ][а-яё]*+)(?!\.))")
_LAST_WORD = re.compile(r"(?<![\w-])([\w-]{1,5})\.$")
# razdel weighs every stop, quote and bracket, but only splits before a space and no small word.
_sentenize = SentSegmenter(SentSplitter(rf"{DELIMITER}(?=\s(?![а-яё]+\b))"))
_NARROWEST_WRAP, _WIDEST_WRAP = 40, 130
_LONGEST_STRETCH = 20_000


def split_sentences(text: str) -> list[Span]:
    """Spans of the sentences in order. Each has a letter, a digit, an emoji or a smiley."""
    squeezed = Squeezed(text)
    return list(map(squeezed.restore, _split(squeezed.text)))


def _split(text: str) -> list[Span]:
    spans: list[Span] = []
    paragraphs = list(_paragraphs(text))
    full_width = _full_width(paragraphs)
    for lines in paragraphs:
        paragraph: list[Span] = []
        for block in _blocks(lines, full_width):
            for left, right in pairwise([block[0], *_missed_stops(text, *block), block[1]]):
                for start, end in _razdel_parts(text, left, right):
                    _add(text, paragraph, start, end, opens_line=start == block[0])
        spans += paragraph
    return spans


def _add(text: str, spans: list[Span], start: int, end: int, opens_line: bool) -> None:
    """Add a stretch as a sentence, or give the sentence before it what belongs there."""
    if not _LETTER_OR_DIGIT.search(text, start, end):
        has_emotion = _HAS_EMOTION.search(text, start, end)
        if spans and start < end and (has_emotion or not opens_line):
            spans[-1] = spans[-1][0], end
        elif has_emotion:
            spans.append((start, end))
        return
    if spans and not opens_line:
        before = _LAST_WORD.search(text, max(spans[-1][0], spans[-1][1] - 6), spans[-1][1])
        if before and precedes_name(before[1]):
            start = spans.pop()[0]
        elif emotion := _LEADING_EMOTION.match(text, start, end):
            spans[-1] = spans[-1][0], start + len(emotion[0].rstrip())
            start = emotion.end()
    spans.append((start, end))


def _missed_stops(text: str, start: int, end: int) -> list[int]:
    careless = filter(_ends_sentence, _CARELESS_STOP.finditer(text, start, end))
    signed = filter(_ends_with_initials, _INITIALS_STOP.finditer(text, start, end))
    emotional = _EMOTION_STOP.finditer(text, start, end)
    return sorted(stop.end() for stop in (*careless, *signed, *emotional))


def _ends_with_initials(stop: re.Match[str]) -> bool:
    """«…вела Зайцева Н.В. Очередь шла…», but not «Директор Н.В. Волк»."""
    surname, following = stop.groups()
    if not is_known(following) or any(p.tag.grammemes & {*PROPER} for p in parses(following)):
        return False
    return not is_known(surname) or any("Surn" in p.tag for p in parses(surname))


def _ends_sentence(stop: re.Match[str]) -> bool:
    word, mark, touching, spaced = stop.groups()
    if mark != ".":
        return True
    is_quoted = stop.string[stop.start() - 1 : stop.start()] in ("«", '"', "“", "„")
    if touching and is_dotted_name(word, touching, is_quoted):
        return False
    before = stop.string[max(0, stop.start() - 30) : stop.start()].split()
    return not is_shortened(before[-1] if before else "", word, touching or spaced)


def _razdel_parts(text: str, start: int, end: int) -> Iterator[Span]:
    """razdel copies its sentence at each stop that it passes over, so it gets bounded stretches."""
    while start < end:
        stop = min(end, start + _LONGEST_STRETCH)
        if stop < end:
            stop = max(text.rfind(" ", stop - _LONGEST_STRETCH // 10, stop), 0) or stop
        parts = [(start + part.start, start + part.stop) for part in _sentenize(text[start:stop])]
        # The last sentence may go on, so it is read again with what follows.
        start = parts.pop()[0] if stop < end and len(parts) > 1 else stop
        yield from parts


def _full_width(paragraphs: list[Lines]) -> float:
    """From what length a line is full, in a text that was wrapped to a width."""
    breaks = [(above[0], below[0]) for lines in paragraphs for above, below in pairwise(lines)]
    widths = sorted(len(above) for above, below in breaks if _runs_on(above, below))
    if not widths or 3 * len(widths) < len(breaks):
        return inf
    width = widths[len(widths) // 8]  # Low, since mending a broken word makes one line of two.
    return max(_NARROWEST_WRAP, 0.9 * width) if width <= _WIDEST_WRAP else inf


def _blocks(lines: Lines, full_width: float) -> Iterator[Span]:
    """Lines, with those that were only wrapped to a width joined again."""
    start = lines[0].start()
    for above, below in pairwise(lines):
        is_full = len(above[0]) + len(below[0].split(None, 1)[0]) >= full_width
        # A dash may open a wrapped line by chance, but not in a list or a dialogue.
        is_chance = below[0][0] in "-–—" and above[0][-1] not in ".!?…:;"
        is_item = _BULLET.match(below[0]) and not (is_chance and above[0][0] != below[0][0])
        if not (_runs_on(above[0], below[0]) or (is_full and not is_item)):
            yield start, above.end()
            start = below.start()
    yield start, lines[-1].end()


def _paragraphs(text: str) -> Iterator[Lines]:
    lines: Lines = []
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
