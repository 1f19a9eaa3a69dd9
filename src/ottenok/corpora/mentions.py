"""From a corpus's nested mentions to the flat proper names that Ottenok finds."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ottenok.corpora.labels import unique_name
from ottenok.document import Document, Entity, EntityType, Sentence, Span
from ottenok.text.morphology import parses
from ottenok.text.sentences import split_sentences

_QUOTES = {"«": "»", '"': '"', "“": "”", "„": "“"}
_PROPER = {"Geox", "Orgn", "Name", "Surn", "Trad", "Abbr"}
_SENTENCE_OPENING = re.compile(r"[\W_]*")


class CorpusName(NamedTuple):
    start: int
    end: int
    type: EntityType
    group: str
    """What the mentions of one entity share."""
    normal_form: str = ""


def named_document(identifier: str, text: str, mentions: Iterable[CorpusName]) -> Document:
    """The outermost proper names among the mentions, grouped into entities."""
    sentences = split_sentences(text)
    openings = {m.end() for start, _ in sentences if (m := _SENTENCE_OPENING.match(text, start))}
    trimmed = (
        CorpusName(*_without_quotes(text, m.start, m.end), m.type, m.group, m.normal_form)
        for m in mentions
    )
    groups = defaultdict(list)
    for mention in _outermost(m for m in trimmed if _is_proper(text, m, m.start in openings)):
        groups[mention.group, mention.type].append(mention)
    entities: dict[str, Entity] = {}
    for (_, kind), group in groups.items():
        longest = max((text[m.start : m.end] for m in group), key=len)
        name = unique_name(next((m.normal_form for m in group if m.normal_form), longest), entities)
        entities[name] = Entity(name, kind, tuple((m.start, m.end) for m in group))
    return Document(
        text,
        identifier,
        sentences=tuple(Sentence(*span) for span in sentences),
        entities=tuple(entities.values()),
    )


def _without_quotes(text: str, start: int, end: int) -> Span:
    """Quotes around a name are left out; a quote that opens inside it is closed."""
    surface = text[start:end]
    start, end = end - len(surface.lstrip()), start + len(surface.rstrip())
    for opening, closing in _QUOTES.items():
        inner = text[start:end].removeprefix(opening).removesuffix(closing)
        if opening not in inner and closing not in inner:
            start += text.startswith(opening, start, end)
            end = start + len(inner)
        elif _is_open(text[start:end], opening, closing) and text.startswith(closing, end):
            end += 1
    return start, end


def _is_open(surface: str, opening: str, closing: str) -> bool:
    if opening == closing:
        return surface.count(opening) % 2 == 1
    return surface.count(opening) > surface.count(closing)


def _is_proper(text: str, mention: CorpusName, opens_sentence: bool) -> bool:
    surface = text[mention.start : mention.end]
    if surface == surface.lower():
        return False
    if not opens_sentence or mention.type == "PER" or surface[1:] != surface[1:].lower():
        return True
    if text[mention.start - 1 : mention.start] in _QUOTES and text[mention.end :][:1] in '»"”“':
        return True
    # Only the start of the sentence may have given it its capital.
    if " " in surface:
        return surface.lower() not in text
    tags = [parse.tag for parse in parses(surface)]
    if "ADJF" in tags[0] and not any("NOUN" in tag for tag in tags):
        return False
    return not parses(surface)[0].is_known or any(
        "NOUN" in tag and tag.grammemes & _PROPER for tag in tags
    )


def _outermost(mentions: Iterable[CorpusName]) -> Iterator[CorpusName]:
    reached = 0
    for mention in sorted(mentions, key=lambda m: (m.start, -m.end)):
        if mention.start >= reached:
            reached = mention.end
            yield mention
