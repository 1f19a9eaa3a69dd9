"""From a title with a trusted pair to a labelled document: the paper's last two steps."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, permutations
from typing import Any

from ottenok.annotate.groups import Groups
from ottenok.annotate.store import Article
from ottenok.annotate.titles import FindEntities, TitlePair, as_state, find_pairs
from ottenok.corpora.ruattitudes import NEUTRAL_PAIRS
from ottenok.document import Attitude, Document, Entity, EntityType, Evidence, Sentence, Sign, Span
from ottenok.record import Record
from ottenok.text.frames import Lexicon
from ottenok.text.names import group_mentions, name_key
from ottenok.text.names.endings import stem
from ottenok.text.names.gazetteer import look_up_declined
from ottenok.text.sentences import split_sentences
from ottenok.text.words import Word, split_words

Ends = tuple[str, str]
# A mention's span, its group's title and its type.
_Named = tuple[Span, str, EntityType]

_LONGEST_ALIAS = 3
_MAX_SENTENCE_LENGTH = 2000


@dataclass(frozen=True, slots=True)
class Labeller:
    lexicon: Lexicon
    find_entities: FindEntities
    groups: Groups
    trusted: Mapping[Ends, Sign]
    neutral: bool = False
    keep_doubtful: bool = False

    def attitudes(self, article: Article) -> dict[Ends, TitlePair]:
        """The title's pairs that are trusted with the sign that they have there."""
        titles = {entity.name: self.groups.title(entity.name) for entity in article.entities}
        if self.trusted.keys().isdisjoint(permutations(titles.values(), 2)):
            return {}
        words = split_words(article.title)
        found: dict[Ends, TitlePair] = {}
        for pair in find_pairs(words, self.lexicon.find(words), article.entities):
            ends = titles[pair.subject.entity.name], titles[pair.object.entity.name]
            is_credible = self.keep_doubtful or article.confirms(pair.claim)
            if ends[0] != ends[1] and self.trusted.get(ends) == pair.sign and is_credible:
                found.setdefault(ends, pair)
        return found

    def document(
        self,
        article: Article,
        pairs: Mapping[Ends, TitlePair],
        record: Record,
        seen: dict[str, Any],
    ) -> Document:
        """`seen` holds the mentions of the sentences that the model has read, and gains more."""
        text, offset = record.text, len(article.title)
        spans = [(a + offset, b + offset) for a, b in split_sentences(text[offset:])]
        spans = [(start, end) for start, end in spans if end - start <= _MAX_SENTENCE_LENGTH]
        if record.entities is None:
            named = self._recognise(article, pairs, text, spans, seen)
        else:
            named = self._named(map(as_state, record.entities))
        kept = [
            (span, inside)
            for span, inside in _by_sentence([(0, offset), *spans], named)
            if span[0] == 0 or any({name for _, name, _ in inside} >= set(ends) for ends in pairs)
        ]
        return self._assemble(article, pairs, record, kept)

    def _named(self, entities: Iterable[Entity]) -> list[_Named]:
        return [(span, self.groups.title(e.name), e.type) for e in entities for span in e.mentions]

    def _recognise(
        self,
        article: Article,
        pairs: Mapping[Ends, TitlePair],
        text: str,
        spans: Sequence[Span],
        seen: dict[str, Any],
    ) -> list[_Named]:
        """The title's mentions, and those of the sentences that may hold one of the pairs."""
        named = self._named(article.entities)
        clues = self._clues(article.title, named)
        mentions = [(*span, kind) for span, _, kind in named]
        for start, end in spans:
            found = set(_traces(split_words(text, start, end)))
            if any(found & clues[subject] and found & clues[object] for subject, object in pairs):
                if str(start) not in seen:
                    entities = self.find_entities(text[start:end])
                    seen[str(start)] = [(*span, e.type) for e in entities for span in e.mentions]
                mentions += [(start + a, start + b, kind) for a, b, kind in seen[str(start)]]
        # A full name in the body goes by the name that the title gave the same entity.
        in_title = {span: (name, kind) for span, name, kind in named}
        for entity in group_mentions(text, mentions):
            name, kind = in_title.get(entity.mentions[0]) or (
                self.groups.title(entity.name),
                as_state(entity).type,
            )
            named += [(span, name, kind) for span in entity.mentions if span not in in_title]
        return named

    def _clues(self, title: str, named: Iterable[_Named]) -> dict[str, set[str]]:
        """For each group, the stems and keys that a sentence which mentions it must show."""
        clues: dict[str, set[str]] = defaultdict(set)
        for (start, end), group, _ in named:
            for name in (title[start:end], *self.groups.members(group)):
                words = split_words(name)
                clues[group] |= {name_key(name), *(stem(word.text.lower()) for word in words)}
        return clues

    def _assemble(
        self,
        article: Article,
        pairs: Mapping[Ends, TitlePair],
        record: Record,
        kept: Sequence[tuple[Span, list[_Named]]],
    ) -> Document:
        text, sentences, neutral = "", [], []
        mentions: dict[str, set[Span]] = defaultdict(set)
        types: dict[str, EntityType] = {}
        evidence = defaultdict(list)
        for index, ((start, end), inside) in enumerate(kept):
            text += ("", "\n\n", "\n")[min(index, 2)]
            shift = len(text) - start
            text += record.text[start:end]
            sentences.append(Sentence(start + shift, end + shift))
            for (left, right), name, kind in inside:
                mentions[name].add((left + shift, right + shift))
                types.setdefault(name, kind)
            for ends, pair in pairs.items():
                if {name for _, name, _ in inside} >= set(ends):
                    evidence[ends].append(Evidence(index, None if index else _deciding(pair)))
            for subject, object in self._neutral_pairs(inside) if self.neutral else ():
                neutral.append({"subject": subject, "object": object, "sentence": index})
        added = {"story": f"{article.story % 2**64:016x}"}
        return Document(
            text,
            record.id,
            added | dict(record.meta) | ({NEUTRAL_PAIRS: neutral} if self.neutral else {}),
            sentences=tuple(sentences),
            entities=tuple(Entity(n, types[n], tuple(sorted(at))) for n, at in mentions.items()),
            attitudes=tuple(
                Attitude(*ends, pair.sign, 1.0, tuple(evidence[ends]))
                for ends, pair in pairs.items()
            ),
        )

    def _neutral_pairs(self, named: Sequence[_Named]) -> Iterable[Ends]:
        return dict.fromkeys(
            (subject, object)
            for (_, subject, first), (_, object, second) in combinations(named, 2)
            if first in ("PER", "ORG", "GEO") and second == "LOC" and subject != object
            if (subject, object) not in self.trusted and (object, subject) not in self.trusted
        )


def _deciding(pair: TitlePair) -> str:
    return next(frame.entry for frame in pair.frames if frame.sign == pair.sign)


def _by_sentence(spans: Iterable[Span], named: list[_Named]) -> Iterator[tuple[Span, list[_Named]]]:
    waiting = sorted(named, reverse=True)
    for start, end in spans:
        inside = []
        while waiting and waiting[-1][0][0] < end:
            mention = waiting.pop()
            inside += [mention] if start <= mention[0][0] and mention[0][1] <= end else []
        yield (start, end), inside


def _traces(words: Sequence[Word]) -> Iterator[str]:
    """The stems of the words that may be names, and the keys of the built-in aliases."""
    has_capitals = any(word.text != word.text.lower() for word in words)
    for index, word in enumerate(words):
        if not has_capitals or word.text.isascii() or word.text != word.text.lower():
            yield stem(word.text.lower())
        if word.text[0].isupper():
            for size in range(1, _LONGEST_ALIAS + 1):
                phrase = tuple(other.text for other in words[index : index + size])
                if not phrase[-1].isalpha():
                    break
                if entry := look_up_declined(phrase):
                    yield entry.name.lower()
