"""What the shipped models learn from."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import chain, islice
from pathlib import Path
from random import Random

from ottenok.corpora import (
    factrueval,
    nerel,
    news,
    opensentiment,
    romip,
    ruopinionne,
    rusentne,
    semeval,
)
from ottenok.corpora.leaks import held_out_keys, sentence_key
from ottenok.document import Document
from ottenok.model.inputs import WINDOW
from ottenok.text.sentences import split_sentences
from ottenok.text.words import split_words
from ottenok.train import labels
from ottenok.train.augment import Augmenter
from ottenok.train.examples import Example, Task, examples_of
from ottenok.train.mixture import Dataset
from ottenok.train.synthetic import attitudes, sentiment

_GENERATED_ATTITUDES = 40_000
_DIRECTIONS = 16_000
_DIRECTION_KINDS = ("case-alone", "gender-alone", "order-alone", "object-first", "mutual")
_JOINED_SENTENCES = 12_000
_ARTICLE_OPENING = 4000
_LESSON_LENGTHS = range(15, 220)
# Contrasts and opinions are rare in the news, and there is most to learn from them.
_TELLING = re.compile(
    r"\bно\b|однако|хотя|несмотря|зато|обвин|осу[дж]|критик|поддерж|благодар|против|санкц|помо[щг]"
    r"|угро[жз]|союзн|партн[её]р|конфликт|возму|недовол|хорош|плох|лучш|успе[хш]|\bя\b",
    re.IGNORECASE,
)


class Material:
    """The training splits of the corpora in one folder, without any held-out sentence."""

    def __init__(self, data: Path, seed: int) -> None:
        self._data, self._seed = data, seed
        self._held_out = held_out_keys(data)

    @cached_property
    def articles(self) -> dict[str, str]:
        return {
            str(record.id): record.text
            for record in news.read(self._data / "news")
            if news.split_of(str(record.id)) == "train"
        }

    @cached_property
    def sources(self) -> dict[str, Dataset]:
        names = self._read(nerel.read, "nerel") + self._read(factrueval.read, "factrueval-2016")
        reviews = self._read(semeval.read, "semeval-2016-ru")
        written = sentiment.written()
        parts = [replace(d, meta={"domain": "semeval"}) for d in reviews if self.is_free(d.text)]
        joined = sentiment.joined(written + parts, _JOINED_SENTENCES, self._seed)
        generated = attitudes.generate(_GENERATED_ATTITUDES, self._seed, "train")
        directions = attitudes.generate(_DIRECTIONS, self._seed + 1, "train", _DIRECTION_KINDS)
        opinions = self._read(ruopinionne.read, "ruopinionne-2024")
        sentences = self._read(opensentiment.read, "open-sentiment-corpus")
        quotations = self._read(romip.read, "romip-2012")
        tones = self._read(rusentne.read, "rusentne-2023")
        named_texts = {str(document.id): document.text for document in names}
        named, named_tones = (labels.read(f, named_texts) for f in ("named.tsv", "named-toned.tsv"))
        labelled, toned, classes = (
            labels.read(file, self.articles)
            for file in ("news.tsv", "news-toned.tsv", "news-classes.tsv")
        )
        by_people = Dataset(self._examples(sentences, "sentiment"), sentiment_weight=1.5)
        by_model = partial(Dataset, sentiment_weight=0.3, stated_weight=1.5, tone_weight=0.4)
        by_template = partial(Dataset, swap_share=0.15, tone_weight=0.2)
        read: tuple[Task, ...] = ("sentiment", "stated", "tone")
        return {
            "names": Dataset(self._examples(names, "names"), swap_share=0.3),
            "sentences": by_people,
            "classes": replace(
                by_people, examples=self._examples(classes, "sentiment"), modelled_on=by_people
            ),
            "quotations": Dataset(self._examples(quotations, "sentiment")),
            "reviews": Dataset(self._examples(reviews, "sentiment")),
            "written": Dataset(self._examples(written, "sentiment")),
            "joined": Dataset(self._examples(joined, "sentiment")),
            "tones": Dataset(self._examples(tones, "tone"), swap_share=0.6, tone_weight=2),
            "named tones": Dataset(self._examples(named_tones, "tone"), swap_share=0.6),
            "opinions": Dataset(
                self._examples(opinions, "stated", "tone"), swap_share=0.7, tone_weight=0.7
            ),
            "named": by_model(self._examples(named, "names", *read), swap_share=0.5),
            "labelled": by_model(self._examples(labelled, *read), swap_share=0.8),
            "toned": by_model(self._examples(toned, *read), swap_share=0.8, tone_weight=1),
            "generated": by_template(self._examples(generated, "names", "stated", "tone")),
            "directions": by_template(self._examples(directions, "names", "stated", "tone")),
        }

    @cached_property
    def augment(self) -> Augmenter:
        typed = ("names", "labelled", "toned")
        return Augmenter(example for name in typed for example in self.sources[name].examples)

    def lesson_sentences(self, count: int) -> list[tuple[str, ...]]:
        """For a teacher to answer: the people's sentiment sentences, then news with no labels."""
        known = {e.words for source in self.sources.values() for e in source.examples}
        pool = {}
        for text in self.articles.values():
            for start, end in split_sentences(text[:_ARTICLE_OPENING]):
                if end - start in _LESSON_LENGTHS and self.is_free(sentence := text[start:end]):
                    pool[sentence] = 1 + 5 * bool(_TELLING.search(sentence))
        random = Random(self._seed)
        drawn = sorted(pool, key=lambda sentence: random.expovariate(pool[sentence]))
        fresh = (tuple(word.text for word in split_words(sentence)) for sentence in drawn)
        again = (e.words for name in ("sentences", "reviews") for e in self.sources[name].examples)
        unseen = (words for words in fresh if words not in known and len(words) <= WINDOW)
        return list(islice(chain(again, unseen), count))

    def sources_with(self, taught: Sequence[Example]) -> dict[str, Dataset]:
        lessons = Dataset(taught, swap_share=0.4, stated_weight=1.5, is_balanced=True)
        return self.sources | {"taught": lessons}

    def is_free(self, sentence: str) -> bool:
        return sentence_key(sentence) not in self._held_out

    def _read(self, read: Callable[[Path, str], list[Document]], folder: str) -> list[Document]:
        return read(self._data / folder, "train")

    def _examples(self, documents: Iterable[Document], *tasks: Task) -> list[Example]:
        return [
            example
            for document in documents
            for example in examples_of(document, tasks)
            if example.has_all_names
            or example.sentiment is not None
            or example.relations is not None
            if self.is_free(" ".join(example.words))
        ]
