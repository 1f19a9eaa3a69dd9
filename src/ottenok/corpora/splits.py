"""Splits that depend on a text alone, so that a repeated sentence lands on one side."""

import hashlib
import re

from ottenok.errors import OttenokError
from ottenok.text.characters import without_yo

SPLITS = ("train", "dev", "test")

_ADDRESS = re.compile(r"https?://\S+|RT @\w+:")
_NOT_A_LETTER_OR_DIGIT = re.compile(r"[\W_]+")


def sentence_key(text: str) -> str:
    """What copies of a sentence share: its letters and digits, in lower case and without ё."""
    return _NOT_A_LETTER_OR_DIGIT.sub("", without_yo(text.lower()))


def without_addresses(tweet: str) -> str:
    """Copies of a tweet differ in their links, and in whom they retweet."""
    return _ADDRESS.sub("", tweet)


def position(text: str) -> float:
    """A stable number in [0, 1) for a text and its copies."""
    return int.from_bytes(hashlib.sha1(sentence_key(text).encode()).digest()[:4]) / 2**32


def hashed_split(text: str, *, dev: float, test: float = 0.0) -> str:
    """The split of a text, given the shares of dev and test."""
    place = position(text)
    return "test" if place < test else "dev" if place < test + dev else "train"


def check_split(split: str) -> None:
    if split not in SPLITS:
        raise OttenokError(f"there is no split {split!r}; choose from {', '.join(SPLITS)}")
