"""The pipeline's second half: from the model's chances to a Document."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from ottenok.document import SENTIMENTS, SIGNS, Document, Entity, Opinion, Sentence, Sentiment, Sign
from ottenok.pipeline.attitudes import Cases, Decision, Merge, attitudes_of, cases_of, decide
from ottenok.pipeline.background import known_signs
from ottenok.pipeline.findings import findings_of
from ottenok.pipeline.merging import LearnedMerge, stated, vote
from ottenok.pipeline.opinions import claims_of, opinion_of, owner_of, tones_of
from ottenok.pipeline.passage import Finding, Passage
from ottenok.pipeline.reading import ReadText
from ottenok.pipeline.roles import Links, links_of
from ottenok.pipeline.sentences import UNREAD
from ottenok.pipeline.settings import Settings
from ottenok.pipeline.states import principals
from ottenok.pipeline.tones import mention_tone, with_tone
from ottenok.pipeline.verdict import overall, verdict_scores
from ottenok.text.frames import Lexicon
from ottenok.text.names import Synonyms

_IMPLIED_PAIR_SHARE = 0.8


@dataclass(frozen=True)
class Concluder:
    settings: Settings
    lexicon: Lexicon = field(default_factory=lambda: Lexicon.load(None))
    synonyms: Synonyms | None = None
    trusted: Mapping[tuple[str, str], Sign] | None = None
    implied: bool = False

    def __call__(self, read: ReadText) -> Document:
        record, _, passages, named, unnamed = read
        entities, links = (*named, *unnamed), list(map(links_of, passages))
        decisions = self._decisions(read, links)
        opinions, toned = self._opinions(passages, links, entities, decisions)
        attitudes = attitudes_of(decisions, passages, entities, self.lexicon)
        for index, name in principals(passages, entities).items():
            toned[index] = replace(toned[index], speaks_for=name)
        spoken_of = {o.topic for o in opinions} | {
            n for a in attitudes for n in (a.subject, a.object)
        }
        sentences = tuple(_sentence(record.text, passage) for passage in passages)
        sentiment, scores = self._verdict(passages, sentences)
        is_unread = bool(passages) and all(passage.reading is UNREAD for passage in passages)
        return Document(
            record.text,
            record.id,
            record.meta,
            sentiment,
            sentences,
            (*toned[: len(named)], *(e for e in toned[len(named) :] if e.name in spoken_of)),
            attitudes,
            "other" if is_unread else "ru",
            scores,
            tuple(opinions),
        )

    def cases(self, read: ReadText, links: Sequence[Sequence[Links]], *, implied: bool) -> Cases:
        entities = (*read.entities, *read.unnamed)
        share = max(self.settings.pair_share, _IMPLIED_PAIR_SHARE * implied)
        share = 1.0 if self.settings.stated_threshold is None else share
        findings = (
            finding
            for number, passage in enumerate(read.passages)
            for stances in [passage.reading.implied if implied else passage.reading.stated]
            for finding in findings_of(number, passage, stances, links[number], entities, share)
        )
        return cases_of(findings, entities)

    def _decisions(self, read: ReadText, links: Sequence[Sequence[Links]]) -> list[Decision]:
        entities, threshold = (*read.entities, *read.unnamed), self.settings.stated_threshold
        known = known_signs(self.trusted, read.text, entities) if self.trusted else None
        decisions: dict[tuple[int, int], Decision] = {}
        if merge := self._broad_merge():
            decisions |= decide(self.cases(read, links, implied=True), entities, merge, known)
        if threshold is not None:
            cases = self.cases(read, links, implied=False)
            decisions |= decide(cases, entities, partial(stated, threshold), None)
        return list(decisions.values())

    def _broad_merge(self) -> Merge | None:
        """What decides on the attitudes that are not stated outright."""
        arguments = self.settings.merge or {}
        if isinstance(arguments, str):
            return vote
        if self.implied or self.settings.stated_threshold is None:
            return LearnedMerge(**arguments)
        return LearnedMerge(**arguments).promoted if self.trusted else None

    def _opinions(
        self,
        passages: Sequence[Passage],
        links: Sequence[Sequence[Links]],
        entities: Sequence[Entity],
        decisions: Sequence[Decision],
    ) -> tuple[list[Opinion], list[Entity]]:
        """The opinions, and the entities with the tones that those give them."""
        shown: defaultdict[int, list[tuple[Finding, Sign]]] = defaultdict(list)
        for ruling, evidence in decisions:
            for finding in evidence:
                shown[finding.sentence].append((finding, ruling.label))
        opinions, threshold = [], self.settings.tone_threshold
        mentions: defaultdict[int | None, list[dict[Sign, float]]] = defaultdict(list)
        for number, passage in enumerate(passages):
            tones = tones_of(
                passage, links[number], self.settings.tone_share if self._has_opinions else 1.0
            )
            claims = claims_of(passage, links[number], tones, shown[number], self.settings)
            opinions += [opinion_of(number, passage, c, entities, self.synonyms) for c in claims]
            aims = {(owner_of(passage, claim.target), claim.expression.sign) for claim in claims}
            for mention, owner, tone in zip(
                passage.reading.mentions, passage.owners, tones, strict=True
            ):
                signs = [
                    s
                    for s in SIGNS
                    if (
                        (owner, s) in aims
                        if self._has_opinions
                        else tone[s] >= threshold and tone[s] == max(tone.values())
                    )
                ]
                # A mere «он» or «чилийский» does not water a tone down.
                if mention.type or signs:
                    mentions[owner].append(
                        {s: mention_tone(tone[s], threshold, s in signs) for s in SIGNS}
                    )
        return opinions, [with_tone(e, mentions[index]) for index, e in enumerate(entities)]

    def _verdict(
        self, passages: Sequence[Passage], sentences: Sequence[Sentence]
    ) -> tuple[Sentiment, dict[Sentiment, float]]:
        readings = [passage.reading for passage in passages if passage.reading is not UNREAD]
        if readings and self.settings.verdict:
            return _classified(verdict_scores(readings, self.settings.verdict))
        return overall(s.sentiment for s in sentences if s.language == "ru"), {}

    @property
    def _has_opinions(self) -> bool:
        return self.settings.opinion_threshold is not None


def _sentence(text: str, passage: Passage) -> Sentence:
    label, scores = _classified(passage.reading.sentiment)
    start, end = passage.span
    if passage.reading is UNREAD:
        return Sentence(start, end, "neutral", scores, "other", text[start:end])
    return Sentence(start, end, label, scores, "ru", text[start:end])


def _classified(chances: Sequence[float]) -> tuple[Sentiment, dict[Sentiment, float]]:
    scores = {label: round(chance, 4) for label, chance in zip(SENTIMENTS, chances, strict=True)}
    return SENTIMENTS[chances.index(max(chances))], scores
