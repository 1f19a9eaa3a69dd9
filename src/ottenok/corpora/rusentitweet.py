"""RuSentiTweet: tweets with their class. Greetings and unclear tweets are left out."""

import csv
from pathlib import Path

from ottenok.corpora.files import reading
from ottenok.corpora.labels import one_sentence
from ottenok.corpora.splits import check_split, hashed_split, without_addresses
from ottenok.document import SENTIMENTS, Document

FILE = "rusentitweet_train.csv"


def read(folder: Path, split: str) -> list[Document]:
    check_split(split)
    with reading(folder / FILE), (folder / FILE).open(encoding="utf-8", newline="") as file:
        return [
            one_sentence(row["text"], label, id=row["id"])
            for row in csv.DictReader(file)
            for label in SENTIMENTS
            if label == row["label"]
            and split == hashed_split(without_addresses(row["text"]), dev=0.08, test=0.15)
        ]
