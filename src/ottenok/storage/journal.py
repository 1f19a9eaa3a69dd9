"""The finished documents of a long run, kept beside its output so that the run can go on."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from ottenok.document import FORMAT_VERSION, Document
from ottenok.errors import OttenokError
from ottenok.storage.atomic import locked, make_draft, prepare, replace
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

    @contextmanager
    def open(self, *, resume: bool) -> Iterator[None]:
        """If the block fails, the documents stay for another run."""
        with locked(self._output, ".lock", wait=False):
            has_documents = self.path.is_file() and self.path.stat().st_size > 0
            if has_documents and not resume:
                raise OttenokError(
                    f"{self.path} holds the results of an interrupted run; "
                    "add --resume to go on with it, or delete that file to start again"
                )
            if has_documents:
                self._check_settings()
            for draft in (self.path, self.settings_path):
                make_draft(draft, self._output)
            self._file = self.path.open("a+b")
            is_worth_keeping = has_documents
            try:
                if has_documents:
                    self._file.truncate(self._recover())
                else:
                    self.settings_path.write_bytes(json_line(self._settings))
                yield
                is_worth_keeping, self.count = False, 0
            finally:
                # On a full disk closing fails too; the torn line is dropped on resuming.
                with suppress(OSError):
                    self._file.close()
                if not (is_worth_keeping or self.count):
                    self.path.unlink(missing_ok=True)
                    self.settings_path.unlink(missing_ok=True)

    def _check_settings(self) -> None:
        advice = f"delete {self.path} to start again"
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
