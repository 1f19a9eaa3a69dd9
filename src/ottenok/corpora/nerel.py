"""NEREL 1.1: news with nested entities, read as flat names of people, organisations and places."""

from collections.abc import Iterator
from pathlib import Path

from networkx.utils import UnionFind

from ottenok.corpora import brat
from ottenok.corpora.files import read_part, reading
from ottenok.corpora.mentions import CorpusName, named_document
from ottenok.corpora.splits import check_split, hashed_split
from ottenok.document import Document, EntityType

_TYPES: dict[str, EntityType] = {
    "PERSON": "PER",
    "ORGANIZATION": "ORG",
    "COUNTRY": "LOC",
    "CITY": "LOC",
    "STATE_OR_PROVINCE": "LOC",
    "DISTRICT": "LOC",
    "LOCATION": "LOC",
}
_SAME_ENTITY = ("ALTERNATIVE_NAME", "ABBREVIATION")


def read(folder: Path, split: str) -> list[Document]:
    """The makers' dev is test; a twentieth of their train is dev."""
    check_split(split)
    files = read_part(folder, "dev" if split == "test" else "train")
    documents = []
    with reading(folder):
        for stem in (name.removesuffix(".ann") for name in files if name.endswith(".ann")):
            text = files[f"{stem}.txt"]
            if split in ("test", hashed_split(text, dev=0.05)):
                mentions = _mentions(text, brat.parse(files[f"{stem}.ann"]))
                documents.append(named_document(stem, text, mentions))
    return documents


def _mentions(text: str, annotation: brat.Annotation) -> Iterator[CorpusName]:
    # A mention in several fragments has no span of its own; the names inside it still count.
    names = {
        key: (*mention.fragments[0], _TYPES[mention.type])
        for key, mention in annotation.mentions.items()
        if mention.type in _TYPES and len(mention.fragments) == 1
    }
    links = {key: link for key, link in annotation.links.items() if "NULL" not in link.target}
    groups = UnionFind()
    for key, (start, end, kind) in names.items():
        groups.union(key, f"{kind} {text[start:end]}", links[key].target if key in links else key)
    for relation, first, second in annotation.relations:
        if relation in _SAME_ENTITY and first in names and second in names:
            groups.union(first, second)
    for key, (start, end, kind) in names.items():
        yield CorpusName(start, end, kind, groups[key], links[key].label if key in links else "")
