"""The encoders, by the kind that a model's manifest names."""

from ottenok.nn.encoders.base import Encoder
from ottenok.nn.encoders.deberta import Deberta
from ottenok.nn.encoders.minilm import MiniLm
from ottenok.nn.encoders.xlmr import XlmRoberta

__all__ = ["ENCODERS", "MiniLm", "XlmRoberta"]

ENCODERS: dict[str, type[Encoder]] = {e.default.kind: e for e in (MiniLm, XlmRoberta, Deberta)}
