"""The labelled corpus, written as result records or in RuAttitudes' format."""

from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from ottenok.corpora import ruattitudes
from ottenok.document import Document
from ottenok.errors import OttenokError
from ottenok.formats import write_results
from ottenok.storage.atomic import atomic
from ottenok.storage.paths import StrPath
from ottenok.text.frames import Lexicon

CorpusFormat = Literal["jsonl", "ruattitudes"]
_SUFFIXES: dict[str, CorpusFormat] = {".jsonl": "jsonl", "": "jsonl", ".txt": "ruattitudes"}


def corpus_format(path: StrPath) -> CorpusFormat:
    if format := _SUFFIXES.get(Path(path).suffix.lower()):
        return format
    raise OttenokError(f"{path}: end the name in .jsonl, or in .txt for RuAttitudes' format")


def write_corpus(
    documents: Iterable[Document],
    path: StrPath,
    lexicon: Lexicon,
    format: CorpusFormat | None = None,
) -> None:
    format = format or corpus_format(path)
    with atomic(path) as temporary:
        if format == "jsonl":
            with temporary.open("wb") as file:
                write_results(documents, file)
        else:
            with temporary.open("w", encoding="utf-8", newline="\n") as text:
                ruattitudes.write(documents, text, lexicon)
