"""A trained network's settings, fitted on texts that it never trained on."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import chain
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax
from sklearn.linear_model import LogisticRegression

from ottenok.corpora import catalogue, news, rusentrel
from ottenok.document import SENTIMENTS, SIGNS, Attitude, Document, Entity
from ottenok.evaluate import attitudes, opinions, tone, whole_texts
from ottenok.model.folder import Folder
from ottenok.parallel import ordered_map
from ottenok.pipeline.conclusions import Concluder
from ottenok.pipeline.loading import load_reader
from ottenok.pipeline.merging import Case, LearnedMerge
from ottenok.pipeline.reading import ReadText, TextReader
from ottenok.pipeline.roles import links_of
from ottenok.pipeline.sentences import UNREAD
from ottenok.pipeline.settings import Settings
from ottenok.pipeline.verdict import verdict_features
from ottenok.record import Record
from recipes import opinion_labels
from recipes.sources import Material

WHOLE_TEXTS = Path(__file__).resolve().parents[1] / "benchmarks" / "whole-texts" / "dev.jsonl"

# The first 14 training articles come again in the test set.
_MERGE_ARTICLES = tuple(number for number in rusentrel.ARTICLES if 14 < number < 46)
_THRESHOLDS = np.arange(0.1, 0.81, 0.04).round(2).tolist()
_TOLERANCE = 0.005
_BIAS_PENALTY = 0.05
_LEAST_PRECISION = 0.87
"""On the development texts. The aim is five in six, and a threshold fitted there flatters them."""
_START = Settings(stated_threshold=0.5, opinion_threshold=0.4, tone_threshold=0.35)


@dataclass
class Calibration:
    material: Material
    folder: Folder
    settings: Settings = _START

    def run(self) -> dict[str, Any]:
        """The folder's own settings are ignored."""
        self._reader = TextReader(load_reader(replace(self.folder, settings={})))
        classes = self._classes()
        self._reader = TextReader(load_reader(replace(self.folder, settings=classes)))
        for fit in (self._stated, self._opinions, self._tone, self._merge, self._verdict):
            self.settings = replace(self.settings, **fit())
        return classes | asdict(self.settings)

    def _classes(self) -> dict[str, Any]:
        """A temperature and a small bias for each class, with the classes weighted equally."""
        gold = self._dev("open-sentiment-corpus") + self._dev("semeval-2016-ru")
        rows = [
            (read.passages[0].reading.sentiment, SENTIMENTS.index(document.sentiment))
            for document, read in zip(gold, self._read(gold, only_sentiment=True), strict=True)
            if len(read.passages) == 1
        ]
        scores, labels = np.log([chances for chances, _ in rows]), [label for _, label in rows]
        weights = 1 / np.bincount(labels)[labels]

        def loss(values: np.ndarray) -> float:
            chances = log_softmax(scores * values[0] + values[1:], axis=1)[range(len(rows)), labels]
            return _BIAS_PENALTY * values[1:] @ values[1:] - np.average(chances, weights=weights)

        scale, *bias = minimize(loss, [1, 0, 0, 0, 0]).x.round(3).tolist()
        return {"sentiment_scale": scale, "sentiment_bias": bias}

    def _stated(self) -> dict[str, Any]:
        """The lowest threshold that is precise enough on whole articles and posts."""
        folders = (self.material.data / name for name in ("news", "posts-2024"))
        texts = {str(record.id): record.text for record in chain(*map(news.read, folders))}
        gold = whole_texts.read_labels(WHOLE_TEXTS, texts)[: self.material.limit]
        lenient = Concluder(replace(self.settings, stated_threshold=_THRESHOLDS[0]))
        found = list(map(lenient, self._read([Document(text.text) for text in gold])))

        def precision(least: float) -> float:
            kept = (
                replace(d, attitudes=tuple(a for a in d.attitudes if a.confidence >= least))
                for d in found
            )
            return whole_texts.score(gold, kept).precision

        precise = (least for least in _THRESHOLDS if precision(least) >= _LEAST_PRECISION)
        return {"stated_threshold": next(precise, _THRESHOLDS[-1])}

    def _opinions(self) -> dict[str, Any]:
        reviews = self._scorer(self._dev("semeval-2016-ru"), opinions.score_targets)
        articles = self._scorer(self._dev("ruopinionne-2024"), opinions.score_tuples)
        return self._best("opinion_threshold", reviews, articles)

    def _tone(self) -> dict[str, Any]:
        corpora = map(self._dev, ("rusentne-2023", "sentirueval-2015-tweets"))
        return self._best(
            "tone_threshold", *(self._scorer(c, tone.score, given=True) for c in corpora)
        )

    def _merge(self) -> dict[str, Any]:
        folder, numbers = self.material.data / "rusentrel", _MERGE_ARTICLES[: self.material.limit]
        rows: list[tuple[int, str, str, Case]] = []
        features, is_right = [], []
        articles, conclude = rusentrel.read_articles(folder, numbers), Concluder(self.settings)
        for number, article, read in zip(
            numbers, articles, self._read(articles, given=True), strict=True
        ):
            gold = {(a.subject, a.object, a.label) for a in article.attitudes}
            links = list(map(links_of, read.passages))
            for pair, case in conclude.cases(read, links, implied=True).items():
                subject, target = (article.entities[index].name for index in pair)
                rows.append((number, subject, target, case))
                features += [case.features(sign) for sign in SIGNS]
                is_right += [(subject, target, sign) in gold for sign in SIGNS]
        fitted = LogisticRegression(fit_intercept=False, max_iter=1000).fit(features, is_right)
        weights = fitted.coef_[0].round(3).tolist()

        def f1(threshold: float) -> float:
            answers: dict[int, list[Attitude]] = {number: [] for number in numbers}
            for number, subject, target, case in rows:
                if ruling := LearnedMerge(weights, threshold)(case, None):
                    answers[number].append(Attitude(subject, target, ruling.label))
            return attitudes.score(folder, answers, numbers).f1

        return {"merge": {"weights": weights, "threshold": _top(list(map(f1, _THRESHOLDS)))}}

    def _verdict(self) -> dict[str, Any]:
        texts, labelled = self.material.texts, opinion_labels.verdicts(for_calibration=True)
        gold = [
            *self._dev("bank-reviews"),
            *[
                Document(texts[key], sentiment=label)
                for key, label in labelled.items()
                if key in texts
            ][: self.material.limit],
            *list(opinion_labels.written(for_calibration=True))[: self.material.limit],
        ]
        rows = [
            (verdict_features(readings), SENTIMENTS.index(document.sentiment))
            for document, read in zip(gold, self._read(gold, only_sentiment=True), strict=True)
            if len(readings := [p.reading for p in read.passages if p.reading is not UNREAD]) > 1
        ]
        fitted = LogisticRegression(fit_intercept=False, max_iter=1000).fit(
            *zip(*rows, strict=True)
        )
        return {"verdict": fitted.coef_.round(3).tolist()}

    def _dev(self, corpus: str) -> list[Document]:
        return catalogue.read(self.material.data / corpus, "dev")[: self.material.limit]

    def _read(
        self, gold: Sequence[Document], *, given: bool = False, only_sentiment: bool = False
    ) -> list[ReadText]:
        records = (
            Record(
                d.text,
                entities=tuple(Entity(e.name, e.type, e.mentions) for e in d.entities)
                if given
                else None,
            )
            for d in gold
        )
        return list(ordered_map(replace(self._reader, only_sentiment=only_sentiment).read, records))

    def _scorer(
        self, gold: Sequence[Document], score: Callable[..., Any], given: bool = False
    ) -> Callable[[Settings], float]:
        read = self._read(gold, given=given)
        return lambda settings: score(gold, map(Concluder(settings), read)).f1

    def _best(self, name: str, *scorers: Callable[[Settings], float]) -> dict[str, Any]:
        trials = (replace(self.settings, **{name: threshold}) for threshold in _THRESHOLDS)
        return {name: _top([fmean(f1(trial) for f1 in scorers) for trial in trials])}


def _top(scores: Sequence[float]) -> float:
    """The strictest threshold near the smoothed curve's top: a small set's peak is mostly luck."""
    smooth = np.convolve(np.pad(scores, 1, "edge"), [0.25, 0.5, 0.25], "valid")
    return _THRESHOLDS[np.flatnonzero(smooth >= smooth.max() - _TOLERANCE)[-1]]
