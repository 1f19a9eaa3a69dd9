"""Remarks wait on disk, because names can be joined only when all of them are known."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from operator import itemgetter

from ottenok.errors import OttenokError
from ottenok.summary.remarks import Remark

Entry = tuple[int, Remark]
"""A remark with its document's number."""


class Ledger:
    def __init__(self) -> None:
        self._db = sqlite3.connect("")  # A temporary file, which SQLite deletes.
        self._db.execute(f"CREATE TABLE remarks (slice, document, {', '.join(Remark._fields)})")
        self._insert = f"INSERT INTO remarks VALUES (?, ?{', ?' * len(Remark._fields)})"

    def __enter__(self) -> "Ledger":
        return self

    def __exit__(self, _: object, error: object, __: object) -> None:
        self._db.close()
        if isinstance(error, sqlite3.Error):
            raise OttenokError(f"cannot keep the counts in a temporary file: {error}") from error

    def add(self, document: int, slice: str, remarks: Iterable[Remark]) -> None:
        self._db.executemany(self._insert, ((slice, document, *remark) for remark in remarks))

    def names(self) -> list[tuple[str, int]]:
        """With their numbers of documents, the commonest first."""
        return self._db.execute(
            "SELECT name, count(DISTINCT document) FROM remarks GROUP BY name ORDER BY 2 DESC, 1"
        ).fetchall()

    def grouped(
        self, title: Callable[[str], str]
    ) -> Iterator[tuple[tuple[str, str, str], Iterator[Entry]]]:
        """The entries of each name, object and slice, in the documents' order."""
        self._db.create_function("title", 1, title, deterministic=True)
        rows = self._db.execute(
            "SELECT title(name), title(other), * FROM remarks ORDER BY 1, 2, slice, rowid"
        )
        for key, group in groupby(rows, itemgetter(0, 1, 2)):
            yield key, ((row[3], Remark(*row[4:])) for row in group)
