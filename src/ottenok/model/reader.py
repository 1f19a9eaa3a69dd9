"""Reads a sentence with the network: once, or in overlapping windows if it is long."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np

from ottenok.model.inputs import WINDOW, Vocabulary
from ottenok.model.outputs import NONE, STATED, TONE, Encoding, Runtime, softmax
from ottenok.model.reading import Mention, Reading, Stance
from ottenok.model.tags import decode_names
from ottenok.text.anaphors import find_anaphors

_LONG_WINDOW, _STRIDE = 56, 28
_LEAD, _TAIL = 3, 6
_FAINTEST_STANCE = 0.01
_REMEMBERED_SENTENCES = 4096

Windows = list[tuple[range, Encoding]]


class NetworkReader:
    def __init__(
        self, runtime: Runtime, vocabulary: Vocabulary, settings: Mapping[str, Any]
    ) -> None:
        self._runtime, self._vocabulary = runtime, vocabulary
        self._sentiment_scale = settings.get("sentiment_scale", 1.0)
        self._sentiment_bias = np.array(settings.get("sentiment_bias", 0.0))
        self._remembered = lru_cache(_REMEMBERED_SENTENCES)(self._read)

    def find_names(self, words: tuple[str, ...]) -> tuple[Mention, ...]:
        return _names(words, self._encode(words, _windows(len(words))))

    def read(self, words: tuple[str, ...], names: tuple[Mention, ...] | None = None) -> Reading:
        return (self._remembered if len(words) <= WINDOW else self._read)(words, names)

    def _read(self, words: tuple[str, ...], names: tuple[Mention, ...] | None) -> Reading:
        windows = self._encode(words, _windows(len(words)))
        scores = np.array([encoding.sentiment for _, encoding in windows])
        chances = softmax(scores * self._sentiment_scale + self._sentiment_bias)
        sentiment = tuple(chances.mean(0).tolist())
        if names == ():
            return Reading(sentiment)
        names = _names(words, windows) if names is None else names
        mentions = with_anaphors(words, names)
        if len(windows) > 1:
            windows += self._encode(words, _close_ups(names, windows, len(words)))
        return Reading(sentiment, mentions, *self._relate(mentions, windows))

    def _encode(self, words: Sequence[str], spans: Iterable[range]) -> Windows:
        return [
            (span, self._runtime.encode(self._vocabulary.encode(words[span.start : span.stop])))
            for span in spans
        ]

    def _relate(
        self, mentions: Sequence[Mention], windows: Windows
    ) -> tuple[tuple[Stance, ...], tuple[tuple[float, float], ...]]:
        """What two windows both see, the surer one decides."""
        stances: dict[tuple[int, int], list[float]] = {}
        tones = [(0.0, 0.0)] * len(mentions)
        for span, encoding in windows:
            seen = [index for index, mention in enumerate(mentions) if mention.start in span]
            if not seen:
                continue
            rows = [(mentions[i].start + 1, min(mentions[i].end, span.stop)) for i in seen]
            scores = self._runtime.relate(encoding.vectors, np.array(rows, np.int64) - span.start)
            chances = softmax(scores)[..., :NONE]
            for row, index in enumerate(seen):
                good, bad = chances[row, row, TONE].tolist()
                tones[index] = max(tones[index], (good, bad), key=sum)
            for row, column in np.argwhere(chances[:, :, STATED].sum(-1) > _FAINTEST_STANCE):
                pair = seen[row], seen[column]
                if _are_apart(mentions[pair[0]], mentions[pair[1]]):
                    found = chances[row, column, STATED].tolist()
                    stances[pair] = max(stances.get(pair, found), found, key=sum)
        return tuple(Stance(*pair, *signs) for pair, signs in stances.items()), tuple(tones)


def with_anaphors(words: Sequence[str], names: Sequence[Mention]) -> tuple[Mention, ...]:
    people = [name[:2] for name in names if name.type == "PER"]
    anaphors = find_anaphors(words, [name[:2] for name in names], people)
    return (*names, *(Mention(index, index + 1, None) for index in anaphors))


def _windows(length: int) -> list[range]:
    if length <= WINDOW:
        return [range(length)]
    last = length - _LONG_WINDOW
    return [range(start, start + _LONG_WINDOW) for start in (*range(0, last, _STRIDE), last)]


def _close_ups(names: Sequence[Mention], windows: Windows, length: int) -> Iterable[range]:
    """Short windows around names that stand together: in a run-on text the rest drowns them."""
    spans: dict[range, None] = {}
    for window, _ in windows:
        seen = [name for name in names if name.start in window]
        if len(seen) > 1 and seen[-1].end - seen[0].start <= _STRIDE // 2:
            spans[range(max(0, seen[0].start - _LEAD), min(length, seen[-1].end + _TAIL))] = None
    return spans


def _names(words: Sequence[str], windows: Windows) -> tuple[Mention, ...]:
    """A word is tagged by the window in which it stands farthest from an edge."""
    middles = [(left.stop + right.start) // 2 for (left, _), (right, _) in pairwise(windows)]
    parts = [
        encoding.tags[1 + start - span.start : 1 + end - span.start]
        for (span, encoding), (start, end) in zip(
            windows, pairwise([0, *middles, len(words)]), strict=True
        )
    ]
    return decode_names(words, softmax(np.concatenate(parts)))


def _are_apart(one: Mention, other: Mention) -> bool:
    return one.end <= other.start or other.end <= one.start
