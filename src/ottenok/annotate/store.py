"""What a run has found so far, in SQLite: it outlives a kill, and is counted on disk."""

import json
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from ottenok.annotate.groups import Name
from ottenok.annotate.headlines import Headline
from ottenok.annotate.titles import Claim
from ottenok.document import Entity, Sign
from ottenok.errors import OttenokError
from ottenok.record import Record
from ottenok.storage.atomic import atomic
from ottenok.storage.database import Database
from ottenok.storage.values import json_line
from ottenok.text.names import name_key

FORMAT_VERSION = 1

_PAGE = 500
_SCHEMA = """
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT);
-- A file that the last run did not name has no position: it is kept, but does not count.
CREATE TABLE sources (
    id INTEGER PRIMARY KEY AUTOINCREMENT, path TEXT UNIQUE, stamp TEXT, position INT,
    articles INT DEFAULT 0, titled INT DEFAULT 0, recognised INT DEFAULT 0, finished INT DEFAULT 0);
CREATE TABLE articles (
    id INTEGER PRIMARY KEY, source INT REFERENCES sources ON DELETE CASCADE,
    story INT, name TEXT, title TEXT, entities TEXT);
CREATE TABLE bodies (
    article INTEGER PRIMARY KEY REFERENCES articles ON DELETE CASCADE, mentions TEXT, record BLOB);
CREATE TABLE pairs (
    article INT REFERENCES articles ON DELETE CASCADE, subject TEXT, object TEXT, sign TEXT);
CREATE TABLE names (text TEXT PRIMARY KEY, key TEXT, type TEXT, title TEXT, offered INT DEFAULT 0);
CREATE TABLE fingerprints (fingerprint INTEGER PRIMARY KEY, story INT);
CREATE INDEX articles_by_source ON articles (source);
CREATE INDEX pairs_by_article ON pairs (article);
CREATE INDEX pairs_by_names ON pairs (subject, object);
CREATE INDEX names_by_title ON names (title);
CREATE VIEW found AS
    SELECT a.*, position, sign, p.subject AS first, p.object AS second,
        s.title AS subject, o.title AS object
    FROM pairs p JOIN articles a ON a.id = p.article JOIN sources ON sources.id = a.source
        JOIN names s ON s.text = p.subject JOIN names o ON o.text = p.object
    WHERE position IS NOT NULL;
"""
# A store of release 0.1.0 lacks it. The reason is null for a pair that is confirmed.
_DOUBTS = """
CREATE TABLE IF NOT EXISTS doubts (
    article INT REFERENCES articles ON DELETE CASCADE, first TEXT, second TEXT, sign TEXT,
    reason TEXT, PRIMARY KEY (article, first, second, sign))
"""


class Progress(NamedTuple):
    source: int
    articles: int
    finished: bool


class Article(NamedTuple):
    number: int
    story: int
    id: str | int | None
    title: str
    entities: tuple[Entity, ...]
    """Those of the title."""
    doubts: Mapping[Claim, str | None]

    def confirms(self, claim: Claim) -> bool:
        return claim in self.doubts and self.doubts[claim] is None


class Counts(NamedTuple):
    articles: int
    titled: int
    recognised: int
    with_pairs: int
    stories: int


class Store(Database):
    def __init__(self, path: Path) -> None:
        super().__init__(path, _SCHEMA, FORMAT_VERSION, "delete the file to read the news again")
        self._run(_DOUBTS)

    def copy_to(self, path: Path) -> None:
        with self._explaining(), atomic(path) as draft, closing(sqlite3.connect(draft)) as copy:
            self._db.backup(copy)

    def get(self, name: str, default: Any = None) -> Any:
        value = self._one("SELECT value FROM settings WHERE name = ?", name)
        return default if value is None else json.loads(value)

    def put(self, name: str, value: Any) -> None:
        self._run("REPLACE INTO settings VALUES (?, ?)", name, json.dumps(value))

    def use_sources(self, files: Sequence[tuple[str, str]]) -> list[Progress]:
        """Count these files alone, given as paths and stamps. One that changed begins anew."""
        with self.transaction():
            self._run("UPDATE sources SET position = NULL")
            progress = []
            for position, (path, stamp) in enumerate(files):
                self._run("DELETE FROM sources WHERE path = ? AND stamp != ?", path, stamp)
                self._run("INSERT OR IGNORE INTO sources (path, stamp) VALUES (?, ?)", path, stamp)
                self._run("UPDATE sources SET position = ? WHERE path = ?", position, path)
                rows = self._run("SELECT id, articles, finished FROM sources WHERE path = ?", path)
                progress.append(Progress(*rows.fetchone()))
            return progress

    def sources(self) -> list[tuple[str, str]]:
        """The files that count, as `use_sources` takes them."""
        query = "SELECT path, stamp FROM sources WHERE position IS NOT NULL ORDER BY position"
        return self._run(query).fetchall()

    def drop_source(self, path: str) -> None:
        self._run("DELETE FROM sources WHERE path = ?", path)

    def has_source(self, path: str) -> bool:
        return bool(self._one("SELECT 1 FROM sources WHERE path = ?", path))

    def add(self, source: int, index: int, headline: Headline) -> None:
        """Record what a source's article number `index` gave."""
        counted = self._run(
            "UPDATE sources SET articles = articles + 1, titled = titled + ?,"
            " recognised = recognised + ? WHERE id = ? AND articles = ?",
            *(headline.title is not None, headline.recognised, source, index),
        )
        if not counted.rowcount:
            raise OttenokError(f"another run is writing {self.path}")
        if (record := headline.record) is None:
            return
        article = self._run(
            "INSERT INTO articles VALUES (NULL, ?, ?, ?, ?, ?)",
            *(source, self._story(headline.fingerprints), json.dumps(record.id)),
            *(headline.title, json.dumps(_items(headline.entities))),
        ).lastrowid
        given = None if record.entities is None else _items(record.entities)
        packed = zlib.compress(json_line([record.text, record.meta, given]), 1)
        self._run("INSERT INTO bodies VALUES (?, '{}', ?)", article, packed)
        self.keep_doubts(article or 0, headline.pairs)
        types = {entity.name: entity.type for entity in headline.entities}
        for subject, object, sign in headline.pairs:
            self._run("INSERT INTO pairs VALUES (?, ?, ?, ?)", article, subject, object, sign)
            for name in (subject, object):
                values = name, name_key(name), types[name], name
                self._run("INSERT OR IGNORE INTO names VALUES (?, ?, ?, ?, 0)", *values)

    def keep_doubts(self, article: int, doubts: Mapping[Claim, str | None]) -> None:
        for claim, reason in doubts.items():
            self._run("REPLACE INTO doubts VALUES (?, ?, ?, ?, ?)", article, *claim, reason)

    def lacks_doubts(self) -> bool:
        return bool(self._one("SELECT 1 FROM found WHERE id NOT IN (SELECT article FROM doubts)"))

    def _story(self, fingerprints: Sequence[int]) -> int:
        query = "SELECT story FROM fingerprints WHERE fingerprint = ?"
        known = (self._one(query, fingerprint) for fingerprint in fingerprints)
        story = next(filter(None, known), fingerprints[0])
        for fingerprint in fingerprints:
            self._run("INSERT OR IGNORE INTO fingerprints VALUES (?, ?)", fingerprint, story)
        return story

    def finish(self, source: int) -> None:
        self._run("UPDATE sources SET finished = 1 WHERE id = ?", source)

    def counts(self) -> Counts:
        totals = self._run(
            "SELECT total(articles), total(titled), total(recognised) FROM sources"
            " WHERE position IS NOT NULL"
        ).fetchone()
        kept = self._run(
            "SELECT count(DISTINCT id), count(DISTINCT story) FROM found WHERE subject != object"
        ).fetchone()
        return Counts(*map(int, totals + kept))

    def names(self) -> list[Name]:
        """The names in pairs, the commonest first."""
        rows = self._run(
            "SELECT text, key, type, count(*) FROM names JOIN"
            " (SELECT first AS used FROM found UNION ALL SELECT second FROM found) ON used = text"
            " GROUP BY text ORDER BY count(*) DESC, text"
        )
        return [Name(*row) for row in rows]

    def offered(self) -> set[str]:
        return {text for (text,) in self._run("SELECT text FROM names WHERE offered")}

    def offer(self, names: Iterable[str]) -> None:
        for name in names:
            self._run("UPDATE names SET offered = 1 WHERE text = ?", name)

    def rename(self, titles: Iterable[tuple[str, str]]) -> None:
        """Say which group each name belongs to."""
        for name, title in titles:
            self._run(
                "UPDATE names SET title = ? WHERE text = ? AND title != ?", title, name, title
            )

    def tally(self) -> Iterator[tuple[str, str, int, int, str, bool]]:
        """Each pair of groups, its stories by sign, its shortest title, and if any is confirmed."""
        with self._explaining():
            yield from self._run(
                "SELECT subject, object,"
                " count(DISTINCT CASE sign WHEN 'positive' THEN story END) AS positive,"
                " count(DISTINCT CASE sign WHEN 'negative' THEN story END) AS negative,"
                " substr(min(printf('%04d', length(title)) || title), 5),"
                " max(EXISTS (SELECT 1 FROM doubts d WHERE d.article = found.id AND reason IS NULL"
                " AND (d.first, d.second, d.sign) = (found.first, found.second, found.sign)))"
                " FROM found WHERE subject != object GROUP BY subject, object"
                " ORDER BY positive + negative DESC, subject, object"
            )

    def stories(self, subject: str, object: str, limit: int) -> list[tuple[Article, Sign, int]]:
        """The first article of each story of a pair, its sign, and how many articles it has."""
        rows = self._run(
            "SELECT min(id), story, name, title, entities, sign, count(DISTINCT id) FROM found"
            " WHERE subject = ? AND object = ? GROUP BY story, sign ORDER BY 1 LIMIT ?",
            *(subject, object, limit),
        )
        return [(self._article(*row), sign, copies) for *row, sign, copies in rows.fetchall()]

    def articles(self) -> Iterator[Article]:
        """In the input's order. They come a page at a time, so that nothing stays locked."""
        sources = self._run("SELECT id FROM sources WHERE position IS NOT NULL ORDER BY position")
        query = (
            "SELECT id, story, name, title, entities FROM articles"
            " WHERE source = ? AND id > ? ORDER BY id LIMIT ?"
        )
        for (source,) in sources.fetchall():
            last = 0
            while rows := self._run(query, source, last, _PAGE).fetchall():
                yield from (self._article(*row) for row in rows)
                last = rows[-1][0]

    def body(self, article: Article) -> tuple[Record, dict[str, Any]]:
        """The article's record, and the mentions found so far by the start of their sentence."""
        query = "SELECT record, mentions FROM bodies WHERE article = ?"
        packed, mentions = self._run(query, article.number).fetchone()
        text, meta, given = json.loads(zlib.decompress(packed))
        entities = None if given is None else _entities(given)
        return Record(text, article.id, meta, entities), json.loads(mentions)

    def keep_mentions(self, article: Article, mentions: dict[str, Any]) -> None:
        query = "UPDATE bodies SET mentions = ? WHERE article = ?"
        self._run(query, json.dumps(mentions), article.number)

    def _article(self, number: int, story: int, name: str, title: str, entities: str) -> Article:
        rows = self._run("SELECT first, second, sign, reason FROM doubts WHERE article = ?", number)
        doubts = {row[:3]: row[3] for row in rows}
        return Article(
            number, story, json.loads(name), title, _entities(json.loads(entities)), doubts
        )


def _items(entities: Iterable[Entity]) -> list[Any]:
    return [[entity.name, entity.type, entity.mentions] for entity in entities]


def _entities(items: Iterable[Any]) -> tuple[Entity, ...]:
    return tuple(Entity(name, kind, tuple(map(tuple, spans))) for name, kind, spans in items)
