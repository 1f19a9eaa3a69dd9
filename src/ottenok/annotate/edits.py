"""The operator's decisions and notes in a pair list, kept as names are merged and parted."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from pathlib import Path
from typing import Any

from ottenok.annotate.groups import Groups
from ottenok.annotate.labelling import Ends
from ottenok.annotate.store import Store
from ottenok.errors import OttenokError
from ottenok.formats.pairs import Pair, read_pairs


@dataclass(frozen=True)
class Edits:
    path: Path
    store: Store

    def by_group(self, groups: Groups) -> dict[Ends, Pair]:
        """The rows that the operator has written in, by their groups."""
        return self.joined(self.own(), groups)

    def own(self) -> list[Pair]:
        """The same under the names that they were made for, which a merge hides in the list."""
        hidden = {
            tuple(ends): [Pair(a, b, decision=word, notes=notes) for (a, b), word, notes in parts]
            for ends, parts in self.store.get("merged edits", [])
        }
        edits = []
        for row in read_pairs(self.path) if self.path.exists() else ():
            parts = hidden.get((row.subject, row.object), [])
            shown = reduce(_combined, parts, Pair(row.subject, row.object))
            is_untouched = (shown.decision, shown.notes) == (row.decision, row.notes)
            edits += parts if is_untouched else _overruled(parts, row)
        return edits

    def joined(self, edits: Iterable[Pair], groups: Groups) -> dict[Ends, Pair]:
        joined: dict[Ends, Pair] = {}
        for pair in edits:
            other = joined.get(ends := _ends(pair, groups), pair)
            if pair.decision and other.decision not in (None, pair.decision):
                raise OttenokError(
                    f"{self.path}: {other.subject} → {other.object} is {other.decision} and "
                    f"{pair.subject} → {pair.object} is {pair.decision}, but they are one "
                    "pair; clear one of the decisions"
                )
            joined[ends] = _combined(other, pair)
        return joined

    def remember(self, edits: Sequence[Pair], groups: Groups) -> None:
        """Keep in the store whose edits each merged row shows."""
        parts: dict[Ends, list[Any]] = defaultdict(list)
        for edit in edits:
            names = edit.subject, edit.object
            parts[_ends(edit, groups)].append((names, edit.decision, dict(edit.notes)))
        merged = [(ends, own) for ends, own in parts.items() if any(e[0] != ends for e in own)]
        self.store.put("merged edits", merged)


def with_decision(edits: Sequence[Pair], decided: Pair, groups: Groups) -> list[Pair]:
    """The edits after a decision on a row of the list."""
    ends = decided.subject, decided.object
    others = [edit for edit in edits if _ends(edit, groups) != ends]
    parts = [edit for edit in edits if _ends(edit, groups) == ends]
    return [*others, *_overruled(parts, decided)]


def _ends(pair: Pair, groups: Groups) -> Ends:
    ends = groups.title(pair.subject), groups.title(pair.object)
    # A pair inside one group is kept, in case the two are parted again.
    return (pair.subject, pair.object) if ends[0] == ends[1] else ends


def _combined(first: Pair, second: Pair) -> Pair:
    decision, notes = second.decision or first.decision, {**second.notes, **first.notes}
    return replace(first, decision=decision, notes=notes)


def _overruled(parts: Iterable[Pair], row: Pair) -> list[Pair]:
    """An edit of a merged row is the last word on each pair that had one in it."""
    edits = {(p.subject, p.object): replace(p, decision=row.decision, notes={}) for p in parts}
    edits[row.subject, row.object] = row
    return [edit for edit in edits.values() if edit.decision or edit.notes]
