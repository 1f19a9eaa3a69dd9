"""Reviews of banks, with their writers' stars."""

import csv
import gzip
from pathlib import Path

from ottenok.corpora.files import reading
from ottenok.corpora.splits import check_split, hashed_split
from ottenok.document import Document, Sentiment

FILE = "reviews.csv.gz"

_CLASSES: tuple[Sentiment, ...] = ("negative", "negative", "mixed", "positive", "positive")


def read(folder: Path, split: str) -> list[Document]:
    """Three stars are read as mixed. `meta["stars"]` has the number."""
    check_split(split)
    with (
        reading(folder / FILE),
        gzip.open(folder / FILE, "rt", encoding="utf-8", newline="") as file,
    ):
        return [
            Document(row["text"], meta={"stars": stars}, sentiment=_CLASSES[stars - 1])
            for row in csv.DictReader(file)
            for stars in [int(row["stars"])]
            if split == hashed_split(row["text"], dev=0.08, test=0.15)
        ]
