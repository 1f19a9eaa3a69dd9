"""The weights of a version 1 model folder, in today's names and shapes."""

from collections.abc import Mapping

import torch
from torch import Tensor

from ottenok.model.outputs import IMPLIED, TAGS

_PREFIXES = {
    "tags.": "heads.tags.score.",
    "salience.": "heads.sentiment.salience.",
    "sentiment.": "heads.sentiment.judge.",
    "pairs.": "heads.pairs.",
}
_UNLIKELY = -8.0


def from_version_1(weights: Mapping[str, Tensor]) -> dict[str, Tensor]:
    """Such a model knows no products or events, and does not tell stated from implied."""
    found = {_renamed(name): tensor for name, tensor in weights.items()}
    for kind, filler in (("weight", 0.0), ("bias", _UNLIKELY)):
        tags, answers = found[f"heads.tags.score.{kind}"], found[f"heads.pairs.judge.2.{kind}"]
        added = tags.new_full((TAGS - len(tags), *tags.shape[1:]), filler)
        found[f"heads.tags.score.{kind}"] = torch.cat([tags, added])
        found[f"heads.pairs.judge.2.{kind}"] = torch.cat([answers, answers.split(3)[IMPLIED]])
    return found


def _renamed(name: str) -> str:
    old = next((prefix for prefix in _PREFIXES if name.startswith(prefix)), "")
    return _PREFIXES.get(old, "") + name.removeprefix(old)
