"""From each word's chances to the ranges of words that express opinions."""

from collections.abc import Sequence
from typing import NamedTuple

from ottenok.document import SIGNS, Sign
from ottenok.model.outputs import NONE, OPENS, Floats, sigmoid, softmax

_FAINTEST = 0.12
_EDGE = 0.5
"""An expression takes in the neighbours that are at least this share as likely as its core."""
_LINKS = frozenset([",", ".", ";", ":", "—", "–", "-", "«", "»", '"', "и", "а", "но"])

_PREPOSITIONS = frozenset(["в", "на", "с", "до", "от", "за", "из", "к", "о", "по", "для", "у"])


class Candidate(NamedTuple):
    start: int
    end: int
    sign: Sign
    chance: float


def decode_expressions(
    words: Sequence[str], scores: Floats, wanted: Sequence[Sign] = ()
) -> list[Candidate]:
    """In the order of the text. The `wanted` signs get their likeliest words, however faint."""
    chances = softmax(scores[:, :OPENS])[:, :NONE]
    peaks = chances.max(0).tolist()
    if max(peaks) < _FAINTEST and not wanted:
        return []
    opens = (sigmoid(scores[:, OPENS]) > 0.5).tolist()
    found: list[Candidate] = []
    # A word has one sign, so the surer sign chooses first.
    for peak, sign, column in sorted(zip(peaks, SIGNS, chances.T.tolist(), strict=True))[::-1]:
        for start, end, _, chance in found:
            if chance >= max(column[start:end]):
                column[start:end] = [0.0] * (end - start)
        best = max(
            (c for c, word in zip(column, words, strict=True) if word not in _LINKS), default=0
        )
        least = min(_FAINTEST, best) if sign in wanted else _FAINTEST
        if peak >= least > 0:
            found += _of_sign(words, column, opens, sign, least)
    return sorted(found)


def _of_sign(
    words: Sequence[str], chances: list[float], opens: list[bool], sign: Sign, least: float
) -> list[Candidate]:
    found, is_taken = [], [False] * len(words)

    def grown(start: int, end: int, floor: float) -> tuple[int, int]:
        def joins(index: int) -> bool:
            return 0 <= index < len(words) and chances[index] >= floor and not is_taken[index]

        # A word seems to open an expression also when the one before is merely doubtful.
        while joins(start - 1) and not (opens[start] and words[start - 1].lower() != "не"):
            start -= 1
        while joins(end) and not (opens[end] and words[end - 1].lower() != "не"):
            end += 1
        return start, end

    cores = (index for index, chance in enumerate(chances) if chance >= least)
    for core in sorted(cores, key=lambda index: -chances[index]):
        if is_taken[core] or (words[core] in _LINKS and len(words) > 1):
            continue
        start, end = grown(core, core + 1, _EDGE * chances[core])
        # The fainter slopes around it are not expressions of their own.
        left, right = grown(start, end, least)
        is_taken[left:right] = [True] * (right - left)
        while start < core and words[start] in _LINKS:
            start += 1
        while end - 1 > core and words[end - 1] in _LINKS | _PREPOSITIONS:
            end -= 1
        found.append(Candidate(start, end, sign, chances[core]))
    return found
