"""Fingerprints that reprints of one story share."""

import re
from hashlib import blake2b
from zlib import crc32

import numpy as np

from ottenok.text.words import normalise

_WORD = re.compile(r"\w+")
# «… — РИА Новости», «… | Lenta.ru», «… (фото)»
_CREDIT = re.compile(r"\s[-–—|/]+\s+[A-ZА-ЯЁ«\"]\S*(?:\s\S+){0,2}$|\s\([^()]{1,30}\)$")
_SHORTEST_TITLE = 3
_SHORTEST_BODY, _HEAD_CHARACTERS, _SHINGLE = 40, 3000, 4
# MinHash: bodies that share 90% of their shingles meet in a band 99.9% of the time, 30% in 2%.
_BANDS, _ROWS = 8, 5


def _digest(data: bytes) -> int:
    return int.from_bytes(blake2b(data, digest_size=8).digest(), signed=True)


_FACTORS = np.array([_digest(bytes([n])) | 1 for n in range(_BANDS * _ROWS)], np.int64)


def fingerprints(title: str, body: str) -> list[int]:
    """One for the title's words, and several for the body if it is long enough to tell."""
    bare = _words(_CREDIT.sub("", title.strip()))
    prints = [_digest(" ".join(bare if len(bare) >= _SHORTEST_TITLE else _words(title)).encode())]
    words = _words(body[:_HEAD_CHARACTERS])
    if len(words) >= _SHORTEST_BODY:
        shingles = (" ".join(words[i : i + _SHINGLE]) for i in range(len(words) - _SHINGLE + 1))
        hashes = np.array([crc32(shingle.encode()) for shingle in shingles], np.int64)
        bands = np.outer(hashes, _FACTORS).min(axis=0).astype("<i8").reshape(_BANDS, _ROWS)
        prints += [_digest(band.tobytes()) for band in bands]
    return prints


def _words(text: str) -> list[str]:
    # A whole text would only crowd the words out of the cache.
    return _WORD.findall(normalise.__wrapped__(text).lower())
