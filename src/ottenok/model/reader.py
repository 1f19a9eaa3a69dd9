"""Reads sentences with the network, and turns its heads' scores into a Reading."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from ottenok.document import SENTIMENTS, SIGNS, Sign
from ottenok.model.expressions import decode_expressions
from ottenok.model.inputs import WINDOW, Vocabulary
from ottenok.model.outputs import (
    IMPLIED,
    MUTUAL,
    NONE,
    STATED,
    TONE,
    VECTORS,
    Floats,
    Runtime,
    rows_of,
    sigmoid,
    softmax,
)
from ottenok.model.reading import Encoded, Expression, Mention, Reading, Stance, Words
from ottenok.model.tags import decode_names
from ottenok.text.anaphors import find_anaphors, find_state_adjectives

_LONG_WINDOW, _STRIDE = 56, 28
_FAINTEST_STANCE = 0.01

_Stances = dict[tuple[int, int], list[float]]


class NetworkReader:
    def __init__(
        self, runtime: Runtime, vocabulary: Vocabulary, settings: Mapping[str, Any]
    ) -> None:
        self._runtime, self._vocabulary = runtime, vocabulary
        self._sentiment_scale = settings.get("sentiment_scale", 1.0)
        self._sentiment_bias = np.array(settings.get("sentiment_bias", 0.0))

    def encode(self, sentences: Sequence[Words]) -> list[Encoded]:
        spans = [_windows(len(words)) for words in sentences]
        inputs = [
            self._vocabulary.encode(words[span.start : span.stop])
            for words, windows in zip(sentences, spans, strict=True)
            for span in windows
        ]
        outputs = iter(self._runtime.encode(inputs))
        return [
            Encoded(words, [(span, next(outputs)) for span in windows])
            for words, windows in zip(sentences, spans, strict=True)
        ]

    def find_names(self, sentence: Encoded) -> tuple[Mention, ...]:
        return decode_names(sentence.words, softmax(_word_scores(sentence, "tags")))

    def read(self, sentence: Encoded, names: Sequence[Mention] | None) -> Reading:
        heads = sentence.windows[0][1].keys()
        sentiment = _classes(sentence, "sentiment", self._sentiment_scale, self._sentiment_bias)
        verdict = _classes(sentence, "verdict") if "verdict" in heads else ()
        if names is None:
            return Reading(sentiment, verdict)
        has_opinions = "expressions" in heads
        mentions = with_anaphors(sentence.words, names, has_opinions)
        expressions = self._expressions(sentence, _signs_of(sentiment)) if has_opinions else ()
        return Reading(
            sentiment, verdict, mentions, *self._relate(sentence, mentions), tuple(expressions)
        )

    def _expressions(self, sentence: Encoded, wanted: Sequence[Sign]) -> Iterator[Expression]:
        words = sentence.words
        found = decode_expressions(words, _word_scores(sentence, "expressions"), wanted)
        for (span, outputs), own in zip(sentence.windows, _own_parts(sentence), strict=True):
            if not (seen := [candidate for candidate in found if candidate.start in own]):
                continue
            rows = rows_of([(c.start, min(c.end, span.stop)) for c in seen]) - span.start
            chances = sigmoid(self._runtime.ask("roles", outputs[VECTORS], rows))
            for candidate, marks in zip(seen, chances, strict=True):
                roles = np.zeros((len(words), MUTUAL), np.float32)
                roles[span.start : span.stop] = marks[1:-1, :MUTUAL]
                yield Expression(*candidate, roles, float(marks[0, MUTUAL]))

    def _relate(
        self, sentence: Encoded, mentions: Sequence[Mention]
    ) -> tuple[tuple[Stance, ...], tuple[Stance, ...], tuple[tuple[float, float], ...]]:
        """What two windows both see, the surer one decides."""
        stated: _Stances = {}
        implied: _Stances = {}
        tones = [(0.0, 0.0)] * len(mentions)
        for span, outputs in sentence.windows:
            seen = [index for index, mention in enumerate(mentions) if mention.start in span]
            if not seen:
                continue
            rows = rows_of([(mentions[i].start, min(mentions[i].end, span.stop)) for i in seen])
            scores = self._runtime.ask("pairs", outputs[VECTORS], rows - span.start)
            chances = softmax(scores)[..., :NONE]
            for index, (good, bad) in zip(seen, chances.diagonal()[TONE].T.tolist(), strict=True):
                tones[index] = max(tones[index], (good, bad), key=sum)
            if len(seen) > 1:
                # A version 1 model has one answer for both.
                strict = STATED if chances.shape[2] > STATED else IMPLIED
                _add_stances(stated, chances[:, :, strict], seen, mentions)
                _add_stances(implied, chances[:, :, IMPLIED], seen, mentions)
        return _as_stances(stated), _as_stances(implied), tuple(tones)


def with_anaphors(
    words: Sequence[str], names: Sequence[Mention], with_adjectives: bool = True
) -> tuple[Mention, ...]:
    spans = [name[:2] for name in names]
    found = find_anaphors(words, spans, [name[:2] for name in names if name.type == "PER"])
    found += find_state_adjectives(words, spans) if with_adjectives else []
    return (*names, *(Mention(index, index + 1, None) for index in found))


def _windows(length: int) -> list[range]:
    if length <= WINDOW:
        return [range(length)]
    last = length - _LONG_WINDOW
    return [range(start, start + _LONG_WINDOW) for start in (*range(0, last, _STRIDE), last)]


def _own_parts(sentence: Encoded) -> list[range]:
    """A word belongs to the window in which it stands farthest from an edge."""
    middles = [(a.stop + b.start) // 2 for (a, _), (b, _) in pairwise(sentence.windows)]
    return [range(*ends) for ends in pairwise([0, *middles, len(sentence.words)])]


def _word_scores(sentence: Encoded, head: str) -> Floats:
    if len(sentence.windows) == 1:
        return sentence.windows[0][1][head][1:-1]
    parts = zip(sentence.windows, _own_parts(sentence), strict=True)
    return np.concatenate(
        [out[head][1 + own.start - at.start : 1 + own.stop - at.start] for (at, out), own in parts]
    )


def _classes(
    sentence: Encoded, head: str, scale: float = 1.0, bias: Any = 0.0
) -> tuple[float, ...]:
    scores = np.array([outputs[head] for _, outputs in sentence.windows])
    return tuple((softmax(scores * scale + bias).sum(0) / len(scores)).tolist())


def _signs_of(sentiment: Sequence[float]) -> Sequence[Sign]:
    """A mixed sentence must show both of its halves."""
    return SIGNS if sentiment[SENTIMENTS.index("mixed")] == max(sentiment) else ()


def _add_stances(
    stances: _Stances, chances: Floats, seen: Sequence[int], mentions: Sequence[Mention]
) -> None:
    for row, column in np.argwhere(chances.sum(-1) > _FAINTEST_STANCE).tolist():
        pair = seen[row], seen[column]
        one, other = mentions[pair[0]], mentions[pair[1]]
        if one.end <= other.start or other.end <= one.start:
            found = chances[row, column].tolist()
            stances[pair] = max(stances.get(pair, found), found, key=sum)


def _as_stances(stances: _Stances) -> tuple[Stance, ...]:
    return tuple(Stance(*pair, *signs) for pair, signs in stances.items())
