"""JSON and JSONL, told apart by their content, since people name both .json."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from ottenok.errors import OttenokError
from ottenok.formats import names, telegram
from ottenok.formats.binary import MAX_FILE_SIZE
from ottenok.formats.lines import numbered_lines, peek
from ottenok.formats.prose import decode_source
from ottenok.formats.sources import OnError, Source, note, reporting
from ottenok.storage.values import parse_json

# A place for messages, an id for a record that has none, and the parsed value.
Item = tuple[str, str, Any]

_CONTENTS = ("items", "results", "records", "data", "documents", "hits")
_ESCAPE = re.compile(r"\\(?:\\|x([01][0-9A-Fa-f]|7[Ff]))")


def opening(head: bytes) -> bytes:
    """A file's first bytes, where ASCII looks the same in every encoding."""
    return head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")


def read_json(
    source: Source, on_error: OnError, text_names: Sequence[str] = names.TEXT
) -> Iterator[Item]:
    head, source = peek(source)
    if _is_one_value(opening(head), source.format == "json"):
        data = _parse(decode_source(source, MAX_FILE_SIZE))
        for number, item in enumerate(_records_in(data, text_names, source.name), 1):
            yield f"{source.name}, record {number}", f"{source.name}:{number}", item
        return
    for number, line in numbered_lines(source, on_error):
        place, identifier = f"{source.name}, line {number}", f"{source.name}:{number}"
        with reporting(place, on_error):
            data = _parse(line)
            # Scrapers save an API's answers one a line.
            if isinstance(data, dict) and (items := _answer_in_line(data, text_names, source.name)):
                for index, item in enumerate(items, 1):
                    yield f"{place}, record {index}", f"{identifier}:{index}", item
            else:
                yield place, identifier, data


def _parse(text: str) -> Any:
    """Telegram Desktop writes a control character as \\x0B, which JSON does not allow."""
    if "\\x" in text:
        text = _ESCAPE.sub(lambda match: f"\\u00{match[1]}" if match[1] else match[0], text)
    return parse_json(text)


def _is_one_value(start: bytes, is_named_json: bool) -> bool:
    first, _, rest = start.partition(b"\n")
    first, rest = first.strip(), rest.lstrip()
    # However broken the first line is, only an array or a key can lead on to a second object.
    leads_on = first.count(b"[") > first.count(b"]") or first.endswith(b":")
    if rest.startswith(b"{") and (not leads_on or re.match(rb".*\}\s*\n\s*\{", rest)):
        return False
    opens_block = first.endswith((b"{", b"[", b",")) or (first.startswith(b"[") and not rest)
    return bool(start) and (is_named_json or opens_block)


def _records_in(data: Any, text_names: Sequence[str], name: str) -> Iterable[Any]:
    if chats := telegram.find_chats(data):
        return chain.from_iterable(map(telegram.read_messages, chats))
    if not isinstance(data, dict):
        return data if isinstance(data, list) else [data]
    if lists := _lists_of_texts(data, text_names):
        if _has_text(data, text_names):
            note(f"{name!r}: the list {next(iter(lists))!r} is read, and not the text above it")
        return _only(lists)
    key = names.find(data, text_names)
    if key and all(isinstance(column, list | dict) for column in data.values()):
        return _from_columns(data)
    others = [found for _, found in _lists_in(data)]
    if len(others) == 1 and key is None:
        return others[0]
    return [data]


def _answer_in_line(data: dict[str, Any], text_names: Sequence[str], name: str) -> list[Any]:
    """A line with a text of its own is a record, whatever else it holds."""
    if not (lists := _lists_of_texts(data, text_names)):
        return []
    if _has_text(data, text_names):
        note(f"{name!r}: each line's own text is read, and not its list {next(iter(lists))!r}")
        return []
    return _only(lists)


def _lists_of_texts(data: dict[str, Any], text_names: Sequence[str]) -> dict[str, list[Any]]:
    """Those of an API's answer, such as {"response": {"count": 2, "items": [{…}, {…}]}}."""
    if not (found := list(_lists_in(data))):
        return {}
    signs_of_record = _has_text(data, text_names), names.find(data, names.ID)
    if all(signs_of_record):
        return {}
    return {
        path: items
        for path, items in found
        # A post with "comments" is a record, and a heading with "items" is not.
        if not any(signs_of_record) or path.split(".")[-1].lower() in _CONTENTS
        if any(isinstance(item, dict) and names.find(item, text_names) for item in items)
    }


def _only(lists: dict[str, list[Any]]) -> list[Any]:
    if len(lists) > 1:
        raise OttenokError(f"the lists {list(lists)[:20]} all hold texts; keep one in a file")
    return next(iter(lists.values()))


def _has_text(data: dict[str, Any], text_names: Sequence[str]) -> bool:
    """The "ok" of {"message": "ok", "items": […]} is none."""
    return any(
        isinstance(text := data[key], str | None)
        and (names.fold(key) != "message" or not (text or "").isascii())
        for key in names.find_all(data, text_names)
    )


def _lists_in(data: dict[str, Any], depth: int = 4) -> Iterator[tuple[str, list[Any]]]:
    """Lists of objects, with their paths."""
    for key, value in data.items():
        if isinstance(value, list) and value and isinstance(value[0], dict):
            yield key, value
        elif isinstance(value, dict) and depth:
            yield from ((f"{key}.{path}", found) for path, found in _lists_in(value, depth - 1))


def _from_columns(data: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """pandas writes {"text": {"0": "…", "1": "…"}}, and others {"text": ["…", "…"]}."""
    rows: defaultdict[str, dict[str, Any]] = defaultdict(dict)
    for name, column in data.items():
        for index, cell in column.items() if isinstance(column, dict) else enumerate(column):
            rows[str(index)][name] = cell
    return iter(rows.values())
