"""Contexts: sentences with one ordered pair of mentions marked."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Literal, NamedTuple, get_args

from ottenok.document import Document, Entity, Span
from ottenok.model.reading import Mention
from ottenok.papers.terms import Lexicons, Term
from ottenok.text.names import country_of, is_state
from ottenok.text.words import split_words, word_range

Label = Literal["positive", "negative", "neutral"]
LABELS: tuple[Label, ...] = get_args(Label)

REACH = 20
"""The farthest apart, in terms, that two mentions make a context."""
NEUTRAL_ODDS = 0.5
"""Small models are too sure of neutral on new text. Chosen on RuSentRel's training articles."""
_MARGIN = 5
_ANYWHERE = -1


class Standing(NamedTuple):
    """What only the whole document tells about a pair."""

    subject_frequency: float = 0
    object_frequency: float = 0
    subject_order: float = 0
    object_order: float = 0
    shared_contexts: float = 0


class Context(NamedTuple):
    terms: tuple[Term, ...]
    subject: int
    object: int
    """The participants' places among the terms."""
    label: Label = "neutral"
    document: str | int | None = None
    sentence: int = 0
    pair: tuple[str, str] = ("", "")
    standing: Standing = Standing()

    @property
    def distance(self) -> int:
        return abs(self.subject - self.object)

    @property
    def between(self) -> tuple[Term, ...]:
        return self.terms[min(self.subject, self.object) + 1 : max(self.subject, self.object)]

    def window(self) -> "Context":
        """What a network reads: the participants, the stretch between, and a little around."""
        start = max(0, min(self.subject, self.object) - _MARGIN)
        terms = self.terms[start : max(self.subject, self.object) + _MARGIN + 1]
        return Context(terms, self.subject - start, self.object - start, *self[3:])

    def masked(self, subject: str, target: str, other: str) -> list[str]:
        texts = [other if term.kind == "entity" else term.text for term in self.terms]
        texts[self.subject], texts[self.object] = subject, target
        return texts


def near_pairs(places: Mapping[int, int], reach: int = REACH) -> Iterator[tuple[int, int]]:
    """Ordered pairs of the mentions within reach of each other. Places come in rising order."""
    indices = list(places)
    for at, first in enumerate(indices):
        for second in indices[at + 1 : at + 1 + reach]:
            if places[second] - places[first] <= reach:
                yield from ((first, second), (second, first))


def contexts_of(document: Document, lexicons: Lexicons, reach: int = REACH) -> list[Context]:
    """A context takes its pair's label, unless the attitude's evidence names other sentences."""
    labels: dict[tuple[str, str, int], Label] = {
        (attitude.subject, attitude.object, sentence): attitude.label
        for attitude in document.attitudes
        for sentence in [e.sentence for e in attitude.evidence] or [_ANYWHERE]
    }
    contexts = []
    for number, placed in _mentions_by_sentence(document).items():
        if len(placed) < 2:
            continue
        sentence = document.sentences[number]
        words = split_words(document.text, sentence.start, sentence.end)
        ranges = [(Mention(*word_range(words, *span), e.type), e.name) for span, e in placed]
        ranges = [(mention, name) for mention, name in ranges if mention.start < mention.end]
        terms, places = lexicons.terms([word.text for word in words], [m for m, _ in ranges])
        for first, second in near_pairs(places, reach):
            pair = ranges[first][1], ranges[second][1]
            if pair[0] != pair[1]:
                label = labels.get((*pair, number)) or labels.get((*pair, _ANYWHERE), "neutral")
                ends = places[first], places[second]
                contexts.append(Context(terms, *ends, label, document.id, number, pair))
    return contexts


def with_standing(contexts: list[Context], document: Document) -> list[Context]:
    entities = sorted((e for e in document.entities if e.mentions), key=lambda e: min(e.mentions))
    total = sum(len(entity.mentions) for entity in entities)
    frequency = {entity.name: len(entity.mentions) / total for entity in entities}
    order = {entity.name: index / len(entities) for index, entity in enumerate(entities)}
    standings = {
        (a, b): Standing(frequency[a], frequency[b], order[a], order[b], count)
        for (a, b), count in Counter(context.pair for context in contexts).items()
    }
    return [context._replace(standing=standings[context.pair]) for context in contexts]


def distant_contexts(document: Document, lexicons: Lexicons) -> list[Context]:
    """In a corpus labelled by rules an unlabelled pair is unknown, not neutral.

    The paper's rule for neutral pairs stands in: someone followed by a place that is no state.
    """
    related = {frozenset((a.subject, a.object)) for a in document.attitudes}
    return [
        context
        for context in contexts_of(document, lexicons)
        if context.label != "neutral"
        or (
            context.subject < context.object
            and frozenset(context.pair) not in related
            and _is_mere_place(context.terms[context.object])
            and not _is_mere_place(context.terms[context.subject])
        )
    ]


@lru_cache(maxsize=50_000)
def statehood(name: str) -> tuple[bool, bool]:
    """Whether the name is a state's, and whether it is a capital's or a government's."""
    return is_state(name), country_of(name) is not None


def _is_mere_place(term: Term) -> bool:
    return term.tag == "LOC" and not any(statehood(term.text))


def _mentions_by_sentence(document: Document) -> dict[int, list[tuple[Span, Entity]]]:
    starts = [sentence.start for sentence in document.sentences]
    mentions = ((span, entity) for entity in document.entities for span in entity.mentions)
    placed = defaultdict(list)
    for span, entity in sorted(mentions, key=lambda mention: mention[0]):
        if number := bisect_right(starts, span[0]):
            placed[number - 1].append((span, entity))
    return placed
