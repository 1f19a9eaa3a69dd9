"""A user's documents with their entities and attitudes."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ottenok.corpora import catalogue, ruattitudes, ruopinionne, rusentrel
from ottenok.document import SIGNS, Attitude, Document, Evidence, Sentence
from ottenok.errors import OttenokError
from ottenok.record import Record
from ottenok.text.sentences import split_sentences
from ottenok.train.own.files import read_jsonl
from ottenok.train.own.labels import class_of
from ottenok.train.own.standoff import read_standoff

LEAST_OF_A_SIGN = 5
_SHAPE = '{"subject": "Канада", "object": "Чили", "label": "negative"}'
_FORMATS = (
    "attitudes are read from JSONL, a folder of BRAT's or RuSentRel's files, or RuAttitudes' format"
)


def read_attitudes(
    paths: Iterable[Path], split: str = "train", encoding: str | None = None
) -> list[Document]:
    """From JSONL, BRAT, and the formats of RuSentRel and RuAttitudes.

    Of a public corpus, only the makers' training part is read, or else only their test part.
    """
    return [d for path in paths for d in _read(catalogue.locate(path), split, encoding)]


def check_attitudes(documents: Sequence[Document]) -> None:
    """Raise unless there is enough to learn from."""
    counts = Counter(attitude.label for d in documents for attitude in _within_a_sentence(d))
    for sign in SIGNS:
        if counts[sign] < LEAST_OF_A_SIGN:
            raise OttenokError(
                f"too few {sign} attitudes whose two entities share a sentence: {counts[sign]}, "
                f"and training needs {LEAST_OF_A_SIGN}"
            )


def _within_a_sentence(document: Document) -> Iterator[Attitude]:
    starts = [sentence.start for sentence in document.sentences]
    places = {e.name: {bisect_right(starts, a) for a, _ in e.mentions} for e in document.entities}
    return (a for a in document.attitudes if places[a.subject] & places[a.object])


def _read(path: Path, split: str, encoding: str | None) -> Iterable[Document]:
    parts = ("train", "dev") if split == "train" else (split,)
    if path.is_dir():
        if (path / "etalon").is_dir() and (path / "synonyms.txt").is_file():
            return [document for part in parts for document in rusentrel.read(path, part)]
        if (path / "validation_labeled.jsonl").is_file():
            return [document for part in parts for document in ruopinionne.read(path, part)]
        if any(path.rglob("*.ann")):
            return read_standoff(path)
        if any(path.glob("ruattitudes*.zip")) or (path / "collection.txt").is_file():
            return ruattitudes.read(path)
    elif path.suffix.lower() in (".txt", ".zip"):
        return ruattitudes.read(path)
    return read_jsonl(path, encoding, _document, _FORMATS)


def _document(item: Any, identifier: str) -> Document:
    """A result record, or an input record with "entities" and "attitudes"."""
    record = Record.parse(item)
    entities = () if record.meta.get("entities") == [] else record.entities
    if entities is None or not isinstance(record.meta.get("attitudes"), list):
        raise OttenokError(f'a record needs "entities", and "attitudes": a list like [{_SHAPE}]')
    if "version" in item:
        sentences = Document.from_dict(item | {"attitudes": []}).sentences
    else:
        sentences = tuple(Sentence(*span) for span in split_sentences(record.text))
    identifier = identifier if record.id is None else str(record.id)
    document = Document(record.text, identifier, sentences=sentences, entities=entities)
    names = {entity.name for entity in entities}
    attitudes = (_attitude(attitude, names) for attitude in item["attitudes"])
    return replace(document, attitudes=tuple(filter(None, attitudes)))


def _attitude(item: Mapping[str, Any], names: set[str]) -> Attitude | None:
    try:
        pair, label = (item["subject"], item["object"]), class_of(str(item["label"]))
        evidence = tuple(Evidence(int(part["sentence"])) for part in item.get("evidence") or ())
        strangers = [name for name in pair if name not in names]
    except (KeyError, TypeError, ValueError) as error:
        raise OttenokError(f"an attitude must be an object like {_SHAPE}") from error
    if strangers:
        raise OttenokError(f'an attitude names {strangers[0]!r}, which is not among "entities"')
    if label == "neutral":
        return None
    if label not in SIGNS:
        raise OttenokError(f"unknown label {item['label']!r}; write positive or negative")
    return Attitude(*pair, label, 1.0, evidence)
