"""One frame, and its form in RuSentiFrames' JSON."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Self

from ottenok.document import Sign
from ottenok.errors import OttenokError
from ottenok.text.words import split_words

MAX_ENTRY_WORDS = 12

_ROLES = (*(f"a{number}" for number in range(10)), "author")
_SIGNS: dict[str, Sign] = {"pos": "positive", "neg": "negative"}
_EFFECTS: dict[str, Sign] = {"+": "positive", "-": "negative"}
_ROLE = dict(zip(_ROLES, _ROLES, strict=True))
# What each cell of a slot's row may hold; a confidence follows them.
_SLOTS: dict[str, tuple[Mapping[str, Any], ...]] = {
    "polarity": (_ROLE, _ROLE, _SIGNS),
    "effect": (_ROLE, _EFFECTS),
    "state": (_ROLE, _SIGNS),
    "value": (_ROLE, _ROLE),
}


class Polarity(NamedTuple):
    source: str
    target: str
    sign: Sign
    confidence: float


class Condition(NamedTuple):
    """The effect on a role, or its mental state."""

    role: str
    sign: Sign
    confidence: float


class Value(NamedTuple):
    """`target` matters to `source`."""

    source: str
    target: str
    confidence: float


class Frame(NamedTuple):
    id: str
    titles: tuple[str, ...]
    entries: tuple[str, ...]
    roles: Mapping[str, str]
    polarity: tuple[Polarity, ...] = ()
    effect: tuple[Condition, ...] = ()
    state: tuple[Condition, ...] = ()
    value: tuple[Value, ...] = ()
    comment: str = ""

    @property
    def name(self) -> str:
        return self.titles[0] if self.titles else self.entries[0]

    @property
    def attitude(self) -> Polarity | None:
        """The polarity from the agent, A0, to the theme, A1."""
        return next((p for p in self.polarity if p.source == "a0" and p.target == "a1"), None)

    @classmethod
    def from_dict(cls, id: str, data: Any) -> Self:
        if not isinstance(data, dict):
            raise OttenokError('expected an object with "variants" and "frames"')
        entries, titles = _strings(data, "variants"), _strings(data, "title")
        roles, slots = data.get("roles", {}), data.get("frames")
        if not entries:
            raise OttenokError('"variants" must list at least one word or phrase')
        for entry in entries:
            if not entry.isalpha() and not 0 < len(split_words(entry)) <= MAX_ENTRY_WORDS:
                raise OttenokError(f"the entry {entry[:60]!r} needs 1 to {MAX_ENTRY_WORDS} words")
        if not isinstance(roles, dict) or not all(
            role in _ROLES and isinstance(text, str) for role, text in roles.items()
        ):
            raise OttenokError('"roles" must be an object like {"a0": "тот, кто хвалит"}')
        if not isinstance(slots, dict):
            raise OttenokError(f'"frames" must be an object with any of {", ".join(_SLOTS)}')
        if unknown := sorted(slots.keys() - _SLOTS.keys()):
            raise OttenokError(f"unknown slot {unknown[0]!r}; the slots are {', '.join(_SLOTS)}")
        polarity = tuple(Polarity(*row) for row in _rows(slots, "polarity"))
        if len({row[:3] for row in polarity}) > len({row[:2] for row in polarity}):
            raise OttenokError("two roles have both a pos and a neg polarity")
        return cls(
            id,
            titles,
            entries,
            roles,
            polarity,
            tuple(Condition(*row) for row in _rows(slots, "effect")),
            tuple(Condition(*row) for row in _rows(slots, "state")),
            tuple(Value(*row) for row in _rows(slots, "value")),
            str(data.get("comment") or ""),
        )

    def to_dict(self) -> dict[str, Any]:
        return {
            "title": list(self.titles),
            "variants": list(self.entries),
            "comment": self.comment,
            "roles": dict(self.roles),
            "frames": {
                slot: [[*map(_spelling, columns, row), row[-1]] for row in rows]
                for slot, columns in _SLOTS.items()
                if (rows := getattr(self, slot))
            },
        }


def _strings(data: dict[str, Any], key: str) -> tuple[str, ...]:
    items = data.get(key, [])
    if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
        raise OttenokError(f'"{key}" must be a list of strings')
    return tuple(items)


def _rows(slots: dict[str, Any], slot: str) -> list[list[Any]]:
    rows, columns = slots.get(slot, []), _SLOTS[slot]
    parsed = []
    for row in rows if isinstance(rows, list) else [rows]:
        try:
            *cells, confidence = row
            if isinstance(confidence, bool) or not 0 <= confidence <= 1:
                raise ValueError(confidence)
            values = [column[cell.lower()] for column, cell in zip(columns, cells, strict=True)]
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            shape = ", ".join("a0…a9|author" if c is _ROLE else "|".join(c) for c in columns)
            raise OttenokError(
                f'"{slot}" has {str(row)[:80]}, and must be a list of rows '
                f"[{shape}, a confidence from 0 to 1]"
            ) from error
        parsed.append([*values, confidence])
    return parsed


def _spelling(column: Mapping[str, Any], value: Any) -> str:
    return next(written for written, meaning in column.items() if meaning == value)
