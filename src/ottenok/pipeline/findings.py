"""Each sentence's stances, between entities instead of mentions."""

from collections.abc import Iterator, Sequence

from ottenok.model.reading import Reader
from ottenok.pipeline.passage import Finding, Passage
from ottenok.pipeline.quotations import find_quotations, speaker_stances

# A pronoun or a speaker may have been resolved to the wrong person.
_TRUST_IN_A_REFERENCE = 0.9


def collect_findings(text: str, passages: Sequence[Passage], reader: Reader) -> Iterator[Finding]:
    for number, (_, _, reading, owners) in enumerate(passages):
        for first, second, *signs in reading.stances:
            subject, target = owners[first], owners[second]
            if subject is not None and target is not None and subject != target:
                one, other = reading.mentions[first], reading.mentions[second]
                trust = 1.0 if one.type and other.type else _TRUST_IN_A_REFERENCE
                stretch = min(one.start, other.start), max(one.end, other.end)
                yield Finding(subject, target, number, signs[0] * trust, signs[1] * trust, stretch)
    for quotation in find_quotations(text, passages):
        for number in quotation.sentences:
            passage = passages[number]
            for stance in speaker_stances(reader, passage):
                target = passage.owners[stance.object]
                if target is not None and target != quotation.speaker:
                    good, bad = (sign * _TRUST_IN_A_REFERENCE for sign in stance[2:])
                    stretch = 0, len(passage.words)
                    yield Finding(quotation.speaker, target, number, good, bad, stretch)
