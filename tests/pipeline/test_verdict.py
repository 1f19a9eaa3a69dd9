import pytest

from ottenok.pipeline.verdict import overall

LABELS = {"+": "positive", "-": "negative", "0": "neutral", "m": "mixed"}


@pytest.mark.parametrize(
    ("parts", "whole"),
    [
        ("", "0"),
        ("m", "m"),
        ("+000", "+"),
        ("+0000", "0"),
        ("+-", "m"),
        ("++-", "m"),
        ("+++-", "+"),
        ("---m", "-"),
    ],
)
def test_overall(parts, whole):
    assert overall(LABELS[part] for part in parts) == LABELS[whole]
