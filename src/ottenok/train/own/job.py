"""One run on a user's data: hold some out, train, save, and score before and after."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, Literal

from ottenok.analyzer import Analyzer
from ottenok.corpora.labels import combine
from ottenok.corpora.splits import sentence_key
from ottenok.document import Document
from ottenok.errors import OttenokError
from ottenok.evaluate import opinions, pairs, sentences
from ottenok.evaluate.folds import k_folds
from ottenok.evaluate.given import with_given_entities
from ottenok.model.folder import CARD, SHIPPED, Folder, check_target
from ottenok.train.checkpoints import discard

if TYPE_CHECKING:
    from ottenok.train.trainer import Progress

Learn = Callable[[Sequence[Document], Path, Path | None], None]
"""Given documents, the folder to save a model in, and one for checkpoints."""


@dataclass(frozen=True)
class Job:
    task: Literal["sentences", "attitudes", "opinions"]
    start: str = "base"
    """The model to adapt, and to compare with."""
    learn: Learn | None = None
    """What trains a model of another architecture instead."""
    epochs: int | None = None
    seed: int = 0
    progress: "Progress | None" = None
    report: Callable[[str], None] = lambda message: None

    def run(self, documents: Sequence[Document], output: Path, holdout: float) -> dict[str, Any]:
        """The saved model is the one that was scored: it has not seen the held-out part."""
        self._check(output)
        train, test = _split(documents, holdout) if holdout else (list(documents), [])
        checkpoints = output.resolve().with_name(f"{output.resolve().name}.checkpoints")
        checkpoints.mkdir(parents=True, exist_ok=True)  # A folder we cannot write fails now.
        scores = {"before": self._score(self.start, test)} if test else {}
        self.report(f"training on {len(train):,} texts, with {len(test):,} held out")
        self._train(train, output, checkpoints)
        discard(checkpoints)
        if test:
            scores["after"] = self._score(output, test)
            with (output / CARD).open("a", encoding="utf-8") as card:
                card.write(
                    f"\nF1 on {len(test):,} held-out texts: {scores['after']['f1']:.3f}. "
                    f"`{Path(self.start).name}` has {scores['before']['f1']:.3f} on them.\n"
                )
        return {"model": str(output), "trained_on": len(train), "held_out": len(test)} | scores

    def cross_validate(self, documents: Sequence[Document], folds: int) -> sentences.SentenceScores:
        """Scores over the pooled folds. Only for sentences."""
        gold: list[Document] = []
        found: list[Document] = []
        with TemporaryDirectory() as scratch:
            self._check(Path(scratch))
            for number, (train, test) in enumerate(k_folds(documents, folds), 1):
                self.report(f"fold {number} of {folds}")
                self._train(train, Path(scratch), None)
                gold += test
                found += Analyzer(scratch, only_sentiment=True).map(d.text for d in test)
        return sentences.score(gold, found)

    def _check(self, output: Path) -> None:
        check_target(output)
        if (SHIPPED / output).exists() and len(output.parts) == 1:
            raise OttenokError(f"`--model {output}` means a shipped model; choose another name")
        if self.task == "opinions" and "roles" not in Folder.open(self.start).heads:
            raise OttenokError(f"{self.start} finds no opinions; start from base")
        if Folder.open(self.start).runtime != "onnx" and not self.learn:
            raise OttenokError(
                f"{self.start} cannot be adapted; start from base or a model from it"
            )

    def _score(self, model: str | Path, gold: Sequence[Document]) -> dict[str, Any]:
        if self.task == "sentences":
            found = Analyzer(model, only_sentiment=True).map(document.text for document in gold)
            return asdict(sentences.score(gold, found))
        if self.task == "opinions":
            return asdict(opinions.score_tuples(gold, Analyzer(model).map(d.text for d in gold)))
        return asdict(pairs.score(gold, with_given_entities(Analyzer(model), gold)))

    def _train(self, documents: Sequence[Document], output: Path, checkpoints: Path | None) -> None:
        if self.learn:
            self.learn(documents, output, checkpoints)
            return
        from ottenok.train.own.adaptation import Adaptation

        start = Folder.open(self.start)
        adaptation = Adaptation(start, self.epochs, self.seed, checkpoints, self.progress)
        lessons = {
            "sentences": adaptation.learn_sentences,
            "attitudes": adaptation.learn_attitudes,
            "opinions": adaptation.learn_opinions,
        }
        lessons[self.task](documents)
        adaptation.save(output, card_of(f"`{start.path.name}`, adapted", self.task, len(documents)))


def card_of(what: str, task: str, count: int) -> str:
    return f"# An Ottenok model\n\n{what} for {task} on {count:,} texts.\n"


def _split(documents: Sequence[Document], holdout: float) -> tuple[list[Document], list[Document]]:
    """Classes, or the signs of attitudes, are spread evenly, and copies stay together."""
    distinct = len({sentence_key(document.text) for document in documents})
    if distinct < 2:
        raise OttenokError("one document cannot be split; add more, or give --holdout 0")
    marked = [
        replace(d, sentiment=combine(a.label for a in d.attitudes)) if d.attitudes else d
        for d in documents
    ]
    return k_folds(marked, min(distinct, round(1 / holdout)))[-1]
