"""What the page shows of a document: its sentences, and what to mark in them.

A quote is a sentence's number with marks, each [start, end, role]. Offsets are the document's.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property
from typing import Any

from ottenok.document import SENTIMENTS, Attitude, Document, Entity, Evidence, Opinion, Sign, Span
from ottenok.text.frames import Lexicon
from ottenok.text.words import split_words
from ottenok.web.rows import bare_tones

Quote = dict[str, Any]


class Excerpt:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._starts = [sentence.start for sentence in document.sentences]
        self._entities = {entity.name: entity for entity in document.entities}

    @cached_property
    def attitudes(self) -> list[list[Quote]]:
        return [[self._evidence(a, e) for e in a.evidence] for a in self._document.attitudes]

    @cached_property
    def opinions(self) -> list[list[Quote]]:
        """In the order of the row's."""
        return [
            *([self._opinion(opinion)] for opinion in self._document.opinions),
            *(self._mentioning(entity, sign) for entity, sign in bare_tones(self._document)),
        ]

    def to_dict(self, kept: Collection[int] | None = None) -> dict[str, Any]:
        """`kept` names the sentences to include; by default, all."""
        every = range(len(self._starts))
        kept = every if kept is None else kept
        mentions = defaultdict(list)
        for number, entity in enumerate(self._document.entities if kept else ()):
            for span in entity.mentions:
                mentions[self._sentence_of(span)].append((*span, number))

        def fitting(lists: list[list[Quote]]) -> list[list[Quote]]:
            return [[q for q in quotes if all(i in kept for i in needs(q))] for quotes in lists]

        return {
            "whole": len(kept) == len(every),
            "sentences": [self._sentence(index, mentions[index]) for index in sorted(kept)],
            "attitudes": fitting(self.attitudes),
            "opinions": fitting(self.opinions),
        }

    def _sentence(self, index: int, mentions: list[tuple[int, int, int]]) -> dict[str, Any]:
        text, sentences = self._document.text, self._document.sentences
        sentence = sentences[index]
        is_read = sentence.language == self._document.language == "ru"
        return {
            "index": index,
            "start": sentence.start,
            "text": sentence.text,
            "sentiment": SENTIMENTS.index(sentence.sentiment) if is_read else None,
            "mentions": mentions,
            "opens": index > 0 and "\n" in text[sentences[index - 1].end : sentence.start],
        }

    def _sentence_of(self, span: Span) -> int:
        return max(0, bisect_right(self._starts, span[0]) - 1)

    def _evidence(self, attitude: Attitude, evidence: Evidence) -> Quote:
        index = evidence.sentence
        expression = evidence.expression or self._frame(evidence)
        marks = [
            *self._party(attitude.subject, evidence.subject, index, "subject"),
            *self._party(attitude.object, evidence.object, index, "object"),
            (expression, "expression"),
            (evidence.reason, "reason"),
        ]
        unplaced = {"frame": evidence.frame} if evidence.frame and not expression else {}
        return self._quote(index, marks) | unplaced

    def _opinion(self, opinion: Opinion) -> Quote:
        marks = [
            (opinion.holder, "subject"),
            *self._party(opinion.topic, opinion.target, opinion.sentence, "target"),
            (opinion.expression, "expression"),
            (opinion.reason, "reason"),
        ]
        spans = {"expression": opinion.expression, "target": opinion.target}
        return self._quote(opinion.sentence, marks) | spans

    def _party(
        self, name: str | None, given: Span | None, index: int, role: str
    ) -> list[tuple[Span | None, str]]:
        """The party's words in the sentence; for a pronoun, also the name that it points to."""
        mentions = sorted(self._entities[name].mentions) if name in self._entities else []
        sentence = self._document.sentences[index]
        here = [span for span in mentions if sentence.start <= span[0] < sentence.end]
        if given and any(start < given[1] and given[0] < end for start, end in here):
            return [(given, role)]
        earlier = [span for span in mentions if span[0] < sentence.start]
        return [(span, role) for span in (given, *(here or earlier[-1:] or mentions[:1]))]

    def _frame(self, evidence: Evidence) -> Span | None:
        """Results of 0.1.0 name the frame, and do not say where it stands."""
        if not evidence.frame:
            return None
        sentence = self._document.sentences[evidence.sentence]
        words = split_words(self._document.text, sentence.start, sentence.end)
        for match in Lexicon.load().find(words):
            if match.entry == evidence.frame:
                follows_not = match.negated and words[match.start - 1].text.lower() == "не"
                return words[match.start - follows_not].start, words[match.end - 1].end
        return None

    def _mentioning(self, entity: Entity, sign: Sign) -> list[Quote]:
        """The sentences that name the entity; if some are of its tone's sign, only those."""
        marks: dict[int, list[tuple[Span | None, str]]] = defaultdict(list)
        for span in entity.mentions if self._starts else ():
            marks[self._sentence_of(span)].append((span, "target"))
        signed = [i for i in marks if self._document.sentences[i].sentiment in (sign, "mixed")]
        return [self._quote(index, marks[index]) for index in signed or marks]

    def _quote(self, index: int, marks: Iterable[tuple[Span | None, str]]) -> Quote:
        placed = [(span, role) for span, role in marks if span]
        context = sorted({self._sentence_of(span) for span, _ in placed} - {index})
        quote = {"sentence": index, "marks": [(*span, role) for span, role in placed]}
        return quote | {"context": context} if context else quote


def needs(quote: Quote) -> list[int]:
    """The sentences that a quote shows."""
    return [quote["sentence"], *quote.get("context", ())]
