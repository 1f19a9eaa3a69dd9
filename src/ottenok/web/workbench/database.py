"""The workbench's texts, results and log of corrections, in one SQLite file."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

from ottenok.document import Document
from ottenok.record import Record
from ottenok.storage.database import Database
from ottenok.storage.values import json_line, plain, restore
from ottenok.web.names import Settled
from ottenok.web.wordforms import plain_words
from ottenok.web.workbench import schema
from ottenok.web.workbench.corrections import Correction, corrected, in_force, read_correction
from ottenok.web.workbench.uploads import Batch

_MAX_PROBLEMS = 20


class Stored(NamedTuple):
    key: int
    upload: int
    result: Document
    """As the model gave it."""
    corrections: list[Correction]
    cells: dict[str, Any] | None

    @property
    def document(self) -> Document:
        return corrected(self.result, self.corrections)


class Ticket(NamedTuple):
    """A text's place in the queue."""

    document: int
    round: int


class WorkspaceDatabase(Database):
    """A text is stored before it is analyzed, so a restart goes on with the rest."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with self._explaining(), closing(sqlite3.connect(path, isolation_level=None)) as db, db:
            if db.execute("PRAGMA user_version").fetchone() == (1,):
                db.execute("BEGIN IMMEDIATE")
                schema.upgrade(db)
        super().__init__(path, schema.SCHEMA, schema.FORMAT_VERSION)

    def get(self, name: str) -> str:
        return self._one("SELECT value FROM settings WHERE name = ?", name) or ""

    def put(self, name: str, value: str) -> None:
        self._run("REPLACE INTO settings VALUES (?, ?)", name, value)

    def add(self, batch: Batch) -> int:
        """The upload's key."""
        key = self._run(
            "INSERT INTO uploads (name, total, broken, problems, notes, digest) "
            "VALUES (?, ?, ?, ?, ?, ?)",
            *(batch.name, len(batch.records), len(batch.problems)),
            *(json.dumps(batch.problems[:_MAX_PROBLEMS]), json.dumps(batch.notes), batch.digest),
        ).lastrowid
        assert key is not None
        for record, cells in zip(batch.records, batch.cells, strict=True):
            lines = json_line(asdict(record)), cells and json_line(cells, keep_dates=True)
            self._run("INSERT INTO documents (upload, record, cells) VALUES (?, ?, ?)", key, *lines)
        self._run("INSERT INTO queue SELECT key, upload, 0 FROM documents WHERE upload = ?", key)
        return key

    def remove(self, upload: int) -> None:
        self._run("DELETE FROM uploads WHERE key = ?", upload)

    def uploads(self) -> list[dict[str, Any]]:
        """The newest first. `first` is the key of an upload's first document."""
        found = self._run(
            "SELECT *, (SELECT min(key) FROM documents WHERE upload = uploads.key) AS first "
            "FROM uploads ORDER BY key DESC"
        )
        rows = [dict(zip((c[0] for c in found.description), r, strict=True)) for r in found]
        return [row | {k: json.loads(row[k]) for k in ("problems", "notes")} for row in rows]

    def waiting(self, limit: int) -> list[tuple[Ticket, Record]]:
        """Texts of the newest unfinished upload, so that a pasted one need not wait for a file."""
        rows = self._run(
            "SELECT document, round, record, result FROM queue JOIN documents ON key = document "
            "WHERE queue.upload = (SELECT max(upload) FROM queue) ORDER BY document LIMIT ?",
            limit,
        )
        return [
            (Ticket(key, round), _read_record(record, result))
            for key, round, record, result in rows
        ]

    def finish(self, ticket: Ticket, result: Document) -> bool:
        """False if the text has since been removed, or asked for again."""
        if not self._run("DELETE FROM queue WHERE document = ? AND round = ?", *ticket).rowcount:
            return False
        key = ticket.document
        record, upload = self._run(
            "SELECT record, upload FROM documents WHERE key = ?", key
        ).fetchone()
        # The result holds all of the record but the entities that the user gave.
        kept = record if record and json.loads(record)["entities"] is not None else None
        line = json_line(result.to_dict())
        self._run("UPDATE documents SET result = ?, record = ? WHERE key = ?", line, kept, key)
        self._run("UPDATE uploads SET done = done + 1 WHERE key = ?", upload)
        return True

    def queue_all(self) -> None:
        """The old results stay until the new ones come."""
        self._run("UPDATE queue SET round = round + 1")
        self._run("INSERT OR IGNORE INTO queue SELECT key, upload, 0 FROM documents")
        self._run("UPDATE uploads SET done = 0")

    def keys(self, upload: int | None = None) -> list[int]:
        query = "SELECT key FROM documents INDEXED BY by_upload WHERE ?1 IS NULL OR upload = ?1"
        return sorted(key for (key,) in self._run(query, upload))

    def corrected_keys(self) -> list[int]:
        query = "SELECT DISTINCT document FROM log WHERE document IS NOT NULL ORDER BY 1"
        return [key for (key,) in self._run(query)]

    def stored(self, key: int) -> Stored | None:
        """None for a text that is removed, or not yet analyzed."""
        query = "SELECT upload, result, cells FROM documents WHERE key = ? AND result IS NOT NULL"
        for upload, result, cells in self._run(query, key).fetchall():
            document = Document.from_dict(json.loads(result))
            return Stored(key, upload, document, self.corrections(key), cells and restore(cells))
        return None

    def corrections(self, document: int | None) -> list[Correction]:
        rows = self._run("SELECT correction FROM log WHERE document IS ? ORDER BY step", document)
        return in_force(read_correction(line) for (line,) in rows)

    def log(self, entries: Iterable[tuple[int | None, Correction]]) -> None:
        """One step."""
        step = self._run("INSERT INTO steps DEFAULT VALUES").lastrowid
        for document, correction in entries:
            self._run(
                "INSERT INTO log VALUES (?, ?, ?)", step, document, correction.model_dump_json()
            )

    def last_step(self) -> dict[str, Any] | None:
        query = "SELECT step, correction FROM log ORDER BY step DESC LIMIT 1"
        return next(
            (json.loads(line) | {"step": step} for step, line in self._run(query).fetchall()), None
        )

    def undo(self, step: int) -> list[int]:
        """The documents that it had corrected."""
        query = "SELECT document FROM log WHERE step = ? AND document IS NOT NULL"
        keys = [key for (key,) in self._run(query, step)]
        self._run("DELETE FROM log WHERE step = ?", step)
        return keys

    def page_rows(self) -> Iterator[tuple[int, bytes]]:
        return self._run("SELECT document, line FROM page_rows ORDER BY document")

    def keep_row(self, key: int, line: bytes, document: Document) -> None:
        if not self._one("SELECT 1 FROM words WHERE rowid = ?", key):
            words = " ".join(dict.fromkeys(plain_words(f"{document.id or ''} {document.text}")))
            self._run("INSERT INTO words (rowid, text) VALUES (?, ?)", key, words)
        self._run("REPLACE INTO page_rows VALUES (?, ?)", key, line)

    def page_names(self) -> Iterator[tuple[str, Settled]]:
        return (json.loads(line) for (line,) in self._run("SELECT line FROM page_names"))

    def keep_names(self, names: Iterable[tuple[str, Settled]]) -> None:
        for name in names:
            self._run("REPLACE INTO page_names VALUES (?, ?)", plain(name[0]), json_line(name))

    def forget_names(self) -> None:
        self._run("DELETE FROM page_names")

    def holding(self, forms: Sequence[str]) -> list[int]:
        """The documents that have any of these words."""
        choice = " OR ".join(f'"{form}"' for form in forms)
        return [key for (key,) in self._run("SELECT rowid FROM words WHERE words MATCH ?", choice)]


def _read_record(record: bytes | None, result: bytes) -> Record:
    saved = json.loads(record or result)
    given = saved["entities"] if record else None
    entities = Record.parse({"text": saved["text"], "entities": given}).entities
    return Record(saved["text"], saved["id"], saved["meta"], entities)
