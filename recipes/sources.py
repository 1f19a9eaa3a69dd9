"""What the shipped models learn from: one row for each source."""

from collections import UserDict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import chain, islice
from pathlib import Path

from ottenok.corpora import catalogue, news, sentirueval
from ottenok.corpora.leaks import held_out_keys, sentence_key
from ottenok.document import Document, EntityType, Sentence
from ottenok.errors import OttenokError
from ottenok.formats import read_table
from ottenok.model.outputs import NAME_TYPES
from ottenok.nn.example import Task
from ottenok.text.markup import mask_markup
from ottenok.text.sentences import split_sentences
from ottenok.train.augment import Augmenter
from ottenok.train.examples import examples_of
from ottenok.train.mixture import Dataset
from ottenok.train.synthetic.attitudes import generate
from recipes import attitude_labels, opinion_labels, written_classes

CORPORA = (
    *("nerel", "factrueval-2016", "open-sentiment-corpus", "romip-2012", "semeval-2016-ru"),
    *("rusentne-2023", "ruopinionne-2024", "rusentrel", "rusentitweet", "sentirueval-2015-tweets"),
    *("bank-reviews", "news", "posts-2024", "review-texts", "cedr"),
)
_DIRECTION_KINDS = ("case-alone", "gender-alone", "order-alone", "object-first", "mutual")
_THREE_TYPES = NAME_TYPES[:3]


@dataclass(frozen=True)
class Source:
    documents: Callable[["Material"], Iterable[Document]]
    weights: Mapping[Task, float]
    """The tasks that it teaches, with the weight of each."""
    swap_share: float = 0.0
    name_types: tuple[EntityType, ...] = _THREE_TYPES
    modelled_on: str | None = None


def _corpus(*names: str) -> Callable[["Material"], Iterable[Document]]:
    return lambda material: chain.from_iterable(map(material.corpus, names))


def _attitudes(file: str) -> Callable[["Material"], Iterable[Document]]:
    return lambda material: attitude_labels.read(file, material.texts)


def _opinions(file: str) -> Callable[["Material"], Iterable[Document]]:
    return lambda material: opinion_labels.read(file, material.texts)


_BROAD: dict[Task, float] = {"sentiment": 0.3, "implied": 1.5, "tone": 0.4}
_GENERATED: dict[Task, float] = {"names": 1, "implied": 1, "stated": 1, "tone": 0.2}
_OPINIONS: dict[Task, float] = {
    **{"opinions": 1, "stated": 1.5, "implied": 0.5, "tone": 0.4},
    **{"names": 0.7, "sentiment": 0.7, "verdict": 0.3},
}
_NEWS_OPINIONS: dict[Task, float] = _OPINIONS | {"sentiment": 0.15}

# fmt: off
SOURCES = {
    # Labelled by people.
    "NEREL and factRuEval": Source(_corpus("nerel", "factrueval-2016"), {"names": 1}, 0.3),
    "OpenSentimentCorpus":  Source(_corpus("open-sentiment-corpus"), {"sentiment": 1.5}),
    "ROMIP":                Source(_corpus("romip-2012"), {"sentiment": 1}),
    "SemEval":              Source(_corpus("semeval-2016-ru"), {"sentiment": 1}),
    "RuSentiTweet":         Source(_corpus("rusentitweet"), {"sentiment": 1}),
    "RuSentNE":             Source(_corpus("rusentne-2023"), {"tone": 2}, 0.6),
    "SentiRuEval":          Source(_corpus("sentirueval-2015-tweets"), {"tone": 1.5}),
    "RuOpinionNE":          Source(_corpus("ruopinionne-2024"), {"opinions": 0.7, "implied": 1, "tone": 0.7}, 0.7),
    "bank stars":           Source(lambda m: map(_split, m.corpus("bank-reviews")), {"verdict": 1}),
    # Real sentences, model-labelled.
    "news classes":         Source(_attitudes("news-classes"), {"sentiment": 1.5}, modelled_on="OpenSentimentCorpus"),
    "news attitudes":       Source(_attitudes("news-attitudes"), _BROAD, 0.8),
    "news attitudes, tone": Source(_attitudes("news-attitudes-and-tone"), _BROAD | {"tone": 1}, 0.8),
    "NER texts' attitudes": Source(_attitudes("ner-attitudes"), _BROAD | {"names": 1}, 0.5),
    "NER texts' tone":      Source(_attitudes("ner-tone"), {"tone": 1}, 0.6),
    "news opinions":        Source(_opinions("news"), _NEWS_OPINIONS, 0.5, NAME_TYPES),
    "post opinions":        Source(_opinions("posts"), _NEWS_OPINIONS, 0.4, NAME_TYPES),
    "hard news opinions":   Source(_opinions("hard-news"), _NEWS_OPINIONS, 0.5, NAME_TYPES),
    "review opinions":      Source(_opinions("reviews"), _OPINIONS, 0.1, NAME_TYPES),
    "tweet opinions":       Source(_opinions("tweets"), _OPINIONS, 0.2, NAME_TYPES),
    # Model-written.
    "written opinions":     Source(lambda m: opinion_labels.written(), _OPINIONS, 0.1, NAME_TYPES),
    "written hard cases":   Source(lambda m: opinion_labels.written("hard"), _OPINIONS | {"verdict": 0}, 0.4, NAME_TYPES),
    "written classes":      Source(lambda m: written_classes.written(), {"sentiment": 1}),
    "joined classes":       Source(lambda m: m.joined(12_000), {"sentiment": 1}),
    "generated attitudes":  Source(lambda m: generate(40_000, m.seed), _GENERATED, 0.15),
    "generated directions": Source(lambda m: generate(16_000, m.seed + 1, "train", _DIRECTION_KINDS), _GENERATED, 0.15),
}
# fmt: on
_WITH_TRUE_TYPES = ("NEREL and factRuEval", "news opinions", "tweet opinions")


@dataclass
class Material:
    """The training splits of the corpora in one folder, without any held-out sentence."""

    data: Path
    seed: int = 0
    limit: int | None = None
    """For a trial run: the most documents to take from a source."""
    _datasets: dict[str, Dataset] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if missing := [name for name in CORPORA if not (self.data / name).is_dir()]:
            raise OttenokError(f"{self.data} has no folder {', '.join(missing)}; see docs/data.md")

    def dataset(self, name: str) -> Dataset:
        if name not in self._datasets:
            source = SOURCES[name]
            examples = [
                example
                for document in islice(source.documents(self), self.limit)
                for example in examples_of(document, source.weights, source.name_types)
                if example.is_labelled and self.is_free(" ".join(example.words))
            ]
            if not examples:
                raise OttenokError(f"the source {name!r} found none of its texts in {self.data}")
            model = self.dataset(source.modelled_on) if source.modelled_on else None
            self._datasets[name] = Dataset(
                examples, 1, source.swap_share, source.weights, modelled_on=model
            )
        return self._datasets[name]

    def corpus(self, name: str) -> list[Document]:
        return catalogue.read(self.data / name, "train")

    @cached_property
    def texts(self) -> Mapping[str, str]:
        """What model labels may point into, by id."""
        return _Masked(dict(self._texts()))

    @cached_property
    def augment(self) -> Augmenter:
        return Augmenter(e for name in _WITH_TRUE_TYPES for e in self.dataset(name).examples)

    def joined(self, count: int) -> Iterator[Document]:
        reviews = (d for d in self.corpus("semeval-2016-ru") if self.is_free(d.text))
        parts = [replace(review, meta={"domain": "semeval"}) for review in reviews]
        return written_classes.joined(written_classes.written() + parts, count, self.seed)

    def is_free(self, sentence: str) -> bool:
        return sentence_key(sentence) not in self._held_out

    @cached_property
    def _held_out(self) -> set[str]:
        return held_out_keys(self.data)

    def _texts(self) -> Iterator[tuple[str, str]]:
        for name in ("news", "posts-2024", "review-texts"):
            for record in news.read(self.data / name):
                is_benchmark = name == "news" and news.split_of(str(record.id)) == "test"
                if news.publisher_split(record) == "train" and not is_benchmark:
                    yield str(record.id), record.text
        for name in ("nerel", "factrueval-2016"):
            yield from ((str(document.id), document.text) for document in self.corpus(name))
        documents = chain(
            *map(self.corpus, ("bank-reviews", "rusentitweet", "semeval-2016-ru")),
            sentirueval.tweets(self.data / "sentirueval-2015-tweets", "train"),
        )
        cells = read_table(self.data / "cedr" / "cedr-main-train.csv", {"text": []})
        texts = chain((d.text for d in documents), (row.cells["text"] for row in cells))
        yield from ((news.text_id(text), text) for text in texts)


class _Masked(UserDict[str, str]):
    """Markup is masked in the whole text, as analysis does it, and only when the text is needed."""

    def __init__(self, texts: dict[str, str]) -> None:
        super().__init__(texts)
        self._masked = lru_cache(16)(mask_markup)

    def __getitem__(self, identifier: str) -> str:
        return self._masked(self.data[identifier])


def _split(review: Document) -> Document:
    spans = split_sentences(mask_markup(review.text))
    return replace(review, sentences=tuple(Sentence(*span) for span in spans))
