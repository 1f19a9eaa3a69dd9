"""Attitudes in whole articles and posts, against those that must be found and those that may be."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from ottenok.document import SIGNS, Attitude, Document, Sign, Span
from ottenok.errors import OttenokError
from ottenok.evaluate.measures import Bin, Score, reliability
from ottenok.formats.jsons import read_json
from ottenok.formats.sources import open_sources, raise_error, reporting

Link = tuple[int, int, Sign]
"""A subject and an object, by their place among the text's parties."""


class LabelledText(NamedTuple):
    text: str
    parties: list[list[Span]]
    required: set[Link]
    acceptable: set[Link]
    """Labelled before any output was seen."""
    judged: set[Link]
    """Reported by some model, and judged acceptable afterwards."""


@dataclass(frozen=True, slots=True)
class WholeTextScores:
    precision: float
    recall: float
    f1: float
    blind_precision: float
    """Without the judgements made after seeing output."""
    reported: int
    required: int
    reliability: dict[str, Bin]


def read_labels(path: Path, texts: Mapping[str, str]) -> list[LabelledText]:
    """A record has a `text`, or the `id` of one among `texts`."""
    found = []
    for source in open_sources(path):
        for place, _, item in read_json(source, raise_error):
            with reporting(place):
                found.append(_labelled(item, texts))
    return found


def score(gold: Sequence[LabelledText], predicted: Iterable[Document]) -> WholeTextScores:
    outcomes, blind, recalled = [], 0, 0
    for truth, guess in zip(gold, predicted, strict=True):
        matched = list(matches(truth, guess))
        recalled += len(truth.required & {link for _, links in matched for link in links})
        for attitude, links in matched:
            is_foreseen = bool(links & (truth.required | truth.acceptable))
            outcomes.append((attitude.confidence, is_foreseen or bool(links & truth.judged)))
            blind += is_foreseen
    required, reported = sum(len(text.required) for text in gold), len(outcomes)
    right = sum(is_right for _, is_right in outcomes)
    total = Score.of(right / max(reported, 1), recalled / max(required, 1), required)
    return WholeTextScores(
        total.precision,
        total.recall,
        total.f1,
        blind / max(reported, 1),
        reported,
        required,
        reliability(outcomes),
    )


def matches(truth: LabelledText, guess: Document) -> Iterator[tuple[Attitude, set[Link]]]:
    """An entity may be any party that one of its mentions overlaps."""
    parties = {
        entity.name: [
            number
            for number, spans in enumerate(truth.parties)
            if any(a < d and c < b for a, b in spans for c, d in entity.mentions)
        ]
        for entity in guess.entities
    }
    for a in guess.attitudes:
        yield a, {(s, o, a.label) for s in parties[a.subject] for o in parties[a.object]}


def _labelled(item: Any, texts: Mapping[str, str]) -> LabelledText:
    try:
        if "text" not in item and item["id"] not in texts:
            raise OttenokError(f"the text {item['id']} is in none of the folders given by --texts")
        required, acceptable, judged = (
            {(int(subject), int(target), label) for subject, target, label in item.get(key, ())}
            for key in ("required", "acceptable", "judged")
        )
        parties = [[(int(a), int(b)) for a, b in spans] for spans in item["parties"]]
        for subject, target, label in required | acceptable | judged:
            if label not in SIGNS or not {subject, target} <= set(range(len(parties))):
                raise OttenokError(f"{[subject, target, label]} is not two parties and a sign")
        return LabelledText(
            item.get("text") or texts[item["id"]], parties, required, acceptable, judged
        )
    except (KeyError, TypeError, ValueError) as error:
        raise OttenokError("not a labelled text; docs/evaluate.md shows the format") from error
