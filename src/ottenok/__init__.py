"""How each Russian sentence feels, and who is for or against whom."""

import os

# Unless told before it is imported, onnxruntime reports its use to its makers.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

from ottenok.analyzer import Analyzer, analyze
from ottenok.document import Attitude, Document, Entity, Evidence, Opinion, Sentence
from ottenok.errors import OttenokError

__all__ = [
    "Analyzer",
    "Attitude",
    "Document",
    "Entity",
    "Evidence",
    "Opinion",
    "OttenokError",
    "Sentence",
    "analyze",
]
