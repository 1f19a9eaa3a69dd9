"""Unlabelled news with titles, for training and benchmarks."""

import gzip
import hashlib
import json
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from ottenok.record import Record


def read(folder: Path) -> Iterator[Record]:
    """Each distinct article once. Its id depends on its text alone."""
    seen = set()
    for article in _articles(folder):
        record = Record.parse(article)
        identifier = hashlib.sha1(record.text.encode()).hexdigest()[:10]
        if identifier not in seen:
            seen.add(identifier)
            yield Record(record.text, identifier, record.meta)


def split_of(identifier: str) -> Literal["train", "test"]:
    return "test" if int(identifier, 16) % 10 == 0 else "train"


def _articles(folder: Path) -> Iterator[dict[str, str]]:
    for path in sorted(folder.glob("telegram*.jsonl.gz")):
        with gzip.open(path) as lines:
            for row in map(json.loads, lines):
                yield {"title": row["title"], "text": row["text"], "source": "telegram"}
    for path in sorted(folder.glob("russia_today*.zip")):
        with zipfile.ZipFile(path) as archive, archive.open(path.stem) as member:
            for row in map(json.loads, member):
                yield {"title": row["title"], "text": row["content"], "source": "rt"}
