"""The model, loaded only if some text needs it."""

from collections.abc import Sequence
from pathlib import Path
from threading import Lock

from ottenok.analyzer import Analyzer
from ottenok.annotate.scanning import stamp
from ottenok.document import Entity


class Recogniser:
    def __init__(self, model: str = "base") -> None:
        self.model = str(Path(model).resolve()) if Path(model).is_dir() else model
        self._analyzer: Analyzer | None = None
        self._lock = Lock()

    def __call__(self, text: str) -> Sequence[Entity]:
        with self._lock:
            self._analyzer = self._analyzer or Analyzer(self.model)
        return self._analyzer.find_entities(text)

    def stamp(self) -> list[str]:
        """Changes when the model does."""
        folder = Path(self.model)
        return [self.model, *map(stamp, sorted(folder.iterdir()) if folder.is_dir() else ())]
