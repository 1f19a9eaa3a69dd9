"""News dropped on the operator desk, and the thread that finds the pairs in them."""

import hashlib
import logging
import threading
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ottenok.analyzer import Analyzer
from ottenok.annotate.headlines import Headline
from ottenok.annotate.workspace import Workspace
from ottenok.errors import OttenokError
from ottenok.formats.fields import title_of
from ottenok.record import Record
from ottenok.storage.atomic import atomic
from ottenok.storage.values import json_line
from ottenok.text.frames import Lexicon
from ottenok.web.workbench.uploads import Batch


class DeskNews:
    def __init__(
        self,
        folder: Path,
        analyzer: Analyzer,
        *,
        pair_list: Path | None = None,
        model: str = "base",
        frames: Path | None = None,
    ) -> None:
        """A `pair_list` of the user's takes no news here: they would displace its own."""
        if pair_list:
            with Workspace(pair_list):  # A wrong path should stop the server, not the first visit.
                pass
        self.pair_list = pair_list or folder / "pairs.tsv"
        self.find_entities, self._analyze = analyzer.find_entities, analyzer
        self._takes_news = pair_list is None
        self._news, self._unread = folder / "news", folder / "unread"
        self._model, self._frames = model, frames
        self._lock = threading.Lock()
        self._reading, self._count, self._failure = False, 0, ""

    def state(self) -> dict[str, Any]:
        return {
            "takesNews": self._takes_news,
            "reading": self._reading,
            "count": self._count,
            "failure": self._failure,
            "files": [{"key": path.stem, "name": _name_of(path)} for path in self._files()],
        }

    def add(self, batch: Batch) -> None:
        if not self._takes_news:
            raise OttenokError("this pair list gets its news on the command line")
        content = b"".join(map(_input_line, batch.records))
        # Named by content: the client's name is no path, and a file dropped twice counts once.
        path = self._news / f"{hashlib.sha256(content).hexdigest()[:16]}.jsonl"
        with self._lock:
            if path.exists():
                raise OttenokError(f'the workspace has these texts already, as "{_name_of(path)}"')
            with atomic(path) as temporary:
                path.with_suffix(".name").write_text(batch.name, "utf-8", "replace")
                temporary.write_bytes(content)
            self._unread.touch()
        self.resume()

    def remove(self, key: str) -> None:
        """The operator's decisions stay, even on pairs that only this file had."""
        with self._lock:
            if self._reading:
                raise OttenokError("wait until the news is read")
            for path in [path for path in self._files() if path.stem == key]:
                with Workspace(self.pair_list, create=True) as desk:
                    desk.forget(path)
                path.unlink()
                path.with_suffix(".name").unlink(missing_ok=True)
            if not self._files():
                self._unread.unlink(missing_ok=True)
                self._failure = ""
        self.resume()

    def resume(self) -> None:
        """Read whatever news is unread, also after a restart."""
        with self._lock:
            if self._takes_news and self._unread.exists() and not self._reading:
                self._reading, self._count, self._failure = True, 0, ""
                threading.Thread(target=self._read, daemon=True).start()

    def _read(self) -> None:
        try:
            while True:
                files = self._files()
                with Workspace(self.pair_list, create=True) as desk:
                    desk.collect(
                        files,
                        lexicon=Lexicon.load(self._frames),
                        model=self._model,
                        find_entities=self.find_entities,
                        analyze=self._analyze,
                        first_line=True,
                        watch=self._counted,
                    )
                with self._lock:
                    if files == self._files():
                        self._unread.unlink(missing_ok=True)
                        self._reading = False
                        return
        except Exception as error:
            logging.getLogger(__name__).exception("cannot read the news")
            self._reading, self._failure = False, str(error) or type(error).__name__

    def _files(self) -> list[Path]:
        files = self._news.glob("[0-9a-f]*.jsonl") if self._takes_news else ()
        return sorted(files, key=lambda path: path.stat().st_mtime_ns)

    def _counted(self, headlines: Iterable[Headline]) -> Iterator[Headline]:
        for headline in headlines:
            self._count += 1
            yield headline


def _name_of(path: Path) -> str:
    """Release 0.1.0 kept no names."""
    saved = path.with_suffix(".name")
    return saved.read_text("utf-8") if saved.exists() else path.name


def _input_line(record: Record) -> bytes:
    key, title = title_of(record.meta)
    line = {**record.meta, "id": record.id, "text": record.text}
    if key and title:
        line |= {key: title, "text": record.text.removeprefix(f"{title}\n\n")}
    line.pop("entities", None)
    if record.entities is not None:
        line["entities"] = [asdict(entity) for entity in record.entities]
    return json_line(line)
