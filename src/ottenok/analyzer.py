"""Text in, Document out."""

import os
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from ottenok.document import Document, Entity
from ottenok.errors import OttenokError
from ottenok.model.folder import Folder
from ottenok.model.sessions import RUNTIME
from ottenok.parallel import batches, cores, ordered_map
from ottenok.pipeline.assembled import Pipeline
from ottenok.pipeline.conclusions import Concluder
from ottenok.pipeline.settings import Settings
from ottenok.processes import spread_map
from ottenok.record import Record
from ottenok.storage.paths import StrPath, checked_path
from ottenok.text.frames import Lexicon
from ottenok.text.names import Synonyms
from ottenok.text.names.lists import NameList, read_groups

if TYPE_CHECKING:
    from ottenok.formats.levels import Level

TextOrRecord = str | Mapping[str, Any] | Record
DataFrame = TypeVar("DataFrame")

_BATCH_LENGTH, _LEAST_COST = 8000, 50  # In characters.
_received: dict[bytes, "Analyzer"] = {}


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
        _check_arguments(workers, only_sentiment=only_sentiment, implied=implied)
        folder = Folder.open(checked_path("model", model))
        # What another process needs to build the same analyzer, whatever its working folder.
        self._arguments: dict[str, Any] = {
            **{"model": folder.address, "workers": workers},
            **{"only_sentiment": only_sentiment, "implied": implied},
            **{"targets": _portable(targets), "synonyms": _portable(synonyms)},
            "frames": None if frames is None else _portable(checked_path("frames", frames)),
            "pairs": None if pairs is None else _portable(checked_path("pairs", pairs)),
        }
        self._token = os.urandom(8)
        if isinstance(targets, Mapping):
            targets = self._arguments["targets"]
        if isinstance(synonyms, Mapping):
            synonyms = self._arguments["synonyms"]
        groups = None if synonyms is None else Synonyms.load(synonyms)
        watchlist = trusted = None
        if targets is not None:
            from ottenok.text.watchlist import Watchlist

            watchlist = Watchlist.load(targets)
        if pairs is not None:
            from ottenok.formats.pairs import trusted_signs  # Most runs have no list.

            trusted = trusted_signs(pairs)
        conclude = Concluder(
            Settings.of(folder.settings), Lexicon.load(frames), groups, trusted, implied
        )
        self._pipeline = Pipeline(folder, conclude, watchlist, only_sentiment, workers or cores())
        # A torch model is too big to copy, and shares the cores by itself.
        self._spread = spread_map if folder.runtime == RUNTIME else ordered_map

    def __call__(self, source: TextOrRecord) -> Document:
        return self._pipeline.alone(Record.parse(source))

    def map(self, sources: Iterable[TextOrRecord]) -> Iterator[Document]:
        """Lazily, in order, on all cores."""
        if isinstance(sources, str | Mapping | Record):
            raise OttenokError("map takes many texts; for one, call the analyzer itself")
        if hasattr(sources, "columns"):  # Iterating a data frame gives its column names.
            raise OttenokError("map takes texts or records; give it a column, or call `table`")
        if not isinstance(sources, Iterable) or isinstance(sources, bytes):
            raise OttenokError(f"map takes texts or records, got {type(sources).__name__}")
        # A record is parsed as it is drawn: a generator may fill the same dict again.
        records = (Record.parse("" if source is None else source) for source in sources)
        return self._documents(records)

    def table(
        self,
        frame: DataFrame,
        column: str | Sequence[str] | None = None,
        level: "Level" = "documents",
        *,
        progress: bool = True,
    ) -> DataFrame:
        """A pandas or polars frame's results, with the columns that the command writes."""
        from tqdm import tqdm

        from ottenok.formats.dataframes import DataFrameInput

        rows = DataFrameInput(frame, column, level)
        documents = self.map(rows.records())
        # Unlike the command's bar, this one needs no terminal, so it shows in a notebook too.
        with tqdm(documents, total=len(rows), unit=" texts", delay=1, disable=not progress) as bar:
            return rows.with_results(bar)

    def find_entities(self, text: str) -> tuple[Entity, ...]:
        """The entities alone, without their tone."""
        if not isinstance(text, str):
            raise OttenokError(f"find_entities takes a text, got {type(text).__name__}")
        return self._pipeline.reader.find_entities(text, self._pipeline.workers)

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuilt, (type(self), self._token, self._arguments)

    def _documents(self, records: Iterable[Record]) -> Iterator[Document]:
        given: deque[tuple[Any, Any]] = deque()

        def bare(record: Record) -> Record:
            """The user's own values need not bear pickling, so they stay here."""
            given.append((record.id, record.meta))
            return Record(record.text, entities=record.entities)

        parts = batches(map(bare, records), lambda r: len(r.text) + _LEAST_COST, _BATCH_LENGTH)
        for documents in self._spread(self._pipeline, parts, self._pipeline.workers):
            for document in documents:
                identifier, meta = given.popleft()
                yield replace(document, id=identifier, meta=meta)


def _check_arguments(workers: object, **switches: object) -> None:
    if workers is not None and (
        isinstance(workers, bool) or not isinstance(workers, Integral) or int(workers) < 1
    ):
        raise OttenokError(f"workers must be a whole number from 1 up, or None; got {workers!r}")
    for name, value in switches.items():
        if value not in (True, False, None):
            raise OttenokError(f"{name} must be True or False; got {value!r}")


def _portable(source: NameList | None) -> NameList | None:
    if isinstance(source, Mapping):
        return {title: others for title, *others in read_groups(source)}
    return Path(source).absolute() if isinstance(source, str | os.PathLike) else source


def _rebuilt(kind: type[Analyzer], token: bytes, arguments: dict[str, Any]) -> Analyzer:
    """A process pool sends the analyzer again with each task, and it is loaded once."""
    if (analyzer := _received.get(token)) is None:
        analyzer = kind.__new__(kind)
        Analyzer.__init__(analyzer, **arguments)
        analyzer._token = token
        _received.clear()
        _received[token] = analyzer
    return analyzer


def analyze(source: TextOrRecord) -> Document:
    """Analyze a text, or an input record, with the `base` model."""
    return _default_analyzer()(source)


@cache
def _default_analyzer() -> Analyzer:
    return Analyzer()
