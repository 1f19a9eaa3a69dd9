"""How each Russian sentence feels, and who is for or against whom."""

from ottenok.analyzer import Analyzer, analyze
from ottenok.document import Attitude, Document, Entity, Evidence, Sentence
from ottenok.errors import OttenokError

__all__ = [
    "Analyzer",
    "Attitude",
    "Document",
    "Entity",
    "Evidence",
    "OttenokError",
    "Sentence",
    "analyze",
]
