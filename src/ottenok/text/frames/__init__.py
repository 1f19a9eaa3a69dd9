"""Frames: words and phrases that tell how the participants of a situation stand to each other."""

from ottenok.text.frames.frame import Frame
from ottenok.text.frames.lexicon import FrameMatch, Lexicon

__all__ = ["Frame", "FrameMatch", "Lexicon"]
