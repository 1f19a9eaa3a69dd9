"""How a labelled Document becomes training sentences."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from ottenok.document import (
    PARTY_TYPES,
    SENTIMENTS,
    SIGNS,
    Document,
    Entity,
    EntityType,
    Opinion,
    Sentence,
    Span,
)
from ottenok.model.inputs import WINDOW
from ottenok.model.outputs import ANSWERS, IMPLIED, NAME_TYPES, NONE, STATED, TONE, Floats
from ottenok.model.reading import Mention
from ottenok.nn.example import Example, LabelledExpression, Task
from ottenok.text.markup import mask_markup
from ottenok.text.words import Word, split_words, word_range

WEAK = 0.55
"""The share that a doubtful label gets."""
MOST_PAIRED = 12
"""Sentences with more mentions are lists; their pairs would swamp a batch."""
_WEAK_AS_STATED, _WEAK_AS_IMPLIED = 0.3, 0.75


def examples_of(
    document: Document, tasks: Collection[Task], name_types: tuple[EntityType, ...] = NAME_TYPES
) -> Iterator[Example]:
    """An example per sentence, labelled for the tasks that the document's corpus speaks to.

    With "opinions" among the tasks, attitudes and tones follow from the opinions.
    """
    text, anaphors = mask_markup(document.text), document.meta.get("anaphors", ())
    opinions = defaultdict(list)
    for opinion in document.opinions:
        opinions[opinion.sentence].append(opinion)
    verdict = document.meta.get("verdict", document.sentiment)
    for index, sentence in enumerate(document.sentences):
        words = split_words(text, sentence.start, sentence.end)
        if not 0 < len(words) <= WINDOW:
            continue
        ranges = {
            word_range(words, start, end): entity
            for entity in document.entities
            for start, end in entity.mentions
            if sentence.start <= start < sentence.end
        }
        found = sorted((span, entity) for span, entity in ranges.items() if span[0] < span[1])
        mentions = tuple(
            Mention(*s, None if e.name in anaphors else _tagged_type(e)) for s, e in found
        )
        expressions = _expressions(words, opinions[index]) if "opinions" in tasks else None
        if not 0 < len(mentions) <= MOST_PAIRED:
            relations = None
        elif expressions is None:
            relations = _relations(document, index, [entity for _, entity in found])
        else:
            relations = _relations_behind(expressions, mentions)
        yield Example(
            tuple(word.text for word in words),
            mentions,
            name_types if "names" in tasks else (),
            _shares(sentence) if "sentiment" in tasks else None,
            _shares(Sentence(0, 0, verdict)) if "verdict" in tasks and verdict else None,
            _only(tasks, relations),
            expressions,
        )


def with_expressions(example: Example, expressions: tuple[LabelledExpression, ...]) -> Example:
    """With those opinions, and the attitudes and tones that follow from them."""
    is_paired = 0 < len(example.mentions) <= MOST_PAIRED
    relations = _relations_behind(expressions, example.mentions) if is_paired else None
    return replace(example, expressions=expressions, relations=relations)


def _tagged_type(entity: Entity) -> EntityType:
    return "LOC" if entity.type == "GEO" else entity.type  # The gazetteer tells states apart.


def _shares(sentence: Sentence) -> Floats:
    scores = sentence.scores or {sentence.sentiment: 1.0}
    return np.array([scores.get(label, 0.0) for label in SENTIMENTS], np.float32)


def _expressions(
    words: Sequence[Word], opinions: Sequence[Opinion]
) -> tuple[LabelledExpression, ...]:
    """Opinions in the same words are one expression. A pair given both ways makes it mutual."""

    def ranges(spans: list[Span | None]) -> tuple[Span, ...]:
        found = {word_range(words, *span) for span in spans if span}
        return tuple(sorted(span for span in found if span[0] < span[1]))

    groups = defaultdict(list)
    for opinion in opinions:
        groups[ranges([opinion.expression]), opinion.label].append(opinion)
    found = []
    for (spans, sign), group in groups.items():
        pairs = {(o.holder, o.target) for o in group}
        kept = [
            o
            for o in group
            if not (o.holder and o.target and o.holder > o.target and (o.target, o.holder) in pairs)
        ]
        roles = [o.target for o in kept], [o.holder for o in kept], [o.reason for o in kept]
        share, is_mutual = max(o.confidence for o in group), len(kept) < len(group)
        found += [
            LabelledExpression(s, sign, share, tuple(map(ranges, roles)), is_mutual) for s in spans
        ]
    return tuple(found)


def _relations(document: Document, sentence: int, entities: list[Entity]) -> Floats:
    signs = np.zeros((len(entities), len(entities), len(ANSWERS), NONE), np.float32)
    attitudes = {
        (attitude.subject, attitude.object): attitude
        for attitude in document.attitudes
        if not attitude.evidence or any(e.sentence == sentence for e in attitude.evidence)
    }
    for (row, subject), (column, target) in product(enumerate(entities), repeat=2):
        if attitude := attitudes.get((subject.name, target.name)):
            signs[row, column, [IMPLIED, STATED], SIGNS.index(attitude.label)] = attitude.confidence
        if row == column and subject.sentiment in SIGNS:
            share = WEAK if subject.name in document.meta.get("weak_tones", ()) else 1
            signs[row, row, TONE, SENTIMENTS.index(subject.sentiment)] = share
    relations = _completed(signs)
    for (row, subject), (column, target) in product(enumerate(entities), repeat=2):
        if subject is target and (row != column or subject.sentiment == "mixed"):
            relations[row, column] = 0
    return relations


def _relations_behind(
    expressions: Sequence[LabelledExpression], mentions: Sequence[Mention]
) -> Floats:
    def among(spans: Sequence[Span]) -> list[int]:
        """The mentions that make up at least half of one of the spans."""
        return [
            index
            for index, (start, end, _) in enumerate(mentions)
            if any(2 * (min(end, b) - max(start, a)) >= b - a for a, b in spans)
        ]

    signs = np.zeros((len(mentions), len(mentions), len(ANSWERS), NONE), np.float32)
    is_party = [mention.type in (*PARTY_TYPES, None) for mention in mentions]
    for _, sign, share, (target_spans, holder_spans, _), is_mutual in expressions:
        holders, targets = among(holder_spans), among(target_spans)
        view = signs[..., SIGNS.index(sign)]
        pairs = [*product(holders, targets), *(product(targets, holders) if is_mutual else ())]
        shares = (1.0, 1.0) if share == 1 else (_WEAK_AS_STATED, _WEAK_AS_IMPLIED)
        for holder, target in pairs:
            if is_party[holder] and is_party[target]:
                place = holder, target, [STATED, IMPLIED]
                view[place] = np.maximum(view[place], shares)
        for target in targets + holders * is_mutual:
            view[target, target, TONE] = max(view[target, target, TONE], share)
    return _completed(signs)


def _completed(signs: Floats) -> Floats:
    """With the share of "none". Only a mention with itself has a tone, and two an attitude."""
    signs = signs / np.maximum(1, signs.sum(-1, keepdims=True))
    return with_known_cells(np.concatenate([signs, 1 - signs.sum(-1, keepdims=True)], -1))


def with_known_cells(relations: Floats) -> Floats:
    is_self = np.eye(len(relations), dtype=bool)
    relations[is_self, STATED] = relations[is_self, IMPLIED] = relations[~is_self, TONE] = 0
    return relations


def _only(tasks: Collection[Task], relations: Floats | None) -> Floats | None:
    if relations is None:
        return None
    relations[:, :, [answer not in tasks for answer in ANSWERS]] = 0
    return relations if relations.any() else None
