"""The workbench's texts, results and corrections, in one SQLite file."""

import json
import sqlite3
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

from ottenok.document import Document
from ottenok.errors import OttenokError
from ottenok.record import Record
from ottenok.storage.database import Database
from ottenok.storage.values import json_line

FORMAT_VERSION = 1
_PAGE = 200
_MAX_PROBLEMS = 20
# Keys are never reused, so that a link or a running job cannot reach another document.
_SCHEMA = """
CREATE TABLE uploads (
    key INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL,
    total INTEGER NOT NULL DEFAULT 0, done INTEGER NOT NULL DEFAULT 0,
    broken INTEGER NOT NULL DEFAULT 0, problems TEXT NOT NULL DEFAULT '[]');
CREATE TABLE documents (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    upload INTEGER NOT NULL REFERENCES uploads ON DELETE CASCADE,
    record BLOB, result BLOB, corrections BLOB);
CREATE INDEX by_upload ON documents (upload);
CREATE INDEX waiting ON documents (key) WHERE result IS NULL;
"""


class Stored(NamedTuple):
    key: int
    result: Document
    """As the model gave it."""
    corrections: dict[str, Any]


class WorkspaceDatabase(Database):
    """Thread-safe. A text is stored before it is analyzed, so a restart goes on with the rest."""

    def __init__(self, folder: Path) -> None:
        self._lock = threading.Lock()
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            super().__init__(folder / "workspace.sqlite", _SCHEMA, FORMAT_VERSION)
        except (OSError, OttenokError) as error:
            raise OttenokError(
                f"cannot open the workspace: {error}; name another with --workspace, "
                "or use --api-only"
            ) from error

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._lock, self.transaction():
            yield self._db

    @property
    def revision(self) -> tuple[int, int]:
        """Changes whenever this process or another one writes."""
        with self._transaction() as db:
            return db.total_changes, db.execute("PRAGMA data_version").fetchone()[0]

    def add(self, name: str, records: Iterable[Record], problems: list[str]) -> int:
        """Store all the records or none, and return the upload's key."""
        lines = [(json_line(asdict(record)),) for record in records]
        with self._transaction() as db:
            (key,) = db.execute(
                "INSERT INTO uploads (name, total, broken, problems) VALUES (?, ?, ?, ?) "
                "RETURNING key",
                (name, len(lines), len(problems), json.dumps(problems[:_MAX_PROBLEMS])),
            ).fetchone()
            db.executemany(f"INSERT INTO documents (upload, record) VALUES ({key}, ?)", lines)
        return int(key)

    def remove(self, upload: int) -> None:
        with self._transaction() as db:
            db.execute("DELETE FROM uploads WHERE key = ?", (upload,))

    def uploads(self) -> list[dict[str, Any]]:
        """The newest first. `first` is the key of an upload's first document."""
        with self._transaction() as db:
            found = db.execute(
                "SELECT *, (SELECT min(key) FROM documents WHERE upload = uploads.key) AS first "
                "FROM uploads ORDER BY key DESC"
            )
            rows = [dict(zip((c[0] for c in found.description), r, strict=True)) for r in found]
        return [row | {"problems": json.loads(row["problems"])} for row in rows]

    def waiting(self, limit: int) -> list[tuple[int, Record]]:
        """Texts of the newest unfinished upload, so that a pasted one need not wait for a file."""
        with self._transaction() as db:
            rows = db.execute(
                "SELECT key, record FROM documents INDEXED BY waiting WHERE result IS NULL AND "
                "upload = (SELECT max(key) FROM uploads WHERE done < total) ORDER BY key LIMIT ?",
                (limit,),
            ).fetchall()
        return [(key, _read_record(line)) for key, line in rows]

    def finish(self, results: Iterable[tuple[int, Document]]) -> None:
        with self._transaction() as db:
            for key, document in results:
                if row := db.execute(
                    "UPDATE documents SET result = ?, record = NULL "
                    "WHERE key = ? AND result IS NULL RETURNING upload",
                    (json_line(document.to_dict()), key),
                ).fetchone():
                    db.execute("UPDATE uploads SET done = done + 1 WHERE key = ?", row)

    def results(self, *, only_corrected: bool = False) -> Iterator[Stored]:
        """A page at a time, so that a long reading holds nobody up."""
        needed, after = "corrections" if only_corrected else "result", 0
        while page := self._select(f"key > ? AND {needed} IS NOT NULL", after):
            yield from page
            after = page[-1].key

    def result(self, key: int) -> Stored:
        if not (found := self._select("key = ? AND result IS NOT NULL", key)):
            raise OttenokError(f"the workspace has no document {key}")
        return found[0]

    def set_corrections(self, key: int, corrections: dict[str, Any]) -> None:
        line = json_line(corrections) if corrections else None
        with self._transaction() as db:
            db.execute("UPDATE documents SET corrections = ? WHERE key = ?", (line, key))

    def _select(self, condition: str, value: int) -> list[Stored]:
        with self._transaction() as db:
            rows = db.execute(
                f"SELECT key, result, corrections FROM documents WHERE {condition} "
                f"ORDER BY key LIMIT {_PAGE}",
                (value,),
            ).fetchall()
        return [
            Stored(key, Document.from_dict(json.loads(result)), json.loads(corrections or "{}"))
            for key, result, corrections in rows
        ]


def _read_record(line: bytes) -> Record:
    saved = json.loads(line)
    entities = Record.parse({"text": saved["text"], "entities": saved["entities"]}).entities
    return Record(saved["text"], saved["id"], saved["meta"], entities)
