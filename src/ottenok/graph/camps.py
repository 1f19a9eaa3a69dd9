"""Groups that are friendly within and hostile between.

This is correlation clustering: the net weight inside the groups is made as large as greedy
merging, followed by moves of single members, can make it.
"""

import heapq
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from ottenok.graph.parts import Edge

_Ties = dict[str, Counter[str]]
_MAX_ROUNDS = 20


@dataclass(frozen=True, slots=True)
class Camp:
    members: tuple[str, ...]
    """The most involved first."""
    friendly: int
    """Positive attitudes between members."""
    hostile: int
    """Negative attitudes between a member and an outsider."""


def find_camps(edges: Sequence[Edge]) -> list[Camp]:
    """Camps of two or more, the most involved first."""
    ties: _Ties = defaultdict(Counter)
    involvement: Counter[str] = Counter()
    for edge in edges:
        for one, other in (edge.subject, edge.object), (edge.object, edge.subject):
            ties[one][other] += edge.weight
            involvement[one] += edge.count
    group = _merge(ties)
    _move(ties, group)

    members = defaultdict(list)
    for name in sorted(group, key=lambda name: (-involvement[name], name)):
        members[group[name]].append(name)
    friendly: Counter[int] = Counter()
    hostile: Counter[int] = Counter()
    for edge in edges:
        ours, theirs = group[edge.subject], group[edge.object]
        if edge.label == "positive" and ours == theirs:
            friendly[ours] += edge.count
        elif edge.label == "negative" and ours != theirs:
            hostile.update({ours: edge.count, theirs: edge.count})
    camps = [Camp(tuple(m), friendly[g], hostile[g]) for g, m in members.items() if len(m) > 1]
    return sorted(camps, key=lambda camp: (-camp.friendly - camp.hostile, camp.members))


def _merge(ties: _Ties) -> dict[str, int]:
    """Join the two friendliest groups until no two are friendly on balance."""
    between = {name: Counter(others) for name, others in ties.items()}
    members = {name: [name] for name in sorted(ties)}
    heap = [(-w, a, b) for a, others in ties.items() for b, w in others.items() if w > 0 and a < b]
    heapq.heapify(heap)
    while heap:
        weight, a, b = heapq.heappop(heap)
        if a not in between or between[a].get(b) != -weight:
            continue
        if len(between[a]) + len(members[a]) < len(between[b]) + len(members[b]):
            a, b = b, a
        members[a] += members.pop(b)
        for other, moved in between.pop(b).items():
            del between[other][b]
            if other != a:
                total = between[a][other] = between[other][a] = between[a][other] + moved
                if total > 0:
                    heapq.heappush(heap, (-total, a, other))
    return {name: number for number, names in enumerate(members.values()) for name in names}


def _move(ties: _Ties, group: dict[str, int]) -> None:
    unused = len(group)
    for _ in range(_MAX_ROUNDS):
        moved = False
        for name in sorted(ties):
            pull = Counter({unused: 0})
            for other, weight in ties[name].items():
                pull[group[other]] += weight
            best, strength = pull.most_common(1)[0]
            if strength > pull[group[name]]:
                group[name], moved = best, True
                unused += best == unused
        if not moved:
            return
