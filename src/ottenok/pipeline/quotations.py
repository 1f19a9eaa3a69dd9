"""Who says the sentences of a quotation that names its speaker only at one end."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from ottenok.document import Span
from ottenok.model.reading import Mention, Reader
from ottenok.pipeline.passage import Passage
from ottenok.text.anaphors import state_of_adjective
from ottenok.text.words import Word

_LONGEST_QUOTATION, _LONGEST_SUMMARY = 12, 40
_HEADING = re.compile(
    r"(?:заявлени|заявил|сказал|главное|тезис|интервью|выступлени).{0,200}:$", re.I
)
_BULLET = re.compile(r"[-–—•▪►●]|[\u2190-\u2bff\U0001f000-\U0001faff]")
_CLOSING = '.,;!?…»"”'
_QUOTE = re.compile('[«»"“”„]')
_DASHES = ("—", "–", "-")
_ATTRIBUTION_LENGTH = 16
_ATTRIBUTION = ("»", ",", "—", "заявил", "он", ".")


class Speaker(NamedTuple):
    entity: int
    span: Span


class Quotation(NamedTuple):
    sentences: range
    """Those that do not name the speaker themselves."""
    speaker: Speaker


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


def find_summaries(text: str, passages: Sequence[Passage]) -> Iterator[Quotation]:
    """«Главное из заявлений Ковача:», and a list of what he said."""
    for number, passage in enumerate(passages[:-1]):
        if not (
            _HEADING.search(text, *passage.span)
            and _BULLET.match(text, passages[number + 1].span[0])
        ):
            continue
        if (
            len(
                {
                    o
                    for m, o in zip(passage.reading.mentions, passage.owners, strict=True)
                    if m.type == "PER"
                }
            )
            != 1
        ):
            continue
        end = number + 1
        while end < min(len(passages), number + _LONGEST_SUMMARY) and (
            _BULLET.match(text, passages[end].span[0])
            or "\n" not in text[passages[end - 1].span[1] : passages[end].span[0]]
        ):
            end += 1
        if speaker := _first_person(passage, range(len(passage.words))):
            yield Quotation(range(number + 1, end), speaker)


def attribute_quotations(text: str, passages: list[Passage], reader: Reader) -> None:
    """Read each quoted sentence again as if it ended with «, — заявил он», a form that the model
    knows. The added words have no width, but «он» stands where the speaker is named."""
    quotations = chain(find_summaries(text, passages), find_quotations(text, passages))
    speakers = {
        number: quotation.speaker for quotation in quotations for number in quotation.sentences
    }
    numbers = [number for number in speakers if _may_take_sides(passages[number])]
    reworded = [_as_quoted(passages[number], speakers[number]) for number in numbers]
    encoded = reader.encode([tuple(word.text for word in words) for words in reworded])
    for number, words, sentence in zip(numbers, reworded, encoded, strict=True):
        plain = passages[number]
        shift = int(words[0] != plain.words[0])
        names = [
            Mention(a + shift, b + shift, kind) for a, b, kind in plain.reading.mentions if kind
        ]
        reading = reader.read(sentence, names)
        own = range(shift, len(words) - len(_ATTRIBUTION))
        reading = reading._replace(
            sentiment=plain.reading.sentiment,
            verdict=plain.reading.verdict,
            expressions=tuple(
                e for e in reading.expressions if e.start in own and e.end - 1 in own
            ),
        )
        known = dict(
            zip(map(plain.characters_of, plain.reading.mentions), plain.owners, strict=True)
        )
        known[speakers[number].span] = speakers[number].entity
        quoted = Passage(plain.span, words, reading, plain.owners[: len(names)])
        quoted.owners.extend(
            known.get(quoted.characters_of(m)) for m in reading.mentions[len(names) :]
        )
        passages[number] = quoted


def _may_take_sides(passage: Passage) -> bool:
    reading = passage.reading
    is_plain = not any(m.type for m in reading.mentions) and all(
        e.chance < 0.3 for e in reading.expressions
    )
    # A mixed sentence keeps the two halves that were found in it.
    return not is_plain and (
        bool(reading.mentions) or reading.sentiment[-1] < max(reading.sentiment)
    )


def _as_quoted(passage: Passage, speaker: Speaker) -> list[Word]:
    words, least = list(passage.words), max((m.end for m in passage.reading.mentions), default=1)
    while len(words) > least and words[-1].text[0] in _CLOSING:
        words.pop()
    start, end = passage.span[0], words[-1].end
    opening = [] if _QUOTE.match(words[0].text) else [Word(start, start, "«")]
    closing = [Word(*(speaker.span if text == "он" else (end, end)), text) for text in _ATTRIBUTION]
    return [*opening, *words, *closing]


def _speaker_after(passage: Passage, closing: int) -> Speaker | None:
    if not any(word.text in _DASHES for word in passage.words[closing + 1 : closing + 3]):
        return None
    return _first_person(passage, range(closing, closing + _ATTRIBUTION_LENGTH))


def _speaker_before(passage: Passage, opening: int) -> Speaker | None:
    follows_colon = opening > 0 and passage.words[opening - 1].text == ":"
    return _first_person(passage, range(opening)) if follows_colon else None


def _first_person(passage: Passage, places: range) -> Speaker | None:
    """Not an organisation: in «цитирует его ТАСС» the agency only reports."""
    people = [
        (mention.start, Speaker(owner, passage.characters_of(mention)))
        for mention, owner in zip(passage.reading.mentions, passage.owners, strict=True)
        if mention.start in places
        and mention.type in ("PER", None)
        and owner is not None
        and not state_of_adjective(passage.words[mention.start].text.lower())
    ]
    return min(people)[1] if people else None
