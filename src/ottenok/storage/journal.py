"""The finished documents of a long run, kept beside its output so that the run can go on."""

import json
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from ottenok.document import FORMAT_VERSION, Document
from ottenok.errors import OttenokError
from ottenok.storage.atomic import prepare, replace
from ottenok.storage.paths import StrPath
from ottenok.storage.values import json_line, plain, restore


class Journal:
    """`OUT.partial` holds result records, and `OUT.resume` the settings that gave them.

    A document counts once its line has an end, so a run may die at any byte.
    """

    def __init__(self, output: StrPath, settings: Mapping[str, Any]) -> None:
        self._output = prepare(output)
        self.path = Path(f"{self._output}.partial")
        self.settings_path = Path(f"{self._output}.resume")
        self._settings = plain({"format version": FORMAT_VERSION, **settings})
        self.count = 0

    def open(self, *, resume: bool) -> Self:
        self._file = self.path.open("a+b")
        try:
            self._lock()
            if resume and self._file.tell():
                self._check_settings()
                self._file.truncate(self._recover())
            else:
                self._file.truncate(0)
                self.settings_path.write_bytes(json_line(self._settings))
        except BaseException:
            self._file.close()
            raise
        return self

    def _lock(self) -> None:
        if sys.platform != "win32":
            import fcntl

            try:
                fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError as error:
                raise OttenokError(f"another run is writing {self._output}") from error

    def _check_settings(self) -> None:
        advice = "run without --resume to start again"
        try:
            saved = dict(json.loads(self.settings_path.read_bytes()))
        except (OSError, ValueError, TypeError) as error:
            raise OttenokError(f"{self.settings_path} is missing or damaged; {advice}") from error
        if changed := [name for name, value in self._settings.items() if saved.get(name) != value]:
            raise OttenokError(f"cannot resume: {', '.join(changed)} changed; {advice}")

    def _recover(self) -> int:
        """Count the whole records at the start, and return their size."""
        size = self._file.seek(0)
        with suppress(ValueError):
            for line in self._file:
                if not line.endswith(b"\n"):
                    break
                json.loads(line)
                size += len(line)
                self.count += 1
        return size

    def extend(self, documents: Iterable[Document], *, keep_dates: bool) -> None:
        for document in documents:
            self._file.write(json_line(document.to_dict(), keep_dates=keep_dates))
            self._file.flush()
            self.count += 1

    def __iter__(self) -> Iterator[Document]:
        self._file.seek(0)
        return (Document.from_dict(restore(line)) for line in self._file)

    def become_output(self) -> None:
        self._file.close()
        replace(self.path, self._output)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        # On a full disk closing fails too; the torn line is dropped on resuming.
        with suppress(OSError):
            self._file.close()
        if not (failure and self.count):
            self.path.unlink(missing_ok=True)
            self.settings_path.unlink(missing_ok=True)
