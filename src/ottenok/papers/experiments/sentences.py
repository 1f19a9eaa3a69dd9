"""The second paper's table: every sentence classifier, by 4-fold cross-validation."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

from ottenok.corpora import opensentiment, semeval
from ottenok.corpora.splits import SPLITS, position
from ottenok.document import SENTIMENTS, Document
from ottenok.evaluate.folds import k_folds
from ottenok.evaluate.sentences import SentenceScores, score, score_labels
from ottenok.papers import SENTENCE_BERTS, SENTENCE_NETWORKS
from ottenok.papers.experiments import published
from ottenok.papers.experiments.cells import (
    NOT_RUN,
    SHIPPED,
    Cell,
    Cells,
    markdown,
    settings_note,
)
from ottenok.papers.setup import Setup
from ottenok.text.words import split_words

_BALANCED, _ENGLISH = "open-sentiment-corpus", "semeval-2014-en"
MODELS = {"networks": SENTENCE_NETWORKS, "berts": SENTENCE_BERTS, "shipped": SHIPPED}
CORPORA = {"russian": (_BALANCED, "semeval-2016-ru"), "english": (_ENGLISH,)}
FOLDS = 4

_LEGEND = (
    "Weighted F / the mixed class's F, over the pooled folds of a 4-fold cross-validation; the "
    "paper's figures are in brackets. `base` and `large` were trained on these corpora's training "
    "splits, so they are scored on the test splits alone, with OpenSentimentCorpus's classes "
    "weighted equally."
)
_ERRORS = "Shares of the errors: between a sign and mixed / between positive and negative."


@dataclass
class Experiment:
    data: Path
    cells: Cells
    options: Mapping[str, Any]
    """For `Setup`."""
    progress: Any = None
    _folds: dict[str, list[tuple[list[Document], list[Document]]]] = field(default_factory=dict)

    def run(self, models: Sequence[str], corpora: Sequence[str], folds: int = FOLDS) -> Path:
        """Cheap cells come first, and the table is rewritten after each."""
        setups = {name: Setup(name, **self.options) for name in models if name not in SHIPPED}
        planned = list(product(range(folds), corpora, models))
        for fold, corpus, model in sorted(planned, key=lambda p: p[2] not in SENTENCE_NETWORKS):
            if setup := setups.get(model):
                compute = partial(self._classify, setup, corpus, fold)
                self.cells.fill((model, corpus, f"fold-{fold}"), setup.summary(), compute)
            elif fold == 0 and corpus != _ENGLISH:
                self.cells.fill((model, corpus, "test"), {}, partial(self._analyze, model, corpus))
            write_table(self.cells)
        return write_table(self.cells)

    def _classify(self, setup: Setup, corpus: str, fold: int) -> Cell:
        from ottenok.papers.learning import Learner

        if corpus not in self._folds:
            self._folds[corpus] = k_folds(self._sample(corpus), FOLDS)
        train, test = self._folds[corpus][fold]
        learner = Learner(setup, self.cells.folder / "checkpoints", self.progress, False)
        network = learner.sentences([(_words(d), d.sentiment) for d in train])
        guesses = network.chances(list(map(_words, test))).argmax(1)
        labels = [(d.sentiment, SENTIMENTS[guess]) for d, guess in zip(test, guesses, strict=True)]
        return asdict(score_labels(labels))

    def _analyze(self, model: str, corpus: str) -> Cell:
        from ottenok.analyzer import Analyzer

        gold = self._read(corpus, "test")
        return asdict(score(gold, Analyzer(model, only_sentiment=True).map(d.text for d in gold)))

    def _read(self, corpus: str, split: str) -> list[Document]:
        return (opensentiment if corpus == _BALANCED else semeval).read(self.data / corpus, split)

    def _sample(self, corpus: str) -> list[Document]:
        documents = [d for split in SPLITS for d in self._read(corpus, split) if _words(d)]
        if corpus != _BALANCED:
            return documents
        agreed = sorted(documents, key=lambda document: position(document.text[::-1]))
        classes = [
            [d for d in agreed if d.meta["majority"] and d.sentiment == label]
            for label in SENTIMENTS
        ]
        return [document for row in zip(*classes, strict=False) for document in row]


def write_table(cells: Cells) -> Path:
    corpora = [corpus for group in CORPORA.values() for corpus in group]
    rows, errors, made = [], [], []
    for model in (name for group in MODELS.values() for name in group):
        rows.append([f"`{model}`"])
        errors.append([f"`{model}`"])
        for corpus in corpora:
            parts = ["test"] if model in SHIPPED else [f"fold-{fold}" for fold in range(FOLDS)]
            done = [cell for part in parts if (cell := cells.get(model, corpus, part))]
            made += [(model, cell) for cell in done]
            shown = shares = "Russian only" if model in SHIPPED and corpus == _ENGLISH else NOT_RUN
            if done:
                scores = _pooled(done)
                shown = f"{scores.f1:.2f} / {scores.classes['mixed'].f1:.2f}"
                if model in SHIPPED and corpus == _BALANCED:
                    shown = f"{scores.balanced_f1:.2f} / {scores.balanced_mixed_f1:.2f}"
                shown += f", {len(done)} of {FOLDS} folds" if len(done) < len(parts) else ""
                shares = f"{scores.adjacent_errors:.0%} / {scores.opposite_errors:.0%}"
            if figures := published.SENTENCES.get(corpus, {}).get(model):
                shown += " ({:.2f} / {:.2f})".format(*figures)
            rows[-1].append(shown)
            errors[-1].append(shares)
    header = "model", "OpenSentimentCorpus, balanced", "SemEval-2016, Russian", "SemEval-2014"
    tables = _LEGEND, markdown(header, rows), _ERRORS, markdown(header, errors)
    return cells.write("sentences.md", *tables, settings_note(made))


def _pooled(cells: Sequence[Cell]) -> SentenceScores:
    return score_labels(
        (truth, guess)
        for cell, truth, guess in product(cells, SENTIMENTS, SENTIMENTS)
        for _ in range(cell["confusion"][truth][guess])
    )


def _words(document: Document) -> tuple[str, ...]:
    return tuple(word.text for word in split_words(document.text))
