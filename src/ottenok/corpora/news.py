"""Unlabelled news, posts and reviews, for training and benchmarks."""

import gzip
import hashlib
import json
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal

from ottenok.corpora.files import reading
from ottenok.record import Record

Part = Literal["train", "dev", "test"]

_HELD_OUT_CHANNELS: dict[str, Part] = {
    "РИА Новости": "dev",
    "Москва Live": "dev",
    "Ньюсач/Двач": "test",
    "ТОПОР - Горячие новости": "test",
}
_HELD_OUT_SITES: dict[int, Part] = {0: "dev", 1: "test"}
_SITE_GROUPS = 12


def read(folder: Path) -> Iterator[Record]:
    """Each distinct text of the folder once. Its id depends on its text alone."""
    seen = set()
    for row in _rows(folder):
        record = Record.parse(row)
        if (identifier := text_id(record.text)) not in seen:
            seen.add(identifier)
            yield Record(record.text, identifier, record.meta)


def text_id(text: str) -> str:
    return hashlib.sha1(text.encode()).hexdigest()[:10]


def split_of(identifier: str) -> Literal["train", "test"]:
    """A tenth of the articles, from every site, are kept for benchmarks."""
    return "test" if int(identifier, 16) % 10 == 0 else "train"


def publisher_split(record: Record) -> Part:
    """Whole sites and channels are kept out of training, to score attitudes on."""
    if channel := record.meta.get("channel"):
        return _HELD_OUT_CHANNELS.get(channel, "train")
    site = record.meta.get("site", "RT")
    group = int(text_id(site), 16) % _SITE_GROUPS
    return "train" if site.startswith("RT") else _HELD_OUT_SITES.get(group, "train")


def _rows(folder: Path) -> Iterator[dict[str, Any]]:
    with reading(folder):
        files = sorted(folder.iterdir())
    for path in (path for path in files if path.name.endswith(".jsonl.gz")):
        source = {"source": path.name.partition(".")[0].partition("-")[0]}
        with gzip.open(path) as lines:
            yield from (row | source for row in map(json.loads, lines))
    for path in (path for path in files if path.match("russia_today*.zip")):
        with zipfile.ZipFile(path) as archive, archive.open(path.stem) as member:
            for row in map(json.loads, member):
                yield {"title": row["title"], "text": row["content"], "source": "rt"}
