"""A sentence as a row of terms: entities, frames, words and tokens."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Literal, NamedTuple, Self

from ottenok.errors import OttenokError
from ottenok.model.reading import Mention
from ottenok.text.decoding import read_text
from ottenok.text.frames import Lexicon
from ottenok.text.morphology import lemma, parses
from ottenok.text.words import Word, normalise

_VALUES = {"positive": 1, "negative": -1, "positive/negative": 0}


class Term(NamedTuple):
    text: str
    kind: Literal["entity", "frame", "word", "token"]
    tag: str
    """An entity's type, a token's class, or the part of speech."""
    polarity: int = 0
    """A frame's sign from A0 to A1, after negation."""
    tone: int | None = None
    """The sign of a sentiment word; 0 if it depends on the sense."""


@dataclass(frozen=True)
class Lexicons:
    frames: Lexicon
    tones: Mapping[str, int] = field(default_factory=dict)
    """Sentiment words by lemma."""

    @classmethod
    def load(cls, frames: Path | None = None, words: Path | None = None) -> Self:
        return cls(Lexicon.load(frames), read_rusentilex(words) if words else {})

    def terms(
        self, words: Sequence[str], mentions: Sequence[Mention]
    ) -> tuple[tuple[Term, ...], dict[int, int]]:
        """The terms, and the place of each mention by its index. A nested mention has none."""
        opening = {mention.start: index for index, mention in enumerate(mentions)}
        named = {at for start, end, _ in mentions for at in range(start, end)}
        frames = {
            match.start: match
            for match in self.frames.find([Word(0, 0, word) for word in words])
            if named.isdisjoint(range(match.start, match.end))
        }
        terms: list[Term] = []
        places, start = {}, 0
        while start < len(words):
            if start in opening:
                places[opening[start]] = len(terms)
                _, end, kind = mentions[opening[start]]
                term = Term(" ".join(words[start:end]), "entity", kind or "PER")
            else:
                term, end = plain_term(words[start]), start + 1
                if self.tones and term.kind == "word":
                    term = term._replace(tone=self.tones.get(lemma(term.text)))
                if match := frames.get(start):
                    end, sign = match.end, _VALUES.get(match.sign or "", 0)
                    term = Term(" ".join(words[start:end]), "frame", term.tag, sign, term.tone)
            terms.append(term)
            start = end
        return tuple(terms), places


@lru_cache(maxsize=200_000)
def plain_term(word: str) -> Term:
    if word.startswith(("http://", "https://")):
        return Term(word, "token", "link")
    if word[0].isdigit():
        return Term(word, "token", "number")
    if not word[0].isalpha():
        return Term(word, "token", "punctuation")
    return Term(word, "word", str(parses(word)[0].tag.POS or ""))


def read_rusentilex(path: Path) -> dict[str, int]:
    """The single words of a file in RuSentiLex's format, or of the one in a folder."""
    path = next(iter(sorted(path.glob("*.txt"))), path) if path.is_dir() else path
    tones: dict[str, int] = {}
    for line in read_text(path).splitlines():
        cells = [cell.strip().lower() for cell in line.split(",")]
        if len(cells) > 3 and cells[3] in _VALUES and cells[2].replace("-", "").isalpha():
            word, tone = normalise(cells[2]), _VALUES[cells[3]]
            tones[word] = tone if tones.get(word, tone) == tone else 0
    if not tones:
        raise OttenokError(f'{path} has no lines like "word, Noun, lemma, negative, opinion"')
    return tones
