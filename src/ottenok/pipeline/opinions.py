"""A sentence's opinions. They agree with its class, its attitudes and its entities' tones."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from ottenok.document import SENTIMENTS, SIGNS, Entity, Opinion, Sign
from ottenok.model.outputs import HOLDER, TARGET
from ottenok.model.reading import Expression
from ottenok.pipeline.passage import Finding, Passage
from ottenok.pipeline.roles import Filler, Links, fillers, reason_of
from ottenok.pipeline.settings import Settings
from ottenok.text.names import Synonyms
from ottenok.text.topics import topic_of

_CLEAR_ENOUGH = 0.3

Tones = list[dict[Sign, float]]
"""For each of a sentence's mentions, the chance of each sign."""


class Claim(NamedTuple):
    """An opinion, in its sentence's words."""

    expression: Expression
    holder: Filler | None
    target: Filler | None
    confidence: float


def tones_of(passage: Passage, links: Sequence[Links], share: float) -> Tones:
    def by_opinion(mention: int, sign: Sign) -> float:
        return max((x.towards(mention) for x in links if x.expression.sign == sign), default=0.0)

    return [
        {
            s: share * chance + (1 - share) * by_opinion(index, s)
            for s, chance in zip(SIGNS, tone, strict=True)
        }
        for index, tone in enumerate(passage.reading.tones)
    ]


def claims_of(
    passage: Passage,
    links: Sequence[Links],
    tones: Tones,
    shown: Sequence[tuple[Finding, Sign]],
    settings: Settings,
) -> list[Claim]:
    """`shown` are the attitudes that have this sentence for evidence."""
    if settings.opinion_threshold is None:
        return []
    claims = [
        _between(passage, finding.expressions[sign], finding.mentions, finding.chance_of(sign))
        for finding, sign in shown
        if sign in finding.expressions
    ]
    settled = {(c.expression[:3], c.target and c.target.mention) for c in claims}
    for link in links:
        if link.expression.chance >= settings.opinion_threshold:
            claims += [
                claim
                for claim in _pointed_at(passage, link.expression)
                if (claim.expression[:3], claim.target and claim.target.mention) not in settled
                and _fits_tone(passage, claim, tones, settings.tone_threshold)
            ]
    for mention, sign in product(range(len(tones)), SIGNS):
        if passage.owners[mention] is not None and tones[mention][sign] >= settings.tone_threshold:
            claims = _showing_tone(passage, claims, links, mention, sign, tones[mention][sign])
    signs = _signs_of_class(passage)
    for sign in signs:
        # A mixed sentence shows both of its halves, however faint one is.
        least = _CLEAR_ENOUGH if len(signs) == 1 else 0
        fitting = [
            x.expression
            for x in links
            if x.expression.sign == sign and x.expression.chance >= least
        ]
        if fitting and all(claim.expression.sign != sign for claim in claims):
            best = max(fitting, key=lambda expression: expression.chance)
            claims.append(_unaimed(passage, best))
    return sorted(claims, key=lambda claim: (claim.expression[:2], claim.target or ()))


def opinion_of(
    number: int,
    passage: Passage,
    claim: Claim,
    entities: Sequence[Entity],
    synonyms: Synonyms | None,
) -> Opinion:
    expression, holder, target, confidence = claim
    topic = None
    if target and (owner := owner_of(passage, target)) is not None:
        topic = entities[owner].name
    elif target:
        words = [word.text for word in passage.words[target.words[0] : target.words[1]]]
        topic = topic_of(words)
        if topic and synonyms:
            topic = synonyms.find(" ".join(words)) or synonyms.find(topic) or topic
    return Opinion(
        number,
        expression.sign,
        round(confidence, 3),
        holder and passage.characters_of(holder.words),
        target and passage.characters_of(target.words),
        passage.characters_of(expression),
        topic,
        reason_of(passage, expression),
    )


def owner_of(passage: Passage, filler: Filler | None) -> int | None:
    return None if filler is None or filler.mention is None else passage.owners[filler.mention]


def _pointed_at(passage: Passage, expression: Expression) -> Iterator[Claim]:
    holders, targets = (fillers(passage, expression, role) for role in (HOLDER, TARGET))
    nobody: list[Filler | None] = [None]
    holders = [holder for holder in holders if all(holder.words != t.words for t in targets)]
    for holder, target in product([*holders] or nobody, [*targets] or nobody):
        confidence = expression.chance * (target.chance if target else 1.0)
        if (
            holder
            and (owner := owner_of(passage, holder)) is not None
            and owner == owner_of(passage, target)
        ):
            holder = None
        yield Claim(expression, holder, target, confidence)
        if holder and target and expression.mutual > 0.5:
            yield Claim(expression, target, holder, confidence)


def _between(
    passage: Passage, expression: Expression, mentions: tuple[int, int], confidence: float
) -> Claim:
    holder, target = (_filler(passage, mention) for mention in mentions)
    return Claim(expression, holder, target, confidence)


def _fits_tone(passage: Passage, claim: Claim, tones: Tones, threshold: float) -> bool:
    """A name is blamed or praised only if the pair head's view of its tone allows it."""
    if (
        claim.target is None
        or claim.target.mention is None
        or owner_of(passage, claim.target) is None
    ):
        return True
    return tones[claim.target.mention][claim.expression.sign] >= threshold


def _showing_tone(
    passage: Passage,
    claims: list[Claim],
    links: Sequence[Links],
    mention: int,
    sign: Sign,
    chance: float,
) -> list[Claim]:
    """The claims, with one that shows the mention's tone if any words of that sign can."""
    fitting = [link for link in links if link.expression.sign == sign]
    if not fitting or any(
        claim.expression.sign == sign and owner_of(passage, claim.target) == passage.owners[mention]
        for claim in claims
    ):
        return claims
    expression = max(fitting, key=lambda link: link.towards(mention)).expression
    holders = fillers(passage, expression, HOLDER)
    holder = next((h for h in holders if owner_of(passage, h) != passage.owners[mention]), None)
    kept = [claim for claim in claims if claim.target or claim.expression is not expression]
    return [*kept, Claim(expression, holder, _filler(passage, mention), chance)]


def _unaimed(passage: Passage, expression: Expression) -> Claim:
    """The expression's opinion, but on no entity: none of them has this tone."""
    claim = next(_pointed_at(passage, expression))
    return claim if owner_of(passage, claim.target) is None else claim._replace(target=None)


def _signs_of_class(passage: Passage) -> list[Sign]:
    scores = passage.reading.sentiment
    label = SENTIMENTS[scores.index(max(scores))]
    return [sign for sign in SIGNS if label in (sign, "mixed")]


def _filler(passage: Passage, mention: int) -> Filler:
    return Filler(passage.reading.mentions[mention][:2], 1.0, mention)
