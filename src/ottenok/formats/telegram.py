"""Telegram Desktop's exports, as JSON or HTML, of one chat or of a whole account."""

import re
from collections.abc import Iterator
from typing import Any

_KEPT = ("date", "from", "author", "forwarded_from", "reply_to_message_id")
_PAGE = re.compile(r'<title>\s*Exported Data\s*</title>.*?class="page_wrap"', re.DOTALL)
_DATE = re.compile(r"(\d\d)\.(\d\d)\.(\d{4}) (\d\d:\d\d:\d\d).*")


def find_chats(data: Any) -> list[dict[str, Any]]:
    """The export's chats; none if the data is something else."""
    if not isinstance(data, dict):
        return []
    chats = [data]
    for key in ("chats", "left_chats"):
        if isinstance(group := data.get(key), dict) and isinstance(group.get("list"), list):
            chats += group["list"]
    return [
        chat
        for chat in chats
        if isinstance(chat, dict) and "type" in chat and isinstance(chat.get("messages"), list)
    ]


def read_messages(chat: dict[str, Any]) -> Iterator[Any]:
    """Input records for the messages that have text."""
    for message in chat["messages"]:
        if not isinstance(message, dict):
            yield message
        elif message.get("type") != "service" and message.get("text"):
            # Message numbers start again in each chat.
            identifier = f"{chat.get('id', chat.get('name'))}/{message.get('id')}"
            record = {"id": identifier, "text": _join(message["text"]), "chat": chat.get("name")}
            yield record | {key: message[key] for key in _KEPT if key in message}


def _join(text: Any) -> Any:
    """Formatted text comes as a list of strings and of objects that each hold one."""
    if not isinstance(text, list):
        return text
    return "".join(str(part.get("text", "") if isinstance(part, dict) else part) for part in text)


def is_export(page: str) -> bool:
    return bool(_PAGE.search(page[:3000]))


def chat_of(tree: Any, senders: dict[str, str]) -> dict[str, Any]:
    """An HTML page's chat, shaped as in the JSON export.

    `senders` keeps each chat's last sender, whose run of messages may go on in the next page.
    """
    name = _words(tree.xpath(f".//{_div('page_header')}//{_div('text')}"))
    for line_break in tree.iter("br"):
        line_break.tail = f"\n{line_break.tail or ''}"
    messages, forwarder = [], ""
    for block in tree.xpath(f".//{_div('message')}[{_has('default')}]"):
        body = _div("body")
        if sender := block.xpath(f"{body}/{_div('from_name')}"):
            senders[name] = (sender[0].text or "").strip()
        forwarded = block.xpath(f"{body}/{_div('forwarded')}")
        if origin := block.xpath(f"{body}/{_div('forwarded')}/{_div('from_name')}"):
            forwarder = (origin[0].text or "").strip()
        date = block.xpath(f"string({body}/{_div('date')}/@title)")
        reply = re.search(r"message(\d+)", block.xpath(f"string(.//{_div('reply_to')}/a/@href)"))
        message = {
            "id": block.get("id", "").removeprefix("message"),
            "text": _words(block.xpath(f"({body} | {body}/{body})/{_div('text')}")),
            "date": _DATE.sub(r"\3-\2-\1T\4", date),
            "from": senders.get(name),
            "author": _words(block.xpath(f".//{_div('signature')}")),
            "forwarded_from": forwarded and forwarder,
            "reply_to_message_id": reply and int(reply[1]),
        }
        messages.append({key: value for key, value in message.items() if value})
    return {"name": name, "messages": messages}


def _div(kind: str) -> str:
    return f"div[{_has(kind)}]"


def _has(kind: str) -> str:
    return f"contains(concat(' ', @class, ' '), ' {kind} ')"


def _words(elements: list[Any]) -> str:
    return "\n".join(element.text_content().strip() for element in elements)
