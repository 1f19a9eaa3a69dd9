"""Text in, Document out."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache, partial
from os import PathLike
from typing import Any

from ottenok.document import SENTIMENTS, Document, Entity, Sentence, Sign
from ottenok.errors import OttenokError
from ottenok.model.folder import Folder
from ottenok.parallel import cores, ordered_map
from ottenok.pipeline.attitudes import Merge, find_attitudes
from ottenok.pipeline.background import known_signs
from ottenok.pipeline.findings import collect_findings
from ottenok.pipeline.loading import load_reader
from ottenok.pipeline.merging import LearnedMerge, vote
from ottenok.pipeline.passage import Passage, characters_of
from ottenok.pipeline.reading import UNREAD, is_readable, read_passages, recognised_entities
from ottenok.pipeline.references import resolve_references
from ottenok.pipeline.sentiment import overall, with_tones
from ottenok.record import Record
from ottenok.text.frames import Lexicon
from ottenok.text.language import is_foreign
from ottenok.text.names import Synonyms, group_mentions
from ottenok.text.sentences import split_sentences
from ottenok.text.words import split_words

TextOrRecord = str | Mapping[str, Any] | Record
File = str | PathLike[str]

# Fewer sentences are not worth sharing between cores: alone, and while other texts are waiting.
_SHARED_ALONE, _SHARED_AMONG_OTHERS = 6, 200


class Analyzer:
    """A loaded model. It is thread-safe, and a text's result depends on that text alone."""

    def __init__(
        self,
        model: File = "base",
        *,
        only_sentiment: bool = False,
        synonyms: File | None = None,
        frames: File | None = None,
        pairs: File | None = None,
        workers: int | None = None,
    ) -> None:
        folder = Folder.open(model)
        self._only_sentiment = only_sentiment
        self._synonyms = None if synonyms is None else Synonyms.load(synonyms)
        self._lexicon = Lexicon.load(frames)
        self._trusted = None if pairs is None else _trusted_signs(pairs)
        self._workers = workers or cores()
        merge = folder.settings.get("merge", {})
        self._merge: Merge = vote if merge == "vote" else LearnedMerge(**merge)
        self._tone_threshold = folder.settings.get("tone_threshold", 0.5)
        self._reader = load_reader(folder)

    def __call__(self, source: TextOrRecord) -> Document:
        return self._analyze(source, _SHARED_ALONE)

    def map(self, sources: Iterable[TextOrRecord]) -> Iterator[Document]:
        """Lazily, in order, on all cores."""
        if isinstance(sources, str | Mapping | Record):
            raise OttenokError("map takes many texts; for one, call the analyzer itself")
        if hasattr(sources, "columns"):  # Iterating a data frame gives its column names.
            raise OttenokError('map takes texts or records, such as a table\'s "text" column')
        analyze = partial(self._analyze, least_shared=_SHARED_AMONG_OTHERS)
        return ordered_map(analyze, sources, self._workers)

    def find_entities(self, text: str) -> tuple[Entity, ...]:
        """The entities alone, without their tone."""
        mentions = []
        for span in () if is_foreign(text) else split_sentences(text):
            if is_readable(text, span, words := split_words(text, *span)):
                names = self._reader.find_names(tuple(word.text for word in words))
                mentions += [(*characters_of(words, n), n.type) for n in names if n.type]
        return group_mentions(text, mentions, self._synonyms)

    def _analyze(self, source: TextOrRecord, least_shared: int) -> Document:
        record = Record.parse(source)
        text, spans = record.text, split_sentences(record.text)
        document = Document(text, record.id, record.meta)
        given = () if self._only_sentiment else record.entities
        if is_foreign(text):
            unread = tuple(_sentence(Passage(span, [], UNREAD, [])) for span in spans)
            return replace(document, sentences=unread, entities=given or (), language="other")
        workers = self._workers if len(spans) >= least_shared else 1
        passages = read_passages(text, spans, self._reader, given, workers)
        sentences = tuple(map(_sentence, passages))
        entities = recognised_entities(text, passages, self._synonyms) if given is None else given
        resolve_references(text, passages, entities)
        findings = collect_findings(text, passages, self._reader)
        known = known_signs(self._trusted, text, entities) if self._trusted else None
        attitudes = find_attitudes(findings, passages, entities, self._merge, self._lexicon, known)
        return replace(
            document,
            sentiment=overall(sentence.sentiment for sentence in sentences),
            sentences=sentences,
            entities=with_tones(entities, passages, self._tone_threshold),
            attitudes=tuple(attitudes),
        )


def analyze(source: TextOrRecord) -> Document:
    """Analyze a text, or an input record, with the `base` model."""
    return _default_analyzer()(source)


@cache
def _default_analyzer() -> Analyzer:
    return Analyzer()


def _trusted_signs(path: File) -> dict[tuple[str, str], Sign]:
    from ottenok.formats.pairs import trusted_signs  # Most runs have no list.

    return trusted_signs(path)


def _sentence(passage: Passage) -> Sentence:
    scores = dict(zip(SENTIMENTS, passage.reading.sentiment, strict=True))
    label = "neutral" if passage.reading is UNREAD else max(SENTIMENTS, key=scores.__getitem__)
    return Sentence(*passage.span, label, {name: round(scores[name], 4) for name in SENTIMENTS})
