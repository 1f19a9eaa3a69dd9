"""RuSentNE-2023: news sentences with the sentiment towards entities in them."""

import csv
from collections import defaultdict
from pathlib import Path

from ottenok.corpora.files import reading
from ottenok.corpora.labels import one_sentence, unique_name
from ottenok.corpora.splits import check_split, hashed_split
from ottenok.document import Document, Entity, EntityType, Sentiment

TRAIN, TEST = "train_data.csv", "validation_data_labeled.csv"

_LABELS: dict[str, Sentiment] = {"1": "positive", "-1": "negative", "0": "neutral"}
_TYPES: dict[str, EntityType] = {"ORGANIZATION": "ORG", "COUNTRY": "GEO"}


def read(folder: Path, split: str) -> list[Document]:
    """A Document per sentence and an Entity per row; `meta["tags"]` has the original tags.

    The sentences themselves have no class.
    """
    check_split(split)
    rows = defaultdict(list)
    path = folder / (TEST if split == "test" else TRAIN)
    with reading(path), path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            rows[row["sentence"]].append(row)
        return [
            _document(text, rows[text])
            for text in rows
            if split in ("test", hashed_split(text, dev=0.08))
        ]


def _document(text: str, rows: list[dict[str, str]]) -> Document:
    entities = []
    tags: dict[str, str] = {}
    for row in rows:
        name = unique_name(row["entity"], tags)
        tags[name] = row["entity_tag"]
        span = int(row["entity_pos_start_rel"]), int(row["entity_pos_end_rel"])
        entities.append(Entity(name, _TYPES.get(tags[name], "PER"), (span,), _LABELS[row["label"]]))
    return one_sentence(text, entities=tuple(entities), meta={"tags": tags})
