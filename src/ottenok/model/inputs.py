"""Words to the network's inputs: subword ids, and what two dictionaries know about each word."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from ottenok.text.characters import without_yo
from ottenok.text.morphology import PROPER, dictionary, parses

WINDOW = 80
"""The most words that the network reads at once."""
_PIECES_PER_WORD = 6  # With the window, this keeps a pass within the encoder's 512 positions.
_LONGEST_WORD = 40
CONNOTATIONS = "words.tsv"
"""A model's lemmas with their marks. Encoders know little of the rarer Russian words."""

_CASES = ("nomn", "gent", "datv", "accs", "ablt", "loct")
_GRAMMEMES = (
    *_CASES,
    *PROPER,
    *("NOUN", "ADJF", "ADJS", "VERB", "INFN", "PRTF", "PRTS", "GRND", "ADVB", "NPRO", "PREP"),
    *("CONJ", "PRCL", "masc", "femn", "neut", "sing", "plur", "anim", "tran", "pssv", "past"),
    *("Fixd", "Abbr", "LATN", "PNCT", "NUMB"),
)
# Each mark's column and strength: good, bad, for someone, against someone, and reversing.
_MARKS = {
    **{"P": (0, 1.0), "p": (0, 0.5), "N": (1, 1.0), "n": (1, 0.5)},
    **{"f": (2, 1.0), "a": (3, 1.0), "r": (4, 1.0)},
}
_FIRST_MARK = len(_GRAMMEMES) + len(_CASES) + 4
FEATURES = _FIRST_MARK + 5
"""The grammemes' shares, the cases that are possible at all, four flags, and the marks."""
_NO_FEATURES = bytes(FEATURES)


class Inputs(NamedTuple):
    """One window, with a start mark before its words and an end mark after them."""

    ids: NDArray[np.int64]
    owners: NDArray[np.int64]
    """For each id, the row of `features` that it belongs to."""
    features: NDArray[np.uint8]


def padded(windows: Sequence[Inputs], step: int = 1) -> Inputs:
    """A batch, with lengths rounded up to a multiple of the step. Padding has the owner -1."""

    def stacked(arrays: Sequence[NDArray[Any]], filler: int) -> NDArray[Any]:
        length = -(-max(map(len, arrays)) // step) * step
        batch = np.full((len(arrays), length, *arrays[0].shape[1:]), filler, arrays[0].dtype)
        for row, array in enumerate(arrays):
            batch[row, : len(array)] = array
        return batch

    ids, owners, features = zip(*windows, strict=True)
    return Inputs(stacked(ids, 0), stacked(owners, -1), stacked(features, 0))


class Vocabulary:
    def __init__(self, tokenizer: Tokenizer, connotations: bytes) -> None:
        self.tokenizer, self.connotations = tokenizer, connotations
        cells = connotations.decode().split()
        self._marks = dict(zip(cells[::2], cells[1::2], strict=True))
        start, end = tokenizer.encode("").ids
        self._start, self._end = ((start,), _NO_FEATURES), ((end,), _NO_FEATURES)
        self._space = tokenizer.token_to_id("▁") or 0
        self._word = lru_cache(maxsize=60_000)(self._encode_word)

    def encode(self, words: Sequence[str]) -> Inputs:
        encoded = [self._word(w, at == 0 and not w.islower()) for at, w in enumerate(words)]
        pieces, features = zip(self._start, *encoded, self._end, strict=True)
        return Inputs(
            np.array([piece for word in pieces for piece in word], np.int64),
            np.array([row for row, word in enumerate(pieces) for _ in word], np.int64),
            np.frombuffer(b"".join(features), np.uint8).reshape(-1, FEATURES),
        )

    def _encode_word(self, word: str, is_first: bool) -> tuple[tuple[int, ...], bytes]:
        word = word[: _LONGEST_WORD if word[0].isalnum() else 3]
        ids = self.tokenizer.encode(_usual_case(word, is_first), add_special_tokens=False).ids
        if not word[0].isalnum():  # In running text a comma has no space before it.
            ids = [piece for piece in ids if piece != self._space]
        if len(ids) > _PIECES_PER_WORD:
            ids = [*ids[: _PIECES_PER_WORD - 1], ids[-1]]
        return tuple(ids or [self._space]), _features(word, self._marks)


def _usual_case(word: str, is_first: bool) -> str:
    """Encoders barely know «ПОЛЬША» or «польша». The real case is kept among the features."""
    readings = parses(word)
    if len(word) < 2 or not (word.isupper() or word.islower()):
        # «Прекрасно» falls into several pieces, and «прекрасно» is one. A noun may be a name.
        is_plain = len(word) > 3 and all(r.is_known and "NOUN" not in r.tag for r in readings)
        return word.lower() if is_first and is_plain else word
    is_proper = [not reading.tag.grammemes.isdisjoint(PROPER) for reading in readings]
    if word.islower() and not all(is_proper):
        return word
    if not dictionary().word_is_known(word):
        return word.capitalize() if word.isupper() and len(word) > 4 else word
    if "Abbr" in readings[0].tag:
        return word.upper()
    return word.capitalize() if is_proper[0] else word.lower()


@lru_cache(maxsize=10_000)
def _columns(grammemes: frozenset[str]) -> tuple[int, ...]:
    return tuple(column for column, name in enumerate(_GRAMMEMES) if name in grammemes)


def _features(word: str, marks: Mapping[str, str]) -> bytes:
    shares: defaultdict[int, float] = defaultdict(float)  # Few columns are not zero.
    is_word = word[0].isalnum()
    for reading in parses(word):
        for column in _columns(reading.tag.grammemes):
            shares[column] += reading.score
        for mark in marks.get(without_yo(reading.normal_form), "") * is_word:
            column, strength = _MARKS[mark]
            shares[_FIRST_MARK + column] += strength * reading.score
    if not is_word:  # An emoji or a smiley, however often it is repeated.
        for mark in marks.get(word[:2]) or marks.get(word[0]) or marks.get(word[-2:], ""):
            column, strength = _MARKS[mark]
            shares[_FIRST_MARK + column] = strength
    features = bytearray(FEATURES)
    for column, share in shares.items():
        features[column] = min(255, round(255 * share))
        if column < len(_CASES) and share > 0:
            features[len(_GRAMMEMES) + column] = 255
    flags = (word[0].isupper(), word.isupper(), word.islower(), dictionary().word_is_known(word))
    features[_FIRST_MARK - len(flags) : _FIRST_MARK] = (255 * flag for flag in flags)
    return bytes(features)
