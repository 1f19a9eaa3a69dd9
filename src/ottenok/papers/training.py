"""Trains one of the papers' architectures on a user's documents."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ottenok.document import Document
from ottenok.papers import ARCHITECTURES
from ottenok.papers.contexts import contexts_of, distant_contexts
from ottenok.papers.learning import Classifier, Learner
from ottenok.papers.saving import save
from ottenok.papers.setup import Setup
from ottenok.text.words import split_words
from ottenok.train.own.job import card_of
from ottenok.train.trainer import Progress


@dataclass(frozen=True)
class ArchitectureTraining:
    setup: Setup
    distant: Sequence[Document] = ()
    progress: Progress | None = None

    def __call__(
        self, documents: Sequence[Document], output: Path, checkpoints: Path | None
    ) -> None:
        setup, learner = self.setup, Learner(self.setup, checkpoints, self.progress)
        task = next(task for task, names in ARCHITECTURES.items() if setup.architecture in names)
        classifier: Classifier
        if task == "sentences":
            rows = [(tuple(w.text for w in split_words(d.text)), d.sentiment) for d in documents]
            classifier = learner.sentences([row for row in rows if row[0]])
        else:
            # No `Standing` here: the analyzer shows a model one sentence at a time.
            contexts = [c for d in documents for c in contexts_of(d, setup.lexicons)]
            distant = [c for d in self.distant for c in distant_contexts(d, setup.lexicons)]
            classifier = learner.contexts(contexts, distant)
        settings = ", ".join(f"{key} {value}" for key, value in setup.summary().items())
        what = f"`{setup.architecture}` ({settings}), trained"
        save(output, setup, classifier, card_of(what, task, len(documents)))
