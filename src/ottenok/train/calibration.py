"""A trained network's settings, fitted on sentences and articles that it never trained on."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax
from sklearn.linear_model import LogisticRegression

from ottenok.corpora import opensentiment, rusentne, rusentrel, semeval
from ottenok.document import SENTIMENTS, SIGNS, Attitude, Document
from ottenok.evaluate import attitudes, tone
from ottenok.model.reading import Reader
from ottenok.pipeline.attitudes import cases_of
from ottenok.pipeline.findings import collect_findings
from ottenok.pipeline.merging import Case, LearnedMerge
from ottenok.pipeline.passage import Passage
from ottenok.pipeline.reading import read_passages
from ottenok.pipeline.references import resolve_references
from ottenok.pipeline.sentiment import with_tones
from ottenok.text.sentences import split_sentences
from ottenok.text.words import split_words

# The first 14 training articles come again in the test set.
_MERGE_ARTICLES = tuple(number for number in rusentrel.ARTICLES if 14 < number < 46)
_THRESHOLDS = np.arange(0.08, 0.61, 0.02).round(2).tolist()
_TOLERANCE = 0.005
_BIAS_PENALTY = 0.05


def calibrate(reader: Reader, data: Path) -> dict[str, Any]:
    """The reader must have no settings of its own yet."""
    sentences = opensentiment.read(data / "open-sentiment-corpus", "dev")
    sentences += semeval.read(data / "semeval-2016-ru", "dev")
    return {
        **_sentiment(reader, sentences),
        "tone_threshold": _tone_threshold(reader, rusentne.read(data / "rusentne-2023", "dev")),
        "merge": _merge(reader, data / "rusentrel"),
    }


def _sentiment(reader: Reader, gold: Sequence[Document]) -> dict[str, Any]:
    """A temperature and a small bias for each class, with the classes weighted equally."""
    words = (tuple(word.text for word in split_words(document.text)) for document in gold)
    scores = np.log([reader.read(sentence, ()).sentiment for sentence in words])
    labels = [SENTIMENTS.index(document.sentiment) for document in gold]
    weights = 1 / np.bincount(labels)[labels]

    def loss(values: np.ndarray) -> float:
        chances = log_softmax(scores * values[0] + values[1:], axis=1)[range(len(gold)), labels]
        return _BIAS_PENALTY * values[1:] @ values[1:] - np.average(chances, weights=weights)

    scale, *bias = minimize(loss, [1, 0, 0, 0, 0]).x.round(3).tolist()
    return {"sentiment_scale": scale, "sentiment_bias": bias}


def _tone_threshold(reader: Reader, gold: Sequence[Document]) -> float:
    read = [(document, _passages(reader, document)) for document in gold]

    def f1(threshold: float) -> float:
        found = (replace(d, entities=with_tones(d.entities, p, threshold)) for d, p in read)
        return tone.score(gold, found).f1

    return _best([f1(threshold) for threshold in _THRESHOLDS])


def _merge(reader: Reader, folder: Path) -> dict[str, Any]:
    rows: list[tuple[int, str, str, Case]] = []
    features, is_right = [], []
    articles = rusentrel.read_articles(folder, _MERGE_ARTICLES)
    for number, article in zip(_MERGE_ARTICLES, articles, strict=True):
        findings = collect_findings(article.text, _passages(reader, article), reader)
        gold = {(a.subject, a.object, a.label) for a in article.attitudes}
        for pair, case in cases_of(findings, article.entities).items():
            subject, target = (article.entities[index].name for index in pair)
            rows.append((number, subject, target, case))
            features += [case.features(sign) for sign in SIGNS]
            is_right += [(subject, target, sign) in gold for sign in SIGNS]
    fitted = LogisticRegression(fit_intercept=False, max_iter=1000).fit(features, is_right)
    weights = fitted.coef_[0].round(3).tolist()

    def f1(threshold: float) -> float:
        answers: dict[int, list[Attitude]] = {number: [] for number in _MERGE_ARTICLES}
        for number, subject, target, case in rows:
            if verdict := LearnedMerge(weights, threshold)(case, None):
                answers[number].append(Attitude(subject, target, verdict.label))
        return attitudes.score(folder, answers, _MERGE_ARTICLES).f1

    return {"weights": weights, "threshold": _best([f1(threshold) for threshold in _THRESHOLDS])}


def _passages(reader: Reader, document: Document) -> list[Passage]:
    text, entities = document.text, document.entities
    passages = read_passages(text, split_sentences(text), reader, entities, 1)
    resolve_references(text, passages, entities)
    return passages


def _best(scores: Sequence[float]) -> float:
    """The strictest threshold near the smoothed curve's top: a small set's peak is mostly luck."""
    smooth = np.convolve(np.pad(scores, 1, "edge"), [0.25, 0.5, 0.25], "valid")
    return _THRESHOLDS[np.flatnonzero(smooth >= smooth.max() - _TOLERANCE)[-1]]
