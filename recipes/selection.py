"""The unlabelled sentences to ask a teacher about: mostly those on which its student is unsure."""

import re
from collections.abc import Iterable, Iterator, Mapping
from random import Random
from typing import TypeVar

from ottenok.corpora import news
from ottenok.model.folder import Folder
from ottenok.model.inputs import WINDOW
from ottenok.model.reading import Reader, Reading, Words
from ottenok.parallel import ordered_map
from ottenok.pipeline.loading import load_reader
from ottenok.text.sentences import split_sentences
from ottenok.text.words import split_words
from recipes.sources import Material

Item = TypeVar("Item")

_CANDIDATES_FOR_EACH = 2
_OPENING = 5000
_LENGTHS = range(15, 300)
_READ_TOGETHER = 200
_LEAST_DOUBT = 0.15
"""Keeps some plain sentences, so that the student does not learn to see opinions everywhere."""
# Contrasts and opinions are rare in the news, and there is most to learn from them.
_TELLING = re.compile(
    r"\bно\b|однако|хотя|несмотря|зато|обвин|осу[дж]|критик|поддерж|благодар|против|санкц|помо[щг]"
    r"|угро[жз]|союзн|партн[её]р|конфликт|возму|недовол|хорош|плох|лучш|успе[хш]|\bя\b",
    re.IGNORECASE,
)


def select(material: Material, student: Folder, count: int) -> list[Words]:
    """The most useful come first, so a shorter run can take the beginning."""
    random = Random(material.seed)
    pool = {s: 1 + 2 * bool(_TELLING.search(s)) for s in _sentences(material)}
    drawn = _drawn(pool, random)[: _CANDIDATES_FOR_EACH * count]
    split = (tuple(word.text for word in split_words(s)) for s in drawn if material.is_free(s))
    candidates = [words for words in split if 0 < len(words) <= WINDOW]
    doubts = _doubts(load_reader(student), candidates)
    return _drawn({s: d**2 for s, d in zip(candidates, doubts, strict=True)}, random)[:count]


def doubt(reading: Reading) -> float:
    """Attitudes count most, as they are the rarest."""

    def worst(chances: Iterable[float]) -> float:
        return max((4 * chance * (1 - chance) for chance in chances), default=0.0)

    return (
        _LEAST_DOUBT
        + (1 - max(reading.sentiment))
        + 0.4 * worst(expression.chance for expression in reading.expressions)
        + 0.5 * worst(map(max, reading.tones))
        + 1.5 * worst(max(stance[2:]) for stance in reading.stated)
    )


def _doubts(reader: Reader, sentences: list[Words]) -> Iterator[float]:
    def of_part(start: int) -> list[float]:
        encoded = reader.encode(sentences[start : start + _READ_TOGETHER])
        return [doubt(reader.read(one, reader.find_names(one))) for one in encoded]

    for part in ordered_map(of_part, range(0, len(sentences), _READ_TOGETHER)):
        yield from part


def _drawn(weights: Mapping[Item, float], random: Random) -> list[Item]:
    """A weighted shuffle."""
    return sorted(weights, key=lambda item: random.expovariate(weights[item]))


def _sentences(material: Material) -> Iterator[str]:
    reviews = news.read(material.data / "review-texts")
    steered_by = {record.id for record in reviews if record.meta["source"] == "medicines"}
    for identifier in [key for key in material.texts if key not in steered_by][: material.limit]:
        text = material.texts[identifier][:_OPENING]
        yield from (text[a:b] for a, b in split_sentences(text) if b - a in _LENGTHS)
