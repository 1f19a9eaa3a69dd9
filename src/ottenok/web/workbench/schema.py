"""The tables of `workspace.sqlite`, and the way to them from 0.1.0's."""

import hashlib
import json
import sqlite3
from collections.abc import Iterable, Iterator
from typing import Any

from ottenok.web.workbench.corrections import AttitudeSign, Correction, SentenceClass

FORMAT_VERSION = 2

# Keys are never reused, so that a link or a running job cannot reach another document.
_FIRST_TABLES = """
CREATE TABLE uploads (
    key INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL,
    total INTEGER NOT NULL DEFAULT 0, done INTEGER NOT NULL DEFAULT 0,
    broken INTEGER NOT NULL DEFAULT 0, problems TEXT NOT NULL DEFAULT '[]');
CREATE TABLE documents (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    upload INTEGER NOT NULL REFERENCES uploads ON DELETE CASCADE, record BLOB, result BLOB);
CREATE INDEX by_upload ON documents (upload);
"""
_ADDITIONS = (
    "ALTER TABLE uploads ADD notes TEXT NOT NULL DEFAULT '[]'",
    "ALTER TABLE uploads ADD digest TEXT",
    # The input's row as it came, for tables.
    "ALTER TABLE documents ADD cells BLOB",
    # `round` grows each time a waiting text is asked for again, which voids the analysis under way.
    "CREATE TABLE queue (document INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,"
    " upload INTEGER NOT NULL, round INTEGER NOT NULL DEFAULT 0)",
    "CREATE INDEX queue_by_upload ON queue (upload)",
    # A correction without a document is of the whole workspace. Undo takes back a whole step.
    "CREATE TABLE steps (key INTEGER PRIMARY KEY AUTOINCREMENT)",
    "CREATE TABLE log (step INTEGER NOT NULL REFERENCES steps,"
    " document INTEGER REFERENCES documents ON DELETE CASCADE, correction TEXT NOT NULL)",
    "CREATE INDEX log_by_document ON log (document)",
    "CREATE INDEX log_by_step ON log (step)",
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT)",
    # These can be made again from the rest.
    "CREATE TABLE page_rows (document INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,"
    " line BLOB NOT NULL)",
    "CREATE TABLE page_names (given TEXT PRIMARY KEY, line BLOB NOT NULL)",
    "CREATE VIRTUAL TABLE words USING fts5(text, tokenize='unicode61 remove_diacritics 0',"
    " detail=none, columnsize=0)",
    "CREATE TRIGGER forget_words AFTER DELETE ON documents"
    " BEGIN DELETE FROM words WHERE rowid = old.key; END",
)
SCHEMA = _FIRST_TABLES + "".join(f"{statement};\n" for statement in _ADDITIONS)


def digest_of(texts: Iterable[str]) -> str:
    """Equal for uploads of the same texts, whatever their files are called or saved as."""
    digest = hashlib.sha256()
    for text in texts:
        digest.update(text.encode(errors="replace") + b"\0")
    return digest.hexdigest()


def upgrade(db: sqlite3.Connection) -> None:
    """From format version 1, inside the caller's transaction."""
    for statement in ("DROP INDEX waiting", *_ADDITIONS):
        db.execute(statement)
    db.execute("INSERT INTO queue SELECT key, upload, 0 FROM documents WHERE result IS NULL")
    query = "SELECT key, result, corrections FROM documents WHERE corrections IS NOT NULL"
    for key, result, old in db.execute(query).fetchall():
        for correction in _corrections(json.loads(result), json.loads(old)):
            step = db.execute("INSERT INTO steps DEFAULT VALUES").lastrowid
            db.execute(
                "INSERT INTO log VALUES (?, ?, ?)", (step, key, correction.model_dump_json())
            )
    for (key,) in db.execute("SELECT key FROM uploads").fetchall():
        query = "SELECT coalesce(result, record) FROM documents WHERE upload = ? ORDER BY key"
        digest = digest_of(json.loads(line)["text"] for (line,) in db.execute(query, (key,)))
        db.execute("UPDATE uploads SET digest = ? WHERE key = ?", (digest, key))
    db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")


def _corrections(result: dict[str, Any], old: dict[str, Any]) -> Iterator[Correction]:
    for index, label in old.get("sentences", []):
        yield SentenceClass(start=result["sentences"][index]["start"], label=label)
    for subject, object, label in old.get("attitudes", []):
        yield AttitudeSign(subject=subject, object=object, label=label)
