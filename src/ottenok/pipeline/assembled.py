"""The pipeline's two halves together, as threads, processes and Ray's workers all run them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ottenok.document import Document
from ottenok.model.folder import Folder
from ottenok.pipeline.conclusions import Concluder
from ottenok.pipeline.loading import load_reader
from ottenok.pipeline.reading import TextReader
from ottenok.record import Record

if TYPE_CHECKING:
    from ottenok.text.watchlist import Watchlist

# While other texts are waiting, a shorter one is not worth sharing between cores.
_SHARED_LENGTH = 50_000


class Pipeline:
    """Another process gets the user's lists as they were loaded, whatever became of the files."""

    def __init__(
        self,
        folder: Folder,
        conclude: Concluder,
        watchlist: "Watchlist | None",
        only_sentiment: bool,
        workers: int,
    ) -> None:
        self._parts = folder, conclude, watchlist, only_sentiment, workers
        self._conclude, self.workers = conclude, workers
        self.reader = TextReader(load_reader(folder), conclude.synonyms, watchlist, only_sentiment)

    def __call__(self, records: Sequence[Record]) -> list[Document]:
        """One batch among others."""
        is_long = any(len(record.text) >= _SHARED_LENGTH for record in records)
        read = self.reader.read_all(records, self.workers if is_long else 1)
        return list(map(self._conclude, read))

    def alone(self, record: Record) -> Document:
        return self._conclude(self.reader.read(record, self.workers))

    def __reduce__(self) -> tuple[Any, ...]:
        return Pipeline, self._parts
