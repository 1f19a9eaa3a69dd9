"""The model, loaded only if some text needs it."""

from collections.abc import Sequence
from threading import Lock

from ottenok.analyzer import Analyzer
from ottenok.document import Document, Entity
from ottenok.record import Record


class Recogniser:
    def __init__(self, model: str = "base") -> None:
        self._model = model
        self._analyzer: Analyzer | None = None
        self._lock = Lock()

    def __call__(self, text: str) -> Sequence[Entity]:
        return self._loaded().find_entities(text)

    def analyze(self, record: Record) -> Document:
        return self._loaded()(record)

    def _loaded(self) -> Analyzer:
        with self._lock:
            self._analyzer = self._analyzer or Analyzer(self._model)
        return self._analyzer
