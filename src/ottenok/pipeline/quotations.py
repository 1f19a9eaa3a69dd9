"""Who says the sentences of a quotation that names its speaker only at one end."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ottenok.model.reading import Mention, Reader, Stance
from ottenok.pipeline.passage import Passage

_LONGEST_QUOTATION = 12
_QUOTE = re.compile('[«»"“”„]')
_DASHES = ("—", "–", "-")
_ATTRIBUTION_LENGTH = 16
_ATTRIBUTION = ("»", ",", "—", "заявил", "он", ".")


class Quotation(NamedTuple):
    sentences: range
    """Those that do not name the speaker themselves."""
    speaker: int


def find_quotations(text: str, passages: Sequence[Passage]) -> Iterator[Quotation]:
    opened: list[tuple[int, int]] = []
    for number, passage in enumerate(passages):
        if opened and number - opened[0][0] > _LONGEST_QUOTATION:
            opened.clear()
        if not _QUOTE.search(text, *passage.span):
            continue
        for index, word in enumerate(passage.words):
            if not _QUOTE.match(word.text):
                continue
            is_after_space = not word.start or text[word.start - 1] in " \t\r\n\u00a0(:"
            if word.text[0] in "«„" or (word.text[0] in '"“' and is_after_space):
                opened.append((number, index))
            elif opened:
                first, opening = opened.pop()
                if first == number:
                    continue
                if (speaker := _speaker_after(passage, index)) is not None:
                    yield Quotation(range(first, number), speaker)
                elif (speaker := _speaker_before(passages[first], opening)) is not None:
                    yield Quotation(range(first + 1, number + 1), speaker)


def speaker_stances(reader: Reader, passage: Passage) -> Iterator[Stance]:
    """The stances of the speaker, who has the index after the passage's last name.

    The sentence is read again as if it ended with «, — заявил он», a form that the model knows.
    """
    names = [mention for mention in passage.reading.mentions if mention.type]
    if not names:
        return
    words = [word.text for word in passage.words]
    while len(words) > max(name.end for name in names) and not words[-1][0].isalnum():
        words.pop()
    opening = () if _QUOTE.match(words[0]) else ("«",)
    quoted = (*opening, *words, *_ATTRIBUTION)
    shifted = [
        Mention(start + len(opening), end + len(opening), kind) for start, end, kind in names
    ]
    reading = reader.read(quoted, (*shifted, Mention(len(quoted) - 2, len(quoted) - 1, "PER")))
    yield from (s for s in reading.stances if s.subject == len(names) and s.object < len(names))


def _speaker_after(passage: Passage, closing: int) -> int | None:
    if not any(word.text in _DASHES for word in passage.words[closing + 1 : closing + 3]):
        return None
    return _first_person(passage, range(closing, closing + _ATTRIBUTION_LENGTH))


def _speaker_before(passage: Passage, opening: int) -> int | None:
    follows_colon = opening > 0 and passage.words[opening - 1].text == ":"
    return _first_person(passage, range(opening)) if follows_colon else None


def _first_person(passage: Passage, places: range) -> int | None:
    """Not an organisation: in «цитирует его ТАСС» the agency only reports."""
    people = [
        (mention.start, owner)
        for mention, owner in zip(passage.reading.mentions, passage.owners, strict=True)
        if mention.start in places and mention.type in ("PER", None) and owner is not None
    ]
    return min(people)[1] if people else None
