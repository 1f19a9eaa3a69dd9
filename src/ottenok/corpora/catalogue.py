"""The public corpora: who made them, where they come from, and where they are on this computer."""

import os
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from platformdirs import user_cache_path

from ottenok.document import Document
from ottenok.errors import OttenokError


@dataclass(frozen=True, slots=True)
class Origin:
    """Files of a GitHub repository at one commit. `files` are names or patterns inside `folder`."""

    repository: str
    commit: str
    files: tuple[str, ...]
    digest: str
    folder: str = ""


@dataclass(frozen=True, slots=True)
class Corpus:
    name: str
    about: str
    makers: str
    licence: str
    origin: Origin | None = None
    reader: str | None = None
    """The module here whose `read(folder, split)` gives Documents."""
    task: str | None = None
    """The `ottenok evaluate` commands that its labels suit."""
    marks: tuple[str, ...] = ()
    """Patterns, any of which tells its folder from those of the corpora after it."""


_UNSTATED = "none stated"
_LEXICON_MAKERS = "Loukachevitch, Rusnachenko"

# fmt: off
_CORPORA = (
    Corpus(
        "rusentrel", "RuSentRel 1.1: 71 articles with attitudes", _LEXICON_MAKERS, "MIT",
        Origin("nicolay-r/RuSentRel", "045f099404e54022ccf90a447378590d4d6d46e0",
               ("synonyms.txt", "train/art*", "test/art*", "etalon/art*"),
               "58ae97f5e307ceaa2d0e92bd692db9ce4e47f2f1c346f01963ec3bb521ccf43e"),
        "rusentrel", "attitudes", ("etalon/art*.opin.txt", "train/art*.opin.txt"),
    ),
    Corpus(
        "rusentrel-submissions", "Five archived runs of its leaderboard", "Rusnachenko", "MIT",
        Origin("nicolay-r/RuSentRel-Leaderboard", "b2d61834d6e42ebab017479d14b96d90b9befc46",
               ("att-cnn-fixed-20e-f1-41.zip", "cv3_att-pcnn_e40_i0.zip", "cv3_att-pcnn_e40_i1.zip",
                "cv3_att-pcnn_e40_i2.zip", "self-rusentrel-11.zip"),
               "2e92c08c023853cc5473d168105f9010e557031f66bfdeadeab71e6af5894700", "test/data"),
    ),
    Corpus(
        "rusentiframes", "RuSentiFrames 2.0: a lexicon of 311 frames", _LEXICON_MAKERS, "MIT",
        Origin("nicolay-r/RuSentiFrames", "81b50c609adeb63ea36c8d95f92ecf7c6e218f89",
               ("collection.json",),
               "d9ea352534f650d7370c3cee23dbbafe4605a591288aed50b8d96aedde2e14d3"),
    ),
    Corpus(
        "ruattitudes", "RuAttitudes 1.2: news labelled by rules", "Rusnachenko", "MIT",
        Origin("nicolay-r/RuAttitudes", "d38c03f68733fd42869df121273f33de9eb62e69",
               ("ruattitudes_v1_2.zip",),
               "f49c3385d9257d8dcc70b9bf51efa9c67eee8c9d73ce4a94e46f223bebea1cae"),
    ),
    Corpus(
        "ruopinionne-2024", "News sentences with holder, target and sign",
        "RuOpinionNE-2024 organisers", "MIT",
        Origin("dialogue-evaluation/RuOpinionNE-2024", "f471b936e835d2de510587edc7f61c17d159f0f6",
               ("train.jsonl", "validation_labeled.jsonl"),
               "aad82cce53c7474aa15ff5c877aad6b1e746f1095dd6cd1cbec286344f0144da"),
        "ruopinionne", "opinions", ("validation_labeled.jsonl",),
    ),
    Corpus(
        "rusentne-2023", "News sentences with the sentiment towards entities",
        "Golubev, Rusnachenko, Loukachevitch", "MIT",
        Origin("dialogue-evaluation/RuSentNE-evaluation",
               "4d08c885564b57117d35600cd8c6cea3626bbe98",
               ("train_data.csv", "validation_data_labeled.csv"),
               "81c60dea6bf1a4321d635db58e7b8fdfb4c7d6a2f99ddedf1f6b0d8f7b0d4416"),
        "rusentne", "tone", ("validation_data_labeled.csv", "train_data.csv"),
    ),
    Corpus(
        "open-sentiment-corpus", "OpenSentimentCorpus: four-class sentences",
        "Poletaev, Paramonov, Boychuk", "CC BY-SA 3.0",
        Origin("yarfruct/open-sentiment-corpus", "316733d895f4565be28cae755513b1c6e735a7b3",
               ("opensentimentcorpus-all-marks.csv", "opensentimentcorpus-final-by-majority.csv"),
               "28746312f9039e73183f9a03c58eab4f86e649f346bd0557e340178152b69234"),
        "opensentiment", "sentences", ("opensentimentcorpus-*.csv",),
    ),
    Corpus(
        "semeval-2016-ru", "Russian restaurant reviews, a re-split copy", "Pontiki et al.",
        _UNSTATED,
        Origin("biba10/Generative-Cross-lingual-ABSA", "afe2d41f1f48308826a9c047d9ef161577e3fd28",
               ("train.xml", "dev.xml"),
               "b3e70f277001d561fc2f3ef84daa485db4133418bdcb56ce6ed2f2c231811f84", "data/ru"),
        "semeval", "sentences, opinions", ("dev.xml",),
    ),
    Corpus(
        "semeval-2014-en", "English restaurant reviews", "Pontiki et al.", _UNSTATED, None,
        "semeval", "sentences", ("Restaurants_*.xml",),
    ),
    Corpus(
        "romip-2012", "Four-class quotations from the news", "ROMIP-2012", _UNSTATED,
        Origin("antongolubev5/Russian-Sentiment-Analysis-Evaluation-Datasets",
               "c4afdeb86017da819fe45be902d859ebd06067ba", ("train.xml",),
               "288e5401afccbb12de3d226d5cfb021e95b5946abbed9206020ac95b71d4ab3d", "ROMIP2012"),
        "romip", "sentences", ("train.xml",),
    ),
    Corpus(
        "nerel", "NEREL 1.1: 840 news documents with entities", "Loukachevitch et al.", _UNSTATED,
        Origin("nerel-ds/NEREL", "8f07d3e410f322d5dbf6b68b13fbf4a4aa077fe9",
               ("train/*.txt", "train/*.ann", "dev/*.txt", "dev/*.ann"),
               "bae08277023fc7ada1c8b3757b6e03677ecbf5bab4938cfae87153666757f59f", "NEREL-v1.1"),
        "nerel", "entities", ("dev/*.ann", "nerel*.tar.gz"),
    ),
    Corpus(
        "factrueval-2016", "254 documents with entities and coreference",
        "Dialogue Evaluation, OpenCorpora", "MIT",
        Origin("dialogue-evaluation/factRuEval-2016", "dfe96237fce79fde13b2021d1938587e4ea3042e",
               ("devset/book_*", "testset/book_*"),
               "610512e666f7b44e87ea6aeb38894b1a4dce80911dd5c9d0255bc38ac724a7c3"),
        "factrueval", "entities", ("devset/book_*", "factrueval*.tar.gz"),
    ),
    Corpus(
        "rusentitweet", "RuSentiTweet: tweets with their class", "Smetanin", _UNSTATED, None,
        "rusentitweet", "sentences", ("rusentitweet_train.csv",),
    ),
    Corpus(
        "sentirueval-2015-tweets", "Tweets with the tone towards banks and operators",
        "Loukachevitch, Rubtsova et al.", _UNSTATED, None,
        "sentirueval", "tone", ("banks-train.xml*",),
    ),
    Corpus(
        "bank-reviews", "Reviews of banks with their stars", "Their writers", _UNSTATED, None,
        "bank_reviews", "sentences", ("reviews.csv.gz",),
    ),
    Corpus("rusentilex", "RuSentiLex 2017: sentiment words", "Loukachevitch, Levchik", _UNSTATED),
)
# fmt: on
CORPORA = {corpus.name: corpus for corpus in _CORPORA}


def cache_folder() -> Path:
    """Where corpora are kept, each in a folder of its name."""
    return Path(os.environ.get("OTTENOK_DATA") or user_cache_path("ottenok", False) / "corpora")


def find(name: str) -> Corpus:
    if name not in CORPORA:
        raise OttenokError(f"there is no corpus {name!r}; choose from {', '.join(CORPORA)}")
    return CORPORA[name]


def locate(corpus: str | Path) -> Path:
    """The path itself if it exists, else the folder of the fetched corpus of that name."""
    if Path(corpus).exists():
        return Path(corpus)
    name = str(corpus)
    if name not in CORPORA:
        raise OttenokError(f"{name} is neither a path nor one of the corpora: {', '.join(CORPORA)}")
    if (folder := cache_folder() / name).is_dir():
        return folder
    if CORPORA[name].origin:
        raise OttenokError(f"{name} is not here yet; run `ottenok data fetch {name}`")
    raise OttenokError(f"get {name} from its makers, and give its path or put it in {folder}")


def identify(folder: Path, task: str | None = None) -> Corpus:
    """The corpus whose files lie in the folder, which must suit the task if one is given."""
    suitable = [c.name for c in CORPORA.values() if c.task and task in (None, *c.task.split(", "))]
    for corpus in CORPORA.values():
        if any(any(folder.glob(mark)) for mark in corpus.marks):
            if corpus.name not in suitable:
                raise OttenokError(
                    f"{folder} holds {corpus.name}, which has labels for {corpus.task}; "
                    f"for {task} use {' or '.join(suitable)}"
                )
            return corpus
    raise OttenokError(f"{folder} is not a folder with the files of {' or '.join(suitable)}")


def read(corpus: str | Path, split: str, task: str | None = None) -> list[Document]:
    """A split of a labelled corpus, given by name or by path."""
    folder = locate(corpus)
    found = identify(folder, task)
    documents = import_module(f"ottenok.corpora.{found.reader}").read(folder, split)
    if not documents:
        raise OttenokError(f"{found.name} has nothing in its {split} split")
    return documents
