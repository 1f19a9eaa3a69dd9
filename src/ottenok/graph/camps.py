"""Groups that are friendly within and hostile between.

This is correlation clustering: the net weight inside the groups is made as large as greedy
merging, followed by moves of single members, can make it. The report must follow its filters with
no server, so `page/static/graph/camps.js` takes the same steps; a test holds the two equal.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ottenok.graph.parts import Edge

# A member needs so many documents of friendship with its camp, and so many for each of hostility.
_LEAST_FRIENDLY, _FRIENDLY_PER_HOSTILE = 2, 2
_MAX_ROUNDS = 20


@dataclass(frozen=True, slots=True)
class Camp:
    members: tuple[str, ...]
    """The most involved first."""
    friendly: int
    """Positive attitudes between members."""
    hostile: int
    """Negative attitudes between a member and an outsider."""


@dataclass(slots=True)
class _Tie:
    """The documents that show two sides as friends, and as foes."""

    friendly: set[str] = field(default_factory=set)
    hostile: set[str] = field(default_factory=set)

    @property
    def balance(self) -> int:
        return len(self.friendly) - len(self.hostile)


_Ties = dict[str, dict[str, _Tie]]


def find_camps(edges: Sequence[Edge], side_of: Mapping[str, str]) -> list[Camp]:
    """Camps of two sides or more, the most involved first.

    `side_of` folds a capital, a body or an official into its country, so they share one camp.
    """
    ties = _ties(edges, side_of)
    group = _merge(ties)
    _move(ties, group)
    _dismiss_doubtful(ties, group)

    involvement: Counter[str] = Counter()
    for edge in edges:
        involvement.update({edge.subject: edge.count, edge.object: edge.count})
    members = defaultdict(list)
    for name in sorted(involvement, key=lambda name: (-involvement[name], name)):
        if side_of[name] in group:
            members[group[side_of[name]]].append(name)
    friendly: Counter[str | None] = Counter()
    hostile: Counter[str | None] = Counter()
    for edge in edges:
        ours, theirs = group.get(side_of[edge.subject]), group.get(side_of[edge.object])
        if edge.label == "positive" and ours == theirs:
            friendly[ours] += edge.count
        elif edge.label == "negative" and ours != theirs:
            hostile.update({ours: edge.count, theirs: edge.count})
    camps = [Camp(tuple(names), friendly[g], hostile[g]) for g, names in members.items()]
    return sorted(camps, key=lambda c: (-sum(map(involvement.__getitem__, c.members)), c.members))


def _ties(edges: Sequence[Edge], side_of: Mapping[str, str]) -> _Ties:
    ties: _Ties = defaultdict(dict)
    for edge in edges:
        if (subject := side_of[edge.subject]) != (object := side_of[edge.object]):
            tie = ties[object][subject] = ties[subject].setdefault(object, _Tie())
            documents = tie.friendly if edge.label == "positive" else tie.hostile
            documents.update(sighting.fingerprint for sighting in edge.sightings)
    return ties


def _merge(ties: _Ties) -> dict[str, str]:
    """Join groups along the friendliest ties first, wherever the two are friendly on balance."""
    groups = {name: [name] for name in ties}
    friendships = (
        (-tie.balance, a, b)
        for a in ties
        for b, tie in ties[a].items()
        if a < b and tie.balance > 0
    )
    for _, a, b in sorted(friendships):
        small, large = sorted((groups[a], groups[b]), key=len)
        between = (t for name in small for other, t in ties[name].items() if groups[other] is large)
        if small is not large and sum(tie.balance for tie in between) > 0:
            large += small
            groups |= dict.fromkeys(small, large)
    return {name: members[0] for name, members in groups.items()}


def _move(ties: _Ties, group: dict[str, str]) -> None:
    for round in range(_MAX_ROUNDS):
        moved = False
        for name in sorted(ties):
            pulls = Counter({f"{name}\0{round}": 0})  # A group of its own.
            for other, tie in ties[name].items():
                pulls[group[other]] += tie.balance
            best, pull = min(pulls.items(), key=lambda item: (-item[1], item[0]))
            if pull > pulls[group[name]]:
                group[name], moved = best, True
        if not moved:
            return


def _dismiss_doubtful(ties: _Ties, group: dict[str, str]) -> None:
    def is_doubtful(name: str) -> bool:
        inside = [tie for other, tie in ties[name].items() if group.get(other) == group[name]]
        friendly = {document for tie in inside for document in tie.friendly}
        hostile = {document for tie in inside for document in tie.hostile}
        return len(friendly) < max(_LEAST_FRIENDLY, _FRIENDLY_PER_HOSTILE * len(hostile))

    while doubtful := list(filter(is_doubtful, group)):
        for name in doubtful:
            del group[name]
