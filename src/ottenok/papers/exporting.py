"""Contexts as files, for training elsewhere."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ottenok.formats import write_table
from ottenok.papers.contexts import Context
from ottenok.storage.atomic import atomic
from ottenok.storage.values import json_line

FORMAT_VERSION = 1
RELATIONS = "rel2id.json"
_RELATION_IDS = {"NA": 0, "positive": 1, "negative": 2}


def write_contexts(path: Path, contexts: Iterable[Context], format: str) -> None:
    """The format is jsonl, opennre, or that of a table, which the extension then tells."""
    if format not in ("jsonl", "opennre"):
        write_table(path, map(_row, contexts))
        return
    with atomic(path) as draft, draft.open("wb") as file:
        file.writelines(map(json_line, map(_row if format == "jsonl" else _opennre, contexts)))
    if format == "opennre":
        with atomic(path.with_name(RELATIONS)) as draft:
            draft.write_text(json.dumps(_RELATION_IDS) + "\n", "utf-8")


def _row(context: Context) -> dict[str, Any]:
    row = {
        "version": FORMAT_VERSION,
        "document": context.document,
        "sentence": context.sentence,
        "label": context.label,
        "text": " ".join(term.text for term in context.terms),
        "masked": " ".join(context.masked("#S", "#O", "#E")),
    }
    places = context.subject, context.object
    for role, name, place in zip(("subject", "object"), context.pair, places, strict=True):
        term = context.terms[place]
        start = sum(len(earlier.text) + 1 for earlier in context.terms[:place])
        row[role] = name
        row |= {f"{role}_type": term.tag, f"{role}_start": start}
        row[f"{role}_end"] = start + len(term.text)
    return row


def _opennre(context: Context) -> dict[str, Any]:
    words = [term.text.split() for term in context.terms]

    def participant(name: str, place: int) -> dict[str, Any]:
        start = sum(map(len, words[:place]))
        identifier = f"{context.document}:{name}"  # OpenNRE makes a bag of each pair of ids.
        return {"name": name, "id": identifier, "pos": [start, start + len(words[place])]}

    return {
        "token": [word for term in words for word in term],
        "h": participant(context.pair[0], context.subject),
        "t": participant(context.pair[1], context.object),
        "relation": "NA" if context.label == "neutral" else context.label,
    }
