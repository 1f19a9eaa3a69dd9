"""One model's soft answers, as training examples for another."""

from collections.abc import Iterator, Sequence

import numpy as np

from ottenok.model.expressions import decode_expressions
from ottenok.model.inputs import Vocabulary
from ottenok.model.outputs import (
    ANSWERS,
    IMPLIED,
    MUTUAL,
    NAME_TYPES,
    VECTORS,
    Outputs,
    Runtime,
    rows_of,
    sigmoid,
    softmax,
)
from ottenok.model.reader import with_anaphors
from ottenok.model.reading import Words
from ottenok.model.tags import decode_names
from ottenok.nn.example import Example, LabelledExpression
from ottenok.train.examples import MOST_PAIRED, with_known_cells


def answers(runtime: Runtime, vocabulary: Vocabulary, sentences: Sequence[Words]) -> list[Example]:
    """Each sentence must fit one window. Its sentiment has the classes' frequencies divided out."""
    encoded = runtime.encode([vocabulary.encode(words) for words in sentences])
    return [_example(runtime, *pair) for pair in zip(sentences, encoded, strict=True)]


def _example(runtime: Runtime, words: Words, outputs: Outputs) -> Example:
    names = decode_names(words, softmax(outputs["tags"][1:-1]))
    mentions = tuple(sorted(with_anaphors(words, names), key=lambda mention: mention.start))
    relations = None
    if 0 < len(mentions) <= MOST_PAIRED:
        chances = softmax(runtime.ask("pairs", outputs[VECTORS], rows_of(mentions)))
        # A version 1 model has one answer for stated and implied attitudes.
        columns = [a if a < chances.shape[2] else IMPLIED for a in range(len(ANSWERS))]
        relations = with_known_cells(chances[:, :, columns])
    return Example(
        words,
        mentions,
        NAME_TYPES[: outputs["tags"].shape[1] // 2],
        softmax(outputs["sentiment"]),
        softmax(outputs["verdict"]) if "verdict" in outputs else None,
        relations,
        tuple(_expressions(runtime, words, outputs)) if "expressions" in outputs else None,
    )


def _expressions(runtime: Runtime, words: Words, outputs: Outputs) -> Iterator[LabelledExpression]:
    if not (found := decode_expressions(words, outputs["expressions"][1:-1])):
        return
    chances = sigmoid(runtime.ask("roles", outputs[VECTORS], rows_of(found)))
    for (start, end, sign, chance), marks in zip(found, chances > 0.5, strict=True):
        roles = (np.flatnonzero(column).tolist() for column in marks[1:-1, :MUTUAL].T)
        spans = tuple(tuple((index, index + 1) for index in role) for role in roles)
        yield LabelledExpression((start, end), sign, chance, spans, bool(marks[0, MUTUAL]))
