"""SentiRuEval-2015: tweets with the tone towards each bank or operator."""

import gzip
import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from ottenok.corpora.files import reading
from ottenok.corpora.labels import one_sentence
from ottenok.corpora.splits import check_split, hashed_split, sentence_key, without_addresses
from ottenok.document import Document, Entity, Sentiment

BRANDS = {
    "sberbank": ("Сбербанк", "Сбер", "sberbank"),
    "vtb": ("ВТБ", "ВТБ24", "vtb"),
    "gazprom": ("Газпромбанк", "gazprombank"),
    "alfabank": ("Альфа-Банк", "alfabank"),
    "bankmoskvy": ("Банк Москвы",),
    "raiffeisen": ("Райффайзенбанк", "Райффайзен", "raiffeisen"),
    "uralsib": ("Уралсиб", "uralsib"),
    "rshb": ("Россельхозбанк", "РСХБ"),
    "beeline": ("Билайн", "Вымпелком", "beeline"),
    "mts": ("МТС", "mts"),
    "megafon": ("Мегафон", "megafon"),
    "tele2": ("Теле2", "tele2"),
    "rostelecom": ("Ростелеком", "rostelecom"),
    "komstar": ("Комстар",),
    "skylink": ("Скайлинк", "skylink"),
}
"""Each column's names, for a watchlist."""

_TONES: dict[str, Sentiment] = {"1": "positive", "-1": "negative", "0": "neutral"}
_SEARCHES = {
    column: re.compile(
        "(?:" + "|".join(re.sub("[- ]", "[а-я]{0,2}[- ]?", name) for name in names) + ")[а-я]{0,3}",
        re.IGNORECASE,
    )
    for column, names in BRANDS.items()
}


def read(folder: Path, split: str) -> list[Document]:
    """An entity for each labelled brand, with the mentions that a plain search finds.

    The makers' later tweets are halved into dev and test. A repeated tweet is kept once, and not
    in train if it comes again later.
    """
    check_split(split)
    later = _distinct(folder, "test_etalon")
    if split == "train":
        return [d for key, d in _distinct(folder, "train").items() if key not in later]
    return [d for key, d in later.items() if split == hashed_split(key, dev=0.5, test=0.5)]


def tweets(folder: Path, part: str) -> Iterator[Document]:
    for domain in ("banks", "telecoms"):
        plain, packed = (folder / f"{domain}-{part}.xml{suffix}" for suffix in ("", ".gz"))
        with reading(plain):
            content = (
                gzip.decompress(packed.read_bytes()) if packed.exists() else plain.read_bytes()
            )
            tables = list(ElementTree.fromstring(content).iter("table"))
        for table in tables:
            cells = {cell.get("name", ""): cell.text or "" for cell in table}
            entities = tuple(
                Entity(
                    names[0],
                    "ORG",
                    tuple(m.span() for m in _SEARCHES[column].finditer(cells["text"])),
                    tone,
                )
                for column, names in BRANDS.items()
                if (tone := _TONES.get(cells.get(column, "")))
            )
            yield one_sentence(cells["text"], entities=entities, meta={"domain": domain})


def _distinct(folder: Path, part: str) -> dict[str, Document]:
    return {sentence_key(without_addresses(d.text)): d for d in tweets(folder, part) if d.entities}
