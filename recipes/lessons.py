"""A teacher's soft answers on unlabelled text (distillation), kept on disk as they come."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import astuple
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from ottenok.model.folder import Folder
from ottenok.model.inputs import WINDOW
from ottenok.model.reading import Mention, Words
from ottenok.nn.blocks import merge_adapters
from ottenok.nn.example import Example, LabelledExpression
from ottenok.nn.network import Model
from ottenok.nn.runtime import TorchRuntime
from ottenok.storage.atomic import atomic
from ottenok.text.sentences import split_sentences
from ottenok.text.words import split_words
from ottenok.train import export
from ottenok.train.checkpoints import name_for
from ottenok.train.mixture import Dataset
from ottenok.train.teaching import answers
from recipes.sources import Material

_SENTENCES, _IN_A_FILE = 50_000, 2000
_OPENING = 4000
_LENGTHS = range(15, 220)
# Contrasts and opinions are rare in the news, and there is most to learn from them.
_TELLING = re.compile(
    r"\bно\b|однако|хотя|несмотря|зато|обвин|осу[дж]|критик|поддерж|благодар|против|санкц|помо[щг]"
    r"|угро[жз]|союзн|партн[её]р|конфликт|возму|недовол|хорош|плох|лучш|успе[хш]|\bя\b",
    re.IGNORECASE,
)


def taught(material: Material, teacher: Folder, work: Path) -> Dataset:
    @cache
    def model() -> Model:
        restored = export.restore(teacher)
        merge_adapters(restored.network)
        return restored

    sentences, examples = _sentences(material), []
    for start in range(0, len(sentences), _IN_A_FILE):
        part = sentences[start : start + _IN_A_FILE]
        path = work / f"{name_for([teacher.checksums, part])}.json"
        if not path.exists():
            rows = map(astuple, answers(TorchRuntime(model().network), model().vocabulary, part))
            with atomic(path) as draft:
                draft.write_text(
                    json.dumps([*rows], default=lambda a: a.astype(float).round(3).tolist())
                )
        examples += [_example(*row) for row in json.loads(path.read_bytes())]
    return Dataset(examples, swap_share=0.4, is_balanced=True)


def _sentences(material: Material) -> list[Words]:
    pool = {
        s: 1 + 5 * bool(_TELLING.search(s)) for s in _candidates(material) if material.is_free(s)
    }
    random = Random(material.seed)
    drawn = sorted(pool, key=lambda sentence: random.expovariate(pool[sentence]))
    split = (
        tuple(word.text for word in split_words(s)) for s in drawn[: material.limit or _SENTENCES]
    )
    return [words for words in split if 0 < len(words) <= WINDOW]


def _candidates(material: Material) -> Iterator[str]:
    for identifier in list(material.texts)[: material.limit]:
        text = material.texts[identifier][:_OPENING]
        yield from (text[a:b] for a, b in split_sentences(text) if b - a in _LENGTHS)


def _example(words: Sequence[str], mentions: Any, name_types: Any, *labels: Any) -> Example:
    *arrays, expressions = labels
    sentiment, verdict, relations = (None if a is None else np.array(a, np.float32) for a in arrays)
    return Example(
        tuple(words),
        tuple(Mention(*mention) for mention in mentions),
        tuple(name_types),
        sentiment,
        verdict,
        relations,
        None if expressions is None else tuple(LabelledExpression(*e) for e in expressions),
    )
