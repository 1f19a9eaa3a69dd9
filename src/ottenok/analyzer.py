"""Text in, Document out."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any

from ottenok.document import Document, Entity
from ottenok.errors import OttenokError
from ottenok.model.folder import Folder
from ottenok.parallel import cores, ordered_map
from ottenok.pipeline.conclusions import Concluder
from ottenok.pipeline.loading import load_reader
from ottenok.pipeline.reading import TextReader
from ottenok.pipeline.settings import Settings
from ottenok.record import Record
from ottenok.storage.paths import StrPath
from ottenok.text.frames import Lexicon
from ottenok.text.names import Synonyms
from ottenok.text.names.lists import NameList

TextOrRecord = str | Mapping[str, Any] | Record

# While other texts are waiting, a shorter one is not worth sharing between cores.
_SHARED_LENGTH = 20_000


class Analyzer:
    """A loaded model. It is thread-safe, and a text's result depends on that text alone."""

    def __init__(
        self,
        model: StrPath = "base",
        *,
        only_sentiment: bool = False,
        implied: bool = False,
        targets: NameList | None = None,
        synonyms: NameList | None = None,
        frames: StrPath | None = None,
        pairs: StrPath | None = None,
        workers: int | None = None,
    ) -> None:
        folder = Folder.open(model)
        groups = None if synonyms is None else Synonyms.load(synonyms)
        watchlist = trusted = None
        if targets is not None:
            from ottenok.text.watchlist import Watchlist

            watchlist = Watchlist.load(targets)
        if pairs is not None:
            from ottenok.formats.pairs import trusted_signs  # Most runs have no list.

            trusted = trusted_signs(pairs)
        self._workers = workers or cores()
        self._conclude = Concluder(
            Settings.of(folder.settings), Lexicon.load(frames), groups, trusted, implied
        )
        self._reader = TextReader(load_reader(folder), groups, watchlist, only_sentiment)

    def __call__(self, source: TextOrRecord) -> Document:
        return self._conclude(self._reader.read(Record.parse(source), self._workers))

    def map(self, sources: Iterable[TextOrRecord]) -> Iterator[Document]:
        """Lazily, in order, on all cores."""
        if isinstance(sources, str | Mapping | Record):
            raise OttenokError("map takes many texts; for one, call the analyzer itself")
        if hasattr(sources, "columns"):  # Iterating a data frame gives its column names.
            raise OttenokError("map takes texts or records; for a data frame, call `table`")
        # A record is parsed as it is drawn: a generator may fill the same dict again.
        return ordered_map(self._among_others, map(Record.parse, sources), self._workers)

    def find_entities(self, text: str) -> tuple[Entity, ...]:
        """The entities alone, without their tone."""
        return self._reader.find_entities(text)

    def _among_others(self, record: Record) -> Document:
        workers = self._workers if len(record.text) >= _SHARED_LENGTH else 1
        return self._conclude(self._reader.read(record, workers))


def analyze(source: TextOrRecord) -> Document:
    """Analyze a text, or an input record, with the `base` model."""
    return _default_analyzer()(source)


@cache
def _default_analyzer() -> Analyzer:
    return Analyzer()
