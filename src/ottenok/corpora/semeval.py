"""SemEval's restaurant reviews, Russian (2016) and English (2014), as four-class sentences."""

from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from ottenok.corpora.files import reading
from ottenok.corpora.labels import combine, one_sentence
from ottenok.corpora.splits import check_split, hashed_split
from ottenok.document import SIGNS, Document, Opinion

RUSSIAN = ("train.xml", "dev.xml")
ENGLISH = ("Restaurants_Train_v2.xml", "Restaurants_Test_Gold.xml")


def read(folder: Path, split: str) -> list[Document]:
    """The file names tell the year. A tenth of the training file is dev."""
    check_split(split)
    is_english = any((folder / name).exists() for name in ENGLISH)
    train, test = ENGLISH if is_english else RUSSIAN
    documents = []
    with reading(path := folder / (test if split == "test" else train)):
        for item in ElementTree.parse(path).iter("sentence"):
            text = item.findtext("text", "").strip()
            # Sentences out of scope were left unlabelled, which is not the same as neutral.
            if not text or item.get("OutOfScope", "").lower() == "true":
                continue
            if split in ("test", hashed_split(text, dev=0.1)):
                polarities = (element.get("polarity", "") for element in item.iter())
                label = combine(name.replace("conflict", "mixed") for name in polarities)
                language = "other" if is_english else "ru"
                fields: dict[str, Any] = {"language": language, "opinions": _targets(item)}
                documents.append(one_sentence(text, label, id=item.get("id"), **fields))
    return documents


def _targets(item: ElementTree.Element) -> tuple[Opinion, ...]:
    """The named targets with their signs. The corpus marks no expressions, so those are empty."""
    written = item.findtext("text", "")
    indent = len(written) - len(written.lstrip())
    found = (
        Opinion(
            0,
            sign,
            1.0,
            None,
            (int(mark.attrib["from"]) - indent, int(mark.attrib["to"]) - indent),
            (0, 0),
        )
        for mark in item.iter("Opinion")
        for sign in SIGNS
        if mark.get("polarity") in (sign, "conflict") and mark.get("target", "NULL") != "NULL"
    )
    return tuple(dict.fromkeys(found))
