"""A masked text without its blanks, for rules that look at a mark's neighbours."""

import re
from bisect import bisect_right

from ottenok.document import Span
from ottenok.text.characters import GAP, JOINER

_FILLER = re.compile(rf"[{GAP}{JOINER}]+|(?<= ) +")


class Squeezed:
    def __init__(self, masked: str) -> None:
        self._masked = self.text = masked
        # For each blank: where it was cut out, where it ended, and how much is cut by then.
        self._places, self._ends, self._shifts = [0], [0], [0]
        if "  " in masked or GAP in masked or JOINER in masked:
            self.text = _FILLER.sub("", masked)
            for filler in _FILLER.finditer(masked):
                self._places.append(filler.start() - self._shifts[-1])
                self._ends.append(filler.end())
                self._shifts.append(self._shifts[-1] + len(filler[0]))

    def restore(self, span: Span) -> Span:
        """Where a span of `text`, not an empty one, lies in the masked text."""
        start, end = self._place(span[0]), self._place(span[1] - 1) + 1
        while self._masked.startswith(JOINER, end):
            end += 1
        return start, end

    def reduce(self, span: Span) -> Span:
        """Where a span of the masked text lies in `text`."""
        return self._index(span[0]), self._index(span[1])

    def _index(self, place: int) -> int:
        passed = bisect_right(self._ends, place)
        index = place - self._shifts[passed - 1]
        return min(index, self._places[passed]) if passed < len(self._places) else index

    def _place(self, index: int) -> int:
        return index + self._shifts[bisect_right(self._places, index) - 1]
