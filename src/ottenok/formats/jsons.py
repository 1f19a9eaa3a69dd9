"""JSON and JSONL, told apart by their content, since people name both .json."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from ottenok.formats import names, telegram
from ottenok.formats.binary import MAX_FILE_SIZE
from ottenok.formats.lines import numbered_lines, peek
from ottenok.formats.prose import decode_source
from ottenok.formats.sources import OnError, Source, reporting
from ottenok.storage.values import parse_json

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
    # However broken the first line is, only an array or a key can lead on to a second object.
    leads_on = first.count(b"[") > first.count(b"]") or first.endswith(b":")
    if rest.startswith(b"{") and (not leads_on or re.match(rb".*\}\s*\n\s*\{", rest)):
        return False
    opens_block = first.endswith((b"{", b"[", b",")) or (first.startswith(b"[") and not rest)
    return bool(start) and (is_named_json or opens_block)


def _records_in(data: Any) -> Iterable[Any]:
    if chats := telegram.find_chats(data):
        return chain.from_iterable(map(telegram.read_messages, chats))
    if not isinstance(data, dict):
        return data if isinstance(data, list) else [data]
    key = names.find(data, names.TEXT)
    text = data.get(key)
    # An API's answer, such as {"message": "ok", "items": [{…}, {…}]}.
    if not isinstance(text, str) or (text.isascii() and names.fold(key) not in names.SURELY_TEXT):
        lists = [v for v in data.values() if isinstance(v, list) and v and isinstance(v[0], dict)]
        if len(lists) == 1:
            return lists[0]
    if key and all(isinstance(column, list | dict) for column in data.values()):
        return _from_columns(data)
    return [data]


def _from_columns(data: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """pandas writes {"text": {"0": "…", "1": "…"}}, and others {"text": ["…", "…"]}."""
    rows: defaultdict[str, dict[str, Any]] = defaultdict(dict)
    for name, column in data.items():
        for index, cell in column.items() if isinstance(column, dict) else enumerate(column):
            rows[str(index)][name] = cell
    return iter(rows.values())
