"""Telegram Desktop's JSON export, of one chat or of a whole account."""

from collections.abc import Iterator
from typing import Any

_KEPT = ("date", "from", "author", "forwarded_from", "reply_to_message_id")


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
