"""Other names and other letter case, so that the network reads instead of remembering."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import accumulate, compress
from random import Random

from ottenok.document import EntityType
from ottenok.nn.example import Example
from ottenok.text.morphology import parses

Name = tuple[str, ...]
Slot = tuple[EntityType, frozenset[tuple[str, str, str]]]
"""A name's type and the forms it can be read in. Names of one slot fit the same places."""

_LONGEST_NAME = 4
_OTHER_CASE = 0.035
_UNPUNCTUATED = 0.02


class Augmenter:
    def __init__(self, examples: Iterable[Example]) -> None:
        """Learns names from examples whose mentions have true types."""
        counts = Counter(
            (example.words[start:end], kind)
            for example in examples
            for start, end, kind in example.mentions
            if kind and end - start <= _LONGEST_NAME and example.words[start][0].isupper()
        )
        self._slots: dict[Name, Slot] = {}
        pools: defaultdict[Slot, dict[Name, float]] = defaultdict(dict)
        for (name, kind), count in counts.most_common():
            if name not in self._slots and all(word[0].isalnum() for word in name):
                self._slots[name] = slot = kind, _forms(name, kind)
                pools[slot][name] = count**0.5 / len(name)
        self._pools = {s: (list(p), list(accumulate(p.values()))) for s, p in pools.items()}

    def __call__(self, example: Example, swap_share: float, random: Random) -> Example:
        if random.random() < swap_share:
            example = self._swap(example, random)
        if (draw := random.random()) < 2 * _OTHER_CASE:
            recase = str.upper if draw < _OTHER_CASE else str.lower
            example = replace(example, words=tuple(map(recase, example.words)))
        if random.random() < _UNPUNCTUATED:
            return _without(example, {n for n, word in enumerate(example.words) if word in ",.;:"})
        if example.words[-1] == "." and len(example.words) > 2 and random.random() < 0.1:
            return _without(example, {len(example.words) - 1})
        return example

    def _swap(self, example: Example, random: Random) -> Example:
        words: list[str] = []
        places: list[int] = []
        chosen: dict[Name, Name] = {}
        for start, end, kind in example.mentions:
            if start < len(places):  # Nested mentions cannot be swapped one by one.
                return example
            name = example.words[start:end]
            if kind and name in self._slots and name not in chosen:
                names, weights = self._pools[self._slots[name]]
                [chosen[name]] = random.choices(names, cum_weights=weights)
            between = example.words[len(places) : start]
            places += range(len(words), len(words) + len(between))
            words += between
            places += [len(words)] * (end - start)
            words += chosen.get(name, name)
        rest = example.words[len(places) :]
        places += range(len(words), len(words) + len(rest) + 1)
        return example.reworded([*words, *rest], places)


def _without(example: Example, marks: set[int]) -> Example:
    """Without those words, unless they are in a name."""
    marks -= {index for start, end, _ in example.mentions for index in range(start, end)}
    is_kept = [index not in marks for index in range(len(example.words))]
    words = tuple(compress(example.words, is_kept))
    return example.reworded(words, [0, *accumulate(is_kept)]) if words else example


def _forms(name: Name, kind: EntityType) -> frozenset[tuple[str, str, str]]:
    """The cases, genders and numbers that the name's head word allows."""
    nouns = (word for word in name if parses(word)[0].tag.POS == "NOUN")
    head = name[0] if kind == "PER" else next(nouns, name[-1])
    tags = [parse.tag for parse in parses(head)]
    best = tags[0]
    return frozenset(
        (str(tag.case), str(tag.gender), str(tag.number))
        for tag in tags
        if str(tag.number) == str(best.number) and str(tag.POS) == str(best.POS)
    )
