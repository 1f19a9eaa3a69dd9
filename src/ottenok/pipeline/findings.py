"""Each sentence's attitudes, between entities instead of mentions."""

from collections.abc import Iterator, Sequence

from ottenok.document import PARTY_TYPES, SIGNS, Entity
from ottenok.model.reading import Stance
from ottenok.pipeline.passage import Finding, Passage
from ottenok.pipeline.roles import Links

# A pronoun or a speaker may have been resolved to the wrong person.
_TRUST_IN_A_REFERENCE = 0.9
# A town or a region is more often the scene of a deed than a party to it.
_TRUST_IN_A_PLACE = 0.7
_DOUBT = 0.01


def findings_of(
    number: int,
    passage: Passage,
    stances: Sequence[Stance],
    links: Sequence[Links],
    entities: Sequence[Entity],
    pair_share: float,
) -> Iterator[Finding]:
    """The pair head's stances, checked against the expressions that link the same two mentions."""
    mentions, owners = passage.reading.mentions, passage.owners
    for first, second, *by_pair in stances:
        subject, target = owners[first], owners[second]
        if subject is None or target is None or subject == target:
            continue
        if entities[subject].type not in PARTY_TYPES or entities[target].type not in PARTY_TYPES:
            continue
        ranked = sorted(links, key=lambda link: link.between(first, second))
        best = {link.expression.sign: link for link in ranked}
        by_opinion = [best[sign].between(first, second) if sign in best else 0 for sign in SIGNS]
        trust = 1.0 if mentions[first].type and mentions[second].type else _TRUST_IN_A_REFERENCE
        if "LOC" in (entities[subject].type, entities[target].type):
            trust *= _TRUST_IN_A_PLACE
        good, bad = (trust * chance for chance in _vote(by_pair, by_opinion, pair_share))
        expressions = {sign: link.expression for sign, link in best.items()}
        yield Finding(subject, target, number, good, bad, (first, second), expressions)


def _vote(
    by_pair: Sequence[float], by_opinion: Sequence[float], pair_share: float
) -> Sequence[float]:
    """Either head can vouch that there is an attitude; its sign is the one that both allow."""
    if pair_share == 1:
        return by_pair
    chance = pair_share * sum(by_pair) + (1 - pair_share) * max(by_opinion)
    weights = [
        (one + _DOUBT) * (other**2 + _DOUBT) for one, other in zip(by_pair, by_opinion, strict=True)
    ]
    return [chance * weight / sum(weights) for weight in weights]
