"""The stages of each model, and every source's share of a batch in each."""

from collections.abc import Mapping
from typing import NamedTuple

from ottenok.model.folder import EncoderSpec
from ottenok.nn.encoders import MiniLm, XlmRoberta
from ottenok.train.trainer import Schedule

TAUGHT = "teacher's answers"

# fmt: off
MIXES =                      ("attitudes", "taught", "classes", "directions", "opinions", "hard cases", "large", "distilled")
SHARES = {
    "NEREL and factRuEval":  (4,           4,        2,         2,            2.5,        3,            4,       5),
    "OpenSentimentCorpus":   (14,          14,       6,         6,            4,          6,            9,       7),
    "ROMIP":                 (2,           2,        0.5,       0.5,          0,          0,            0,       0),
    "SemEval":               (5,           5,        2.5,       2.5,          0,          1,            2,       2),
    "RuSentiTweet":          (0,           0,        0,         0,            5,          5,            6,       5),
    "RuSentNE":              (3.5,         3.5,      1.5,       1.5,          1.5,        2,            2.5,     2),
    "SentiRuEval":           (0,           0,        0,         0,            6,          6,            6,       6),
    "RuOpinionNE":           (1,           1,        0.5,       0.5,          1.5,        1.5,          2,       1.5),
    "bank stars":            (0,           0,        0,         0,            5,          3,            1.5,     2.5),
    "news classes":          (0,           0,        35,        35,           3,          6,            2,       4),
    "news attitudes":        (18,          18,       6,         6,            0,          0,            0,       0),
    "news attitudes, tone":  (18,          18,       15,        15,           2,          3,            3,       4),
    "NER texts' attitudes":  (11,          11,       4,         4,            0,          0,            0,       0),
    "NER texts' tone":       (0,           0,        5,         5,            0,          2,            2,       2),
    "news opinions":         (0,           0,        0,         0,            27,         14,           16,      12),
    "post opinions":         (0,           0,        0,         0,            8,          5,            7,       5),
    "hard news opinions":    (0,           0,        0,         0,            0,          18,           11,      12),
    "review opinions":       (0,           0,        0,         0,            13,         12,           9,       9),
    "tweet opinions":        (0,           0,        0,         0,            6,          5,            4,       3),
    "written opinions":      (0,           0,        0,         0,            10,         10,           6,       6),
    "written hard cases":    (0,           0,        0,         0,            0,          13,           6,       8),
    "written classes":       (8,           8,        5,         5,            2,          1.5,          1,       1.5),
    "joined classes":        (2,           2,        1,         1,            0,          0,            0,       0),
    "generated attitudes":   (13,          13,       8,         8,            1,          1.5,          1,       1.5),
    "generated directions":  (0,           0,        0,         45,           2,          2.5,          1.5,     2.5),
    TAUGHT:                  (0,           55,       8,         8,            0,          0,            0,       130),
}
# fmt: on


class Stage(NamedTuple):
    mix: str
    schedule: Schedule
    batch_size: int = 32
    frozen_layers: int = 0
    """Leaving the lowest alone makes a step a quarter cheaper."""
    pruned_share: float = 0.0
    """Of the encoder's arithmetic, what is cut before the stage begins."""

    @property
    def shares(self) -> Mapping[str, float]:
        column = MIXES.index(self.mix)
        return {source: row[column] for source, row in SHARES.items() if row[column]}


class Recipe(NamedTuple):
    encoder: EncoderSpec
    stages: tuple[Stage, ...]
    heads_from: str | None = None
    """A model whose trained heads the new encoder starts under."""


def _rates(encoder: float) -> dict[str, float]:
    return {"encoder.grammar": 7e-4, "encoder.": encoder}


RECIPES = {
    "base": Recipe(
        MiniLm.default,
        (
            Stage("attitudes", Schedule(8000, 7e-4, _rates(1e-4), cool_down=0.01)),
            Stage("taught", Schedule(4000, 7e-4, _rates(1e-4), cool_down=0.9)),
            Stage("classes", Schedule(9000, 5e-4, _rates(8e-5), cool_down=0.7)),
            # A small encoder is slow to learn that case outweighs word order.
            Stage("directions", Schedule(1000, 2e-4, _rates(3e-5), cool_down=0.7)),
            Stage("opinions", Schedule(4700, 6e-4, _rates(1.2e-4), cool_down=0.01), 32, 3),
            Stage("hard cases", Schedule(1600, 6e-4, _rates(1.2e-4), cool_down=0.01), 32, 3),
            Stage("hard cases", Schedule(4400, 5e-4, _rates(1e-4), cool_down=0.9), 32, 3),
            Stage("hard cases", Schedule(3600, 5e-4, _rates(1e-4), cool_down=0.9), 32, 1, 0.4),
            Stage("distilled", Schedule(8000, 5e-4, _rates(1.2e-4), cool_down=0.7), 32, 1),
        ),
    ),
    "large": Recipe(
        XlmRoberta.default,
        (Stage("large", Schedule(3000, 4e-4, {"narrow.": 1e-4}, cool_down=0.6), 16),),
        heads_from="base",
    ),
}
