"""JSON and JSONL, told apart by their content, since people name both .json."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from ottenok.formats import names, telegram
from ottenok.formats.binary import MAX_FILE_SIZE
from ottenok.formats.lines import numbered_lines, peek
from ottenok.formats.prose import decode_source
from ottenok.formats.sources import OnError, Source, reporting
from ottenok.formats.values import parse_json

# A place for messages, an id for a record that has none, and the parsed value.
Item = tuple[str, str, Any]


def opening(head: bytes) -> bytes:
    """A file's first bytes, where ASCII looks the same in every encoding."""
    return head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")


def read_json(source: Source, on_error: OnError) -> Iterator[Item]:
    head, source = peek(source)
    if _is_one_value(opening(head), source.format == "json"):
        data = parse_json(decode_source(source, MAX_FILE_SIZE))
        for number, item in enumerate(_records_in(data), 1):
            yield f"{source.name}, record {number}", f"{source.name}:{number}", item
        return
    for number, line in numbered_lines(source, on_error):
        place = f"{source.name}, line {number}"
        with reporting(place, on_error):
            yield place, f"{source.name}:{number}", parse_json(line)


def _is_one_value(start: bytes, is_named_json: bool) -> bool:
    first, _, rest = start.partition(b"\n")
    first, rest = first.strip(), rest.lstrip()
    if rest.startswith(b"{") and not first.endswith((b"[", b",", b":")):
        return False
    opens_block = first.endswith((b"{", b"[", b",")) or (first.startswith(b"[") and not rest)
    return bool(start) and (is_named_json or opens_block)


def _records_in(data: Any) -> Iterable[Any]:
    if chats := telegram.find_chats(data):
        return chain.from_iterable(map(telegram.read_messages, chats))
    if isinstance(data, dict) and not any(
        isinstance(data.get(k), str) for k in data if _is_text(k)
    ):
        # An API's answer, such as {"total": 2, "items": [{…}, {…}]}.
        lists = [v for v in data.values() if isinstance(v, list) and v and isinstance(v[0], dict)]
        if len(lists) == 1:
            return lists[0]
    return data if isinstance(data, list) else [data]


def _is_text(key: str) -> bool:
    return names.find([key], names.TEXT) is not None
