"""The cells of one row, from the remarks behind it."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from ottenok.document import SIGNS, Sentiment, Sign
from ottenok.summary.ledger import Entry
from ottenok.summary.remarks import Remark
from ottenok.text.characters import word_set
from ottenok.text.morphology import PROPER, lemma, parses
from ottenok.text.words import split_words

_SHOWN_PHRASES = 5
_LONGEST_PHRASE = 120
_INTENSIFIERS = word_set("очень весьма крайне довольно достаточно вполне просто самый совсем")


class Phrases:
    """Counts documents. «чистый» and «очень чистые» are one phrase, in its commonest wording."""

    def __init__(self) -> None:
        self._wordings: dict[str, Counter[str]] = defaultdict(Counter)

    def add(self, phrases: Iterable[str]) -> None:
        """The phrases of one document."""
        fitting = (phrase for phrase in phrases if 0 < len(phrase) <= _LONGEST_PHRASE)
        for key, wording in dict(map(read_phrase, fitting)).items():
            if key:
                self._wordings[key][wording] += 1

    def __str__(self) -> str:
        commonest = sorted(self._wordings.values(), key=Counter.total, reverse=True)
        return "; ".join(
            wordings.most_common(1)[0][0] + f" ({wordings.total()})" * (wordings.total() > 1)
            for wordings in commonest[:_SHOWN_PHRASES]
        )


@lru_cache(maxsize=20_000)
def read_phrase(phrase: str) -> tuple[str, str]:
    """Its key, and its wording without «очень», a dangling preposition or a sentence's capital."""
    words = split_words(phrase)
    while words and parses(words[-1].text)[0].tag.POS in ("PREP", "CONJ"):
        words.pop()
    while words[1:] and lemma(words[0].text) in _INTENSIFIERS:
        words.pop(0)
    forms = [lemma(word.text) for word in words]
    key = " ".join(form for form in forms if form not in _INTENSIFIERS)
    if key in ("", "не"):
        return "", ""
    wording, first = phrase[words[0].start : words[-1].end], parses(words[0].text)[0]
    if words[0].text.istitle() and first.is_known and first.tag.grammemes.isdisjoint(PROPER):
        wording = wording[0].lower() + wording[1:]
    return key, wording


class Count:
    """A document counts once, as mixed if it has remarks of both signs."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.documents: Counter[Sentiment] = Counter()
        self.expressions = {sign: Phrases() for sign in SIGNS}
        self.reasons = {sign: Phrases() for sign in SIGNS}
        self._best: dict[Sentiment, Remark] = {}
        for _, group in groupby(entries, itemgetter(0)):
            self._add([remark for _, remark in group])

    def _add(self, remarks: list[Remark]) -> None:
        signs = [sign for sign in SIGNS if any(remark.sentiment == sign for remark in remarks)]
        self.documents["mixed" if signs[1:] else signs[0] if signs else "neutral"] += 1
        for sign in signs:
            self.expressions[sign].add(r.expression for r in remarks if r.sentiment == sign)
            self.reasons[sign].add(r.reason for r in remarks if r.sentiment == sign)
        for remark in remarks:
            if remark.quotation and remark.merit >= self._best.get(remark.sentiment, remark).merit:
                self._best[remark.sentiment] = remark

    def quotation(self, sign: Sign | None) -> str:
        """Of that sign, or else of the commoner one; a neutral one only where there is no other."""
        order: list[Sentiment] = sorted(SIGNS, key=lambda s: (s != sign, -self.documents[s]))
        found = (self._best[s].quotation for s in (*order, "neutral") if s in self._best)
        return next(found, "")
