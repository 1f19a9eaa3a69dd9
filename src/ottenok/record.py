"""The input record: what a user hands to the analyzer."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from numbers import Integral
from typing import Any, Self

from ottenok.document import ENTITY_TYPES, Entity
from ottenok.errors import OttenokError

MAX_TEXT_LENGTH = 20_000_000


@dataclass(frozen=True, slots=True)
class Record:
    """A checked input record. `text` already begins with the title, if there is one."""

    text: str
    id: str | int | None = None
    meta: Mapping[str, Any] = field(default_factory=dict)
    entities: tuple[Entity, ...] | None = None

    def __post_init__(self) -> None:
        if len(self.text) > MAX_TEXT_LENGTH:
            raise OttenokError(
                f"the text has {len(self.text):,} characters and the limit is "
                f"{MAX_TEXT_LENGTH:,}; split it into several documents"
            )

    @classmethod
    def parse(cls, source: "str | Mapping[str, Any] | Self") -> Self:
        if isinstance(source, cls):
            return source
        if isinstance(source, str):
            return cls(source)
        if is_missing(source) and source is not None:
            return cls("")
        if not isinstance(source, Mapping):
            raise OttenokError(f'expected a text or a record with "text", got {_kind(source)}')
        meta = dict(source)
        if "text" not in meta:
            raise OttenokError(f'the record has no "text"; its keys are {list(meta)[:20]}')
        meta |= {
            key: None for key in ("text", "id", "title") if key in meta and is_missing(meta[key])
        }
        text, identifier = meta.pop("text"), meta.pop("id", None)
        given, title = meta.get("entities"), meta.get("title")
        if given is None or _are_ours(given):
            meta.pop("entities", None)
        else:
            given = None
        for key, value in (("text", text), ("title", title)):
            if not isinstance(value, str | None):
                raise OttenokError(f'"{key}" must be a string, got {_kind(value)}')
        if isinstance(identifier, Integral) and not isinstance(identifier, int):  # numpy's.
            identifier = int(identifier)
        if not isinstance(identifier, str | int | None):
            raise OttenokError(f'"id" must be a string or an integer, got {_kind(identifier)}')
        text = f"{title}\n\n{text or ''}" if title else text or ""
        entities = None if given is None else _parse_entities(given, len(text))
        return cls(text, identifier, meta, entities)


def _are_ours(given: object) -> bool:
    """Twitter, Telegram and other recognisers have "entities" of their own."""
    return any(
        isinstance(item, Mapping)
        and "name" in item
        and (item.get("type") in ENTITY_TYPES or _has_spans(item.get("mentions")))
        for item in (given if isinstance(given, list | tuple) else [given])
    )


def _has_spans(mentions: object) -> bool:
    return isinstance(mentions, list | tuple) and not any(isinstance(m, Mapping) for m in mentions)


def _parse_entities(given: Any, length: int) -> tuple[Entity, ...]:
    shape = '{"name": "Канада", "type": "GEO", "mentions": [[0, 6]]}'
    entities: dict[str, Entity] = {}
    try:
        for item in given:
            name, kind = item["name"], item["type"]
            mentions = {(start, end) for start, end in item["mentions"]}
            if not isinstance(name, str) or kind not in ENTITY_TYPES:
                raise OttenokError(
                    f"entity {name!r} needs a string name and a type out of "
                    f"{', '.join(ENTITY_TYPES)}, got type {kind!r}"
                )
            for start, end in mentions:
                if not (type(start) is type(end) is int and 0 <= start < end <= length):
                    raise OttenokError(
                        f"entity {name!r} has the mention [{start!r}, {end!r}], which is not "
                        f"a span of the text's {length} characters"
                    )
            if name in entities:
                mentions.update(entities[name].mentions)
            entities[name] = Entity(name, kind, tuple(sorted(mentions)))
    except (KeyError, TypeError, ValueError) as error:
        raise OttenokError(f'"entities" must be a list of objects like {shape}') from error
    return tuple(entities.values())


def is_missing(value: object) -> bool:
    """Whether it marks an empty cell. pandas has three such marks."""
    is_nan = isinstance(value, float) and math.isnan(value)
    return value is None or is_nan or _kind(value) in ("NAType", "NaTType")


def _kind(value: object) -> str:
    return type(value).__name__
