"""A teacher's soft answers on unlabelled text (distillation), kept on disk as they come."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import astuple, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from ottenok.model.folder import Folder
from ottenok.model.reading import Mention, Words
from ottenok.nn.blocks import merge_adapters
from ottenok.nn.example import Example, LabelledExpression, Task
from ottenok.nn.network import Model
from ottenok.nn.runtime import TorchRuntime
from ottenok.storage.atomic import atomic
from ottenok.train import export
from ottenok.train.checkpoints import name_for
from ottenok.train.mixture import Dataset
from ottenok.train.teaching import answers
from recipes.selection import select
from recipes.sources import Material

_SENTENCES, _IN_A_FILE = 160_000, 2000
_WEIGHTS: dict[Task, float] = {"stated": 1.5, "names": 0.7, "verdict": 0.3}


@dataclass
class Lessons:
    material: Material
    teacher: Folder
    work: Path

    def dataset(self) -> Dataset:
        examples = [example for part in self.parts() for example in self.answered(part)]
        return Dataset(examples, swap_share=0.3, weights=_WEIGHTS, is_balanced=True)

    def parts(self) -> list[list[Words]]:
        material, student = self.material, Folder.open("base")
        count = material.limit or _SENTENCES
        circumstances = [student.checksums, list(material.texts), material.seed, count]
        sentences = [
            *map(tuple, self._kept(circumstances, lambda: select(material, student, count)))
        ]
        return [sentences[at : at + _IN_A_FILE] for at in range(0, len(sentences), _IN_A_FILE)]

    def answered(self, part: Sequence[Words]) -> list[Example]:
        def ask() -> Iterable[object]:
            network, vocabulary, _ = self._model
            return map(astuple, answers(TorchRuntime(network), vocabulary, part))

        return [_example(*row) for row in self._kept([self.teacher.checksums, part], ask)]

    def _kept(self, circumstances: list[object], rows: Callable[[], Iterable[object]]) -> Any:
        path = self.work / f"{name_for(circumstances)}.json"
        if not path.exists():
            text = json.dumps([*rows()], default=lambda a: a.astype(float).round(3).tolist())
            with atomic(path) as draft:
                draft.write_text(text)
        return json.loads(path.read_bytes())

    @cached_property
    def _model(self) -> Model:
        model = export.restore(self.teacher)
        merge_adapters(model.network)
        return model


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
