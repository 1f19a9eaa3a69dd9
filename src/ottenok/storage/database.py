"""A SQLite file with a format version, whose faults are messages."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ottenok.compatibility import check_version
from ottenok.errors import OttenokError

_WAIT_SECONDS = 60


class Database:
    """For one thread at a time."""

    def __init__(self, path: Path, schema: str, version: int, remedy: str = "") -> None:
        self.path = path
        with self._explaining():
            self._db = sqlite3.connect(
                path, timeout=_WAIT_SECONDS, isolation_level=None, check_same_thread=False
            )
        try:
            self._run("PRAGMA foreign_keys = ON")
            found = self._one("PRAGMA user_version")
            if found or self._one("SELECT count(*) FROM sqlite_master"):
                check_version(path, found, version, remedy)
            else:
                with self._explaining():
                    self._db.executescript(f"BEGIN; {schema} PRAGMA user_version = {version}; END;")
        except OttenokError:
            self.close()
            raise

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing, while other writers wait."""
        if self._db.in_transaction:
            yield
            return
        with self._explaining(), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise OttenokError(f"{self.path}: {error}") from error

    def _run(self, query: str, *values: Any) -> sqlite3.Cursor:
        with self._explaining():
            return self._db.execute(query, values)

    def _one(self, query: str, *values: Any) -> Any:
        return next(self._run(query, *values), [None])[0]
