"""From each word's tag chances to names."""

from collections.abc import Sequence

import numpy as np

from ottenok.model.outputs import NAME_TYPES, Floats
from ottenok.model.reading import Mention

_OPENING = {"»": "«", "”": "“", "“": "„", ")": "(", '"': '"'}


def decode_names(words: Sequence[str], chances: Floats) -> tuple[Mention, ...]:
    """Borders are settled before types, so that doubt between two types loses no name."""
    opens = (chances[:, 1::2].sum(1) > chances[:, 2::2].sum(1)).tolist()
    runs: list[list[int]] = []
    for index in np.flatnonzero(chances[:, 0] < 0.5).tolist():
        if runs and runs[-1][1] == index and not opens[index]:
            runs[-1][1] += 1
        else:
            runs.append([index, index + 1])
    names = []
    for run in runs:
        start, end = _tidy(words, *run)
        if start < end:
            by_type = chances[start:end, 1:].sum(0).reshape(-1, 2).sum(1)
            names.append(Mention(start, end, NAME_TYPES[int(by_type.argmax())]))
    return tuple(names)


def _tidy(words: Sequence[str], start: int, end: int) -> tuple[int, int]:
    """No punctuation at either end, except to close what the name opened or to end an initial."""
    while start < end and not words[start][0].isalnum():
        start += 1
    tagged_end = end
    while start < end and not words[end - 1][0].isalnum():
        end -= 1
    if start == end or end == len(words):
        return start, end
    inner, following = words[start:end], words[end]
    is_closing = following in _OPENING and (
        sum(word in (following, _OPENING[following]) for word in inner) % 2 == 1
    )
    is_kept = end < tagged_end and (following == "+" or (following == "." and len(inner[-1]) == 1))
    return start, end + (is_closing or is_kept)
