"""One model's soft answers, as training examples for another."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from ottenok.model.inputs import Vocabulary
from ottenok.model.outputs import STATED, TONE, Encoding, Runtime, softmax
from ottenok.model.reader import with_anaphors
from ottenok.model.reading import Mention
from ottenok.model.tags import decode_names
from ottenok.nn.runtime import TorchRuntime
from ottenok.storage.atomic import atomic
from ottenok.train.examples import MOST_PAIRED, Example, rows_of

Words = tuple[str, ...]

_LESSON = 2000
_BATCH = 40


def answers(runtime: Runtime, vocabulary: Vocabulary, words: Sequence[str]) -> Example:
    """The sentence must fit one window. Its sentiment has the classes' frequencies divided out."""
    return _example(runtime, tuple(words), runtime.encode(vocabulary.encode(words)))


def write_lessons(
    runtime: TorchRuntime, vocabulary: Vocabulary, sentences: Sequence[Words], folder: Path
) -> Iterator[Path]:
    """Answer the sentences, a file at a time. Files from an earlier run are kept."""
    for start in range(0, len(sentences), _LESSON):
        path = folder / f"{start:07}.json"
        if not path.exists():
            lesson = _answer_all(runtime, vocabulary, sentences[start : start + _LESSON])
            rows = [(e.words, e.mentions, e.sentiment, e.relations) for e in lesson]
            text = json.dumps(rows, default=lambda a: a.astype(float).round(3).tolist())
            with atomic(path) as temporary:
                temporary.write_text(text)
        yield path


def read_lesson(path: Path) -> list[Example]:
    return [
        Example(
            tuple(words),
            tuple(Mention(*mention) for mention in mentions),
            True,
            np.array(sentiment, np.float32),
            relations and np.array(relations, np.float32),
        )
        for words, mentions, sentiment, relations in json.loads(path.read_bytes())
    ]


def _answer_all(
    runtime: TorchRuntime, vocabulary: Vocabulary, sentences: Sequence[Words]
) -> Iterator[Example]:
    rows = sorted(((vocabulary.encode(s), s) for s in sentences), key=lambda row: len(row[0].ids))
    for start in range(0, len(rows), _BATCH):
        inputs, batch = zip(*rows[start : start + _BATCH], strict=True)
        for words, encoding in zip(batch, runtime.encode_many(inputs), strict=True):
            yield _example(runtime, words, encoding)


def _example(runtime: Runtime, words: Words, encoding: Encoding) -> Example:
    names = decode_names(words, softmax(encoding.tags[1:-1]))
    mentions = tuple(sorted(with_anaphors(words, names), key=lambda mention: mention.start))
    relations = None
    if 0 < len(mentions) <= MOST_PAIRED:
        relations = softmax(runtime.relate(encoding.vectors, rows_of(mentions)))
        # Only a mention with itself has a tone, and only two mentions have an attitude.
        is_self = np.eye(len(mentions), dtype=bool)
        relations[is_self, STATED] = relations[~is_self, TONE] = 0
    return Example(words, mentions, True, softmax(encoding.sentiment), relations)
