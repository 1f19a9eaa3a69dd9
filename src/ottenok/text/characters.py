"""Characters that do not count, or that count as others."""

import re

JOINER = "\u2060"
"""Fills the rest of a decoded HTML entity, and belongs to the character before it."""
GAP = "\u2063"
"""Stands for markup that takes no room. A word may hold it, but never starts or ends with it."""
# Stress marks, soft hyphens, zero-width and direction marks, emoji variants and skin tones.
INVISIBLE = f"\u0300-\u036f\u00ad\u200b-\u200f{JOINER}\ufe0e\ufe0f\ufeff\U0001f3fb-\U0001f3ff"
EMOJI = "\u2600-\u27bf\u2b50\u2b55\U0001f1e6-\U0001f1ff\U0001f300-\U0001faff"
SMILEY = r"(?:[:;=]-?(?:\)+|\(+(?![\w«\"]))|:-?[DP](?!\w)|\^_*\^|<3(?![\w.,]))"

_INVISIBLE_RUN = re.compile(f"[{INVISIBLE}{GAP}]+")


def without_yo(text: str) -> str:
    """Spell ё as е, in both letter cases."""
    return text.replace("ё", "е").replace("Ё", "Е")


def visible(text: str) -> str:
    return _INVISIBLE_RUN.sub("", text)


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())
