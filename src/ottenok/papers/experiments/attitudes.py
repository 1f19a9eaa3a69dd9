"""The first paper's table: every context classifier on RuSentRel."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice, product
from pathlib import Path
from statistics import fmean
from typing import Any

from ottenok.corpora import ruattitudes, rusentrel
from ottenok.document import Attitude, Document, Sign
from ottenok.evaluate.attitudes import SPLITS, Answers, score
from ottenok.evaluate.given import with_given_entities
from ottenok.evaluate.submissions import read_submission, write_submission
from ottenok.papers import ATTENTIVE, CLASSICAL, CONTEXT_BERTS, CONTEXT_NETWORKS
from ottenok.papers.contexts import Context, contexts_of, distant_contexts, with_standing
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
from ottenok.papers.terms import Lexicons
from ottenok.papers.voting import signs_only, voted

PAIR_TABLE = "pair-table"
MODELS = {
    "baseline": (PAIR_TABLE,),
    "classical": CLASSICAL,
    "networks": CONTEXT_NETWORKS,
    "berts": CONTEXT_BERTS,
    "shipped": SHIPPED,
}
VARIANTS = {"supervised": ("plain", "grid"), "distant": ("joint", "pretrain")}
PARTS = {"fixed": ("test",), "folds": ("fold-0", "fold-1", "fold-2")}

_VARIANTS_OF = {
    PAIR_TABLE: ("plain",),
    **dict.fromkeys(CLASSICAL, ("plain", "grid", "joint")),
    **dict.fromkeys(CONTEXT_NETWORKS, ("plain", "pretrain", "joint")),
    **dict.fromkeys(CONTEXT_BERTS, ("plain", "pretrain")),
    **dict.fromkeys(SHIPPED, ("plain",)),
}
_TRAINING = {
    "plain": "",
    "grid": "grid search",
    "pretrain": "RuAttitudes first",
    "joint": "with RuAttitudes",
}
_LEGEND = (
    "F1 on RuSentRel in per cent; the paper's figure is in brackets. 13 of the 29 test articles "
    'repeat training texts; "new texts" is the three-scale test without them.'
)


@dataclass
class Experiment:
    data: Path
    cells: Cells
    options: Mapping[str, Any]
    """For `Setup`."""
    distant_items: int | None = None
    keeps_models: bool = False
    progress: Any = None

    def run(self, models: Sequence[str], variants: Sequence[str], splits: Sequence[str]) -> Path:
        """Cheap cells come first, and the table is rewritten after each."""
        planned = [
            (key, self._setup(key[0], key[1]))
            for split, variant, model in product(splits, variants, models)
            if variant in _VARIANTS_OF[model] and (split == "test" or model not in SHIPPED)
            for key in [(model, variant, split)]
        ]
        planned.sort(key=lambda item: item[0][0] in CONTEXT_BERTS + SHIPPED)
        for key, setup in planned:
            settings = setup.summary() if setup else {}
            if key[1] in VARIANTS["distant"]:
                settings["RuAttitudes items"] = self.distant_items or "all"
            self.cells.fill(key, settings, partial(self._compute, key, setup))
            write_table(self.cells)
        return write_table(self.cells)

    def _setup(self, model: str, variant: str) -> Setup | None:
        if model == PAIR_TABLE or model in SHIPPED:
            return None
        supervision: Any = variant if variant in VARIANTS["distant"] else "none"
        return Setup(model, grid=variant == "grid", supervision=supervision, **self.options)

    def _compute(self, key: tuple[str, str, str], setup: Setup | None) -> Cell:
        test = SPLITS[key[2]]
        train = [number for number in rusentrel.ARTICLES if number not in test]
        archive = self.cells.path(*key, suffix=".zip")
        found: Answers
        if setup:
            found, signed = self._classify(key, setup, train, test)
        elif key[0] == PAIR_TABLE:
            found = signed = self._pair_table(train, test)
        else:
            found = signed = read_submission(archive) if archive.exists() else self._analyze(key[0])
        write_submission(archive, {number: found.get(number, []) for number in test})
        three, two = (score(self.data / "rusentrel", answers, test) for answers in (found, signed))
        return {
            "f1": three.f1,
            "unrepeated_f1": three.unrepeated_f1,
            "two_scale_f1": two.two_scale_f1,
            "two_scale_coverage": two.coverage,
        }

    def _classify(
        self, key: tuple[str, str, str], setup: Setup, train: Sequence[int], test: Sequence[int]
    ) -> tuple[Any, Any]:
        """The three-scale answers, and the two-scale ones, where neutral is ruled out."""
        from ottenok.papers.learning import Learner
        from ottenok.papers.saving import save

        learner = Learner(setup, self.cells.folder / "checkpoints", self.progress, False)
        seen, unseen = ([c for n in part for c in self._contexts[n]] for part in (train, test))
        classifier = learner.contexts(seen, self._distant if setup.supervision != "none" else ())
        if self.keeps_models and key[2] == "test" and key[0] in ATTENTIVE + CONTEXT_BERTS:
            card = f"# {key[0]}\n\nTrained on RuSentRel's training articles ({key[1]}).\n"
            save(self.cells.folder / "models" / ".".join(key[:2]), setup, classifier, card)
        chances = classifier.chances(unseen)
        return voted(unseen, chances), voted(unseen, signs_only(chances))

    def _pair_table(self, train: Sequence[int], test: Sequence[int]) -> Answers:
        """Of the same pairs that the classifiers judge, those seen in training get their sign."""
        signs: defaultdict[tuple[str, str], Counter[Sign]] = defaultdict(Counter)
        for attitude in (a for number in train for a in self._articles[number].attitudes):
            signs[attitude.subject.lower(), attitude.object.lower()][attitude.label] += 1
        answers = {}
        for number in test:
            pairs = {(c.pair[0].lower(), c.pair[1].lower()) for c in self._contexts[number]}
            known = sorted(pairs & signs.keys())
            answers[number] = [Attitude(*pair, signs[pair].most_common(1)[0][0]) for pair in known]
        return answers

    def _analyze(self, model: str) -> Answers:
        from ottenok.analyzer import Analyzer

        found = with_given_entities(
            Analyzer(model, implied=True), [self._articles[n] for n in SPLITS["test"]]
        )
        return {n: d.attitudes for n, d in zip(SPLITS["test"], found, strict=True)}

    @cached_property
    def _articles(self) -> dict[int, Document]:
        documents = rusentrel.read_articles(self.data / "rusentrel", rusentrel.ARTICLES)
        return dict(zip(rusentrel.ARTICLES, documents, strict=True))

    @cached_property
    def _lexicons(self) -> Lexicons:
        return Lexicons.load(self.options.get("frames"), self.options.get("lexicon"))

    @cached_property
    def _contexts(self) -> dict[int, list[Context]]:
        articles = self._articles.items()
        return {n: with_standing(contexts_of(d, self._lexicons), d) for n, d in articles}

    @cached_property
    def _distant(self) -> list[Context]:
        documents = islice(ruattitudes.read(self.data / "ruattitudes"), self.distant_items)
        return [c for d in documents for c in with_standing(distant_contexts(d, self._lexicons), d)]


def write_table(cells: Cells) -> Path:
    rows, made = [], []
    for model, variants in _VARIANTS_OF.items():
        for variant in variants:
            test = cells.get(model, variant, "test")
            folds = [cell for fold in PARTS["folds"] if (cell := cells.get(model, variant, fold))]
            made += [(model, cell) for cell in (test, *folds)]
            fixed = [test] if test else []
            ours = [_mean(fixed, "f1"), _mean(folds, "f1"), _mean(fixed, "two_scale_f1")]
            if 0 < len(folds) < len(PARTS["folds"]):
                ours[1] += f", {len(folds)} of 3 folds"
            for column, figure in enumerate(published.ATTITUDES.get((model, variant), ())):
                ours[column] += f" ({figure})"
            title = "pair table, never reads the text" if model == PAIR_TABLE else f"`{model}`"
            rows.append([title, _TRAINING[variant], *ours, _mean(fixed, "unrepeated_f1")])
    header = "model", "training", "three-scale test", "three-scale CV", "two-scale test"
    table = markdown((*header, "new texts"), rows)
    return cells.write("attitudes.md", _LEGEND, table, settings_note(made))


def _mean(cells: Sequence[Cell], key: str) -> str:
    return f"{100 * fmean(cell[key] for cell in cells):.1f}" if cells else NOT_RUN
