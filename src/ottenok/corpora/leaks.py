"""The corpora share sentences across their splits; a trainer drops the held-out ones."""

from pathlib import Path

from ottenok.corpora import (
    nerel,
    opensentiment,
    ruopinionne,
    rusentitweet,
    rusentne,
    rusentrel,
    semeval,
    sentirueval,
)
from ottenok.corpora.splits import sentence_key, without_addresses
from ottenok.text.sentences import split_sentences

__all__ = ["held_out_keys", "sentence_key"]

_READERS = {
    "nerel": nerel.read,
    "open-sentiment-corpus": opensentiment.read,
    "ruopinionne-2024": ruopinionne.read,
    "rusentitweet": rusentitweet.read,
    "sentirueval-2015-tweets": sentirueval.read,
    "rusentne-2023": rusentne.read,
    "rusentrel": rusentrel.read,
    "semeval-2014-en": semeval.read,
    "semeval-2016-ru": semeval.read,
}


def held_out_keys(data: Path) -> set[str]:
    """The keys of every dev and test sentence of the corpora that have a folder in `data`."""
    sentences = [
        without_addresses(document.sentence_text(index))
        for name, read in _READERS.items()
        if (data / name).is_dir()
        for split in ("dev", "test")
        for document in read(data / name, split)
        for index in range(len(document.sentences))
    ]
    # Another source may hold the same text cut where our splitter cuts it.
    pieces = [text[start:end] for text in sentences for start, end in split_sentences(text)]
    return {sentence_key(text) for text in sentences + pieces} - {""}
