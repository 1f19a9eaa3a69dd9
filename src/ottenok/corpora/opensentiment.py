"""OpenSentimentCorpus: four-class sentences, with every annotator's mark."""

import csv
from collections import Counter, defaultdict
from pathlib import Path

from ottenok.corpora.files import reading
from ottenok.corpora.labels import one_sentence
from ottenok.corpora.splits import check_split, hashed_split, sentence_key
from ottenok.document import SENTIMENTS, Document, Sentiment

MAJORITY = "opensentimentcorpus-final-by-majority.csv"
ALL_MARKS = "opensentimentcorpus-all-marks.csv"


def read(folder: Path, split: str) -> list[Document]:
    """Scores are the shares of the marks. Sentences with no majority label are all in train."""
    check_split(split)
    texts: dict[str, str] = {}
    marks: defaultdict[str, Counter[Sentiment]] = defaultdict(Counter)
    majority: dict[str, Sentiment] = {}
    for key, text, labels in _rows(folder / ALL_MARKS):
        texts.setdefault(key, text)
        marks[key].update(labels)
    for key, text, labels in _rows(folder / MAJORITY):
        texts.setdefault(key, text)
        majority.setdefault(key, labels[0])
    documents = []
    for key, text in texts.items():
        agreed = key in majority
        if split == (hashed_split(text, dev=0.08, test=0.15) if agreed else "train"):
            votes = marks[key] or Counter([majority[key]])
            shares = {label: votes[label] / votes.total() for label in SENTIMENTS}
            label = majority.get(key) or votes.most_common(1)[0][0]
            documents.append(one_sentence(text, label, shares, meta={"majority": agreed}))
    return documents


def _rows(path: Path) -> list[tuple[str, str, list[Sentiment]]]:
    """Rows that have a class: not the header, nor sentences that everyone found doubtful."""
    with reading(path), path.open(encoding="utf-8", newline="") as file:
        return [
            (sentence_key(row[0]), row[0].strip(), labels)
            for row in csv.reader(file)
            if (labels := [label for cell in row[1:] for label in SENTIMENTS if label == cell])
        ]
