"""What the page holds, in the order in which it changed, so that the page asks only for the new."""

import json
import secrets
from collections.abc import Iterator
from itertools import takewhile
from typing import TypeVar

from ottenok.storage.values import json_line
from ottenok.web.names import Meaning, Names

K = TypeVar("K")
V = TypeVar("V")


class Feed:
    def __init__(self, names: Names) -> None:
        self.names = names
        self._epoch, self._revision = secrets.token_hex(8), 0
        # Each value comes with its revision, and the latest are last. A removed row is empty.
        self._rows: dict[int, tuple[int, bytes]] = {}
        self._meanings: dict[str, tuple[int, Meaning]] = {}

    @property
    def position(self) -> str:
        return f"{self._epoch}-{self._revision}"

    def put(self, key: int, line: bytes) -> None:
        """An empty line removes the document."""
        _, old = self._rows.pop(key, (0, b""))
        for step, counted in (-1, old), (1, line):
            if counted:
                self.names.count(json.loads(counted), step)
        self._rows[key] = self._revision + 1, line

    def publish(self) -> None:
        self._revision += 1
        changed = self.names.settle()
        for given, meaning in (changed if self._revision > 1 else self.names.meanings).items():
            self._meanings.pop(given, None)
            self._meanings[given] = self._revision, meaning

    def changes(self, position: str, **others: object) -> bytes:
        """As JSON. A position from before a restart gets everything, marked `anew`."""
        epoch, _, revision = position.partition("-")
        is_known = epoch == self._epoch and revision.isdecimal()
        since = int(revision) if is_known else 0
        rows = sorted(_after(since, self._rows))
        rest = {
            "position": self.position,
            "anew": not is_known,
            "removed": [key for key, line in rows if not line],
            "names": [(given, *meaning) for given, meaning in _after(since, self._meanings)],
        }
        lines = b",".join(line for _, line in rows if line)
        return b'{"documents":[%s],%s' % (lines, json_line(rest | others)[1:])


def _after(since: int, items: dict[K, tuple[int, V]]) -> Iterator[tuple[K, V]]:
    newer = takewhile(lambda item: item[1][0] > since, reversed(items.items()))
    return ((key, value) for key, (_, value) in newer)
