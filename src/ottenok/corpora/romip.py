"""ROMIP-2012: quotations from the news, some of several sentences."""

from pathlib import Path
from xml.etree import ElementTree

from ottenok.corpora.files import reading
from ottenok.corpora.labels import one_sentence
from ottenok.corpora.splits import check_split
from ottenok.document import Document, Sentiment

_LABELS: dict[str, Sentiment] = {"+": "positive", "-": "negative", "0": "neutral", "+-": "mixed"}


def read(folder: Path, split: str) -> list[Document]:
    """Every quotation is in train."""
    check_split(split)
    if split != "train":
        return []
    with reading(path := folder / "train.xml"):
        return [
            one_sentence(text, _LABELS[item.findtext("evaluation", "").strip()], id=item.get("id"))
            for item in ElementTree.parse(path).iter("sentence")
            if (text := item.findtext("speech", "").strip())
        ]
