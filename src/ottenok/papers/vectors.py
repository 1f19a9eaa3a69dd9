"""Pretrained word vectors, from a navec archive or a word2vec file."""

import gzip
import re
import tarfile
import zlib
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any

import numpy as np
from navec import Navec

from ottenok.errors import OttenokError
from ottenok.model.outputs import Floats
from ottenok.text.morphology import lemma
from ottenok.text.words import normalise

NAVEC, WORD2VEC = "vectors.tar", "vectors.bin"
_MOST_WORDS = 300_000  # The files list the commonest words first.
_SCALE = 0.4
_LONGEST_LINE = 1 << 20
_PART_OF_SPEECH = re.compile(r"(?<=.)_[A-Z]+$")
_DAMAGE = (ValueError, LookupError, EOFError, zlib.error, tarfile.TarError, gzip.BadGzipFile)


class WordVectors:
    """All are scaled alike. A word that the file lacks gets a random vector of its own."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._table: Any
        try:
            if path.suffix.lower() == ".tar":
                self._table = Navec.load(path)
                self.width = int(self._table.pq.dim)
            else:
                self._table = _read_word2vec(path)
                self.width = len(next(iter(self._table.values())))
        except (*_DAMAGE, StopIteration) as error:
            raise OttenokError(
                f"{path} is neither a navec archive (.tar) nor a word2vec file: {error}"
            ) from error
        self.of = lru_cache(maxsize=100_000)(self._vector)

    def files(self) -> dict[str, bytes]:
        if isinstance(self._table, Navec):
            return {NAVEC: self._path.read_bytes()}
        rows = (word.encode() + b" " + vector.tobytes() for word, vector in self._table.items())
        return {WORD2VEC: f"{len(self._table)} {self.width}\n".encode() + b"".join(rows)}

    def _vector(self, phrase: str) -> Floats:
        """A phrase is the mean of its words, each looked up as it stands and then by lemma."""
        vectors = []
        for word in phrase.lower().split():
            key = word if word in self._table else lemma(word)
            if key in self._table:
                vectors.append(self._table[key])
            else:
                seed = zlib.crc32(key.encode(errors="replace"))
                vectors.append(np.random.default_rng(seed).standard_normal(self.width))
        vector = np.mean(vectors, 0)
        return (vector * _SCALE / (np.sqrt(np.mean(vector**2)) or 1)).astype(np.float32)


def _read_word2vec(path: Path) -> Mapping[str, Floats]:
    """Binary if the name has .bin, else text. RusVectores' `_NOUN` endings are dropped."""
    table: dict[str, Floats] = {}
    file: Any = gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb")  # noqa: SIM115
    with file:
        rows = _binary_rows(file) if ".bin" in path.name.lower() else _text_rows(file)
        for word, vector in islice(rows, _MOST_WORDS):
            key = normalise(_PART_OF_SPEECH.sub("", word.decode(errors="replace"))).lower()
            table.setdefault(key, vector)
    if len({len(vector) for vector in table.values()}) != 1 or not len(vector):
        raise ValueError("it has no vectors, or vectors of different lengths")
    return table


def _text_rows(file: IO[bytes]) -> Iterator[tuple[bytes, Floats]]:
    first = file.readline(_LONGEST_LINE)
    is_header = len(first.split()) == 2  # GloVe's files have none.
    for line in file if is_header else chain([first], file):
        if cells := line.split():
            yield cells[0], np.array(cells[1:], np.float32)


def _binary_rows(file: IO[bytes]) -> Iterator[tuple[bytes, Floats]]:
    count, width = map(int, file.readline(100).split())
    for _ in range(count):
        word = b""
        while (letter := file.read(1)) != b" ":
            if not letter:
                raise EOFError("the file ends early")
            word += letter
        yield word.strip(b"\n"), np.frombuffer(file.read(4 * width), "<f4", width)
