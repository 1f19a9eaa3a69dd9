"""The heads, by the name that their output has, and that a model's manifest lists."""

from ottenok.nn.heads.base import Head
from ottenok.nn.heads.classes import Sentiment, Verdict
from ottenok.nn.heads.opinions import Expressions, Roles
from ottenok.nn.heads.pairs import Pairs
from ottenok.nn.heads.tags import Tags

HEADS: dict[str, type[Head]] = {
    "tags": Tags,
    "sentiment": Sentiment,
    "verdict": Verdict,
    "expressions": Expressions,
    "roles": Roles,
    "pairs": Pairs,
}
