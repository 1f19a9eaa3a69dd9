"""Real texts that no model was trained or tuned on, to time runs with."""

import json
import random
from collections.abc import Iterable
from pathlib import Path

from ottenok.corpora import news

_SHORT = 600


def long_articles(data: Path) -> list[dict]:
    return [
        {"text": record.text}
        for record in news.read(data / "news")
        if record.meta["source"] == "rt" and news.split_of(str(record.id)) == "test"
    ]


def short_texts(data: Path) -> list[dict]:
    """Posts and reviews, shuffled."""
    texts = [
        {"text": record.text}
        for name in ("posts-2024", "review-texts")
        for record in news.read(data / name)
        if len(record.text) < _SHORT and news.publisher_split(record) == "test"
    ]
    return random.Random(0).sample(texts, len(texts))


def write(path: Path, rows: Iterable[dict]) -> Path:
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path
