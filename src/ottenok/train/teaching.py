"""One model's soft answers, as training examples for another."""

from collections.abc import Sequence

import numpy as np

from ottenok.model.inputs import Vocabulary
from ottenok.model.outputs import STATED, TONE, Floats, Runtime, softmax
from ottenok.model.reader import with_anaphors
from ottenok.model.reading import Mention
from ottenok.model.tags import decode_names
from ottenok.train.examples import MOST_PAIRED, Example


def answers(runtime: Runtime, vocabulary: Vocabulary, words: Sequence[str]) -> Example:
    """The sentence must fit one window. Its sentiment has the classes' frequencies divided out."""
    encoding = runtime.encode(vocabulary.encode(words))
    mentions = with_anaphors(words, decode_names(words, softmax(encoding.tags[1:-1])))
    mentions = tuple(sorted(mentions, key=lambda mention: mention.start))
    relations = None
    if 0 < len(mentions) <= MOST_PAIRED:
        relations = asked(softmax(runtime.relate(encoding.vectors, rows_of(mentions))))
    return Example(tuple(words), mentions, True, softmax(encoding.sentiment), relations)


def rows_of(mentions: Sequence[Mention]) -> np.ndarray:
    return np.array([(start + 1, end) for start, end, _ in mentions], np.int64)


def asked(relations: Floats) -> Floats:
    """Only a mention with itself has a tone, and only two mentions an attitude."""
    is_self = np.eye(len(relations), dtype=bool)
    relations[is_self, STATED] = 0
    relations[~is_self, TONE] = 0
    return relations
