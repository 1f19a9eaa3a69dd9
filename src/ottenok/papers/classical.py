"""The five classical classifiers, over features of a context."""

import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np

from ottenok.model.outputs import Floats, softmax
from ottenok.model.sessions import open_session
from ottenok.papers.contexts import LABELS, NEUTRAL_ODDS, Context, statehood
from ottenok.papers.terms import Term

GRAPH = "classifier.onnx"
_GRID_FOLDS = 3
_GRIDS: dict[str, dict[str, list[Any]]] = {
    "knn": {"n_neighbors": [5, 15, 45], "weights": ["uniform", "distance"]},
    "naive-bayes": {"var_smoothing": [1e-9, 1e-2, 1e-1, 1.0]},
    "svm": {"C": [0.001, 0.01, 0.1, 1.0]},
    "random-forest": {"min_samples_leaf": [1, 4], "max_features": ["sqrt", 0.3]},
    "gradient-boosting": {"max_depth": [3, 5], "max_features": ["sqrt", 0.3]},
}


class Classical:
    """Trained by scikit-learn."""

    def __init__(
        self, name: str, contexts: Sequence[Context], seed: int, *, grid: bool = False
    ) -> None:
        from sklearn.model_selection import GridSearchCV, StratifiedGroupKFold
        from sklearn.pipeline import Pipeline
        from sklearn.preprocessing import StandardScaler

        rows, labels = features(contexts), [LABELS.index(c.label) for c in contexts]
        self._sample = rows[:1]
        self.model = Pipeline([("scale", StandardScaler()), ("model", _estimator(name, seed))])
        if not grid:
            self.model.fit(rows, labels)
            return
        # A document's contexts stay together, or the search would reward remembering them.
        groups = [str(context.document) for context in contexts]
        groups = groups if len(set(groups)) >= _GRID_FOLDS else list(map(str, range(len(rows))))
        options = {f"model__{key}": values for key, values in _GRIDS[name].items()}
        folds = StratifiedGroupKFold(_GRID_FOLDS)
        search = GridSearchCV(self.model, options, scoring=_sign_f1, cv=folds)
        self.model = search.fit(rows, labels, groups=groups).best_estimator_

    def chances(self, contexts: Sequence[Context]) -> Floats:
        return _chances(self.model, features(contexts))

    def files(self) -> dict[str, bytes]:
        """As an ONNX graph, since scikit-learn's own format is pickle."""
        from skl2onnx import to_onnx

        has_chances = hasattr(self.model, "predict_proba")
        options = {id(self.model[-1]): {"zipmap": False} if has_chances else {}}
        with warnings.catch_warnings(action="ignore"):
            graph = to_onnx(self.model, self._sample, options=options)
        graph.metadata_props.add(key="classes", value=" ".join(map(str, self.model.classes_)))
        graph.metadata_props.add(key="output", value="chances" if has_chances else "margins")
        return {GRAPH: graph.SerializeToString()}


class SavedClassical:
    def __init__(self, graph: bytes) -> None:
        self._session = open_session(graph)
        self._notes = self._session.get_modelmeta().custom_metadata_map

    def chances(self, contexts: Sequence[Context]) -> Floats:
        scores = self._session.run(None, {"X": features(contexts)})[1]
        classes = list(map(int, self._notes["classes"].split()))
        return _spread(scores, classes, self._notes["output"] == "chances")


def features(contexts: Sequence[Context]) -> Floats:
    return np.array([_features(context) for context in contexts], np.float32)


def _features(context: Context) -> list[float]:
    return [
        *_participant(context.terms, context.subject),
        *_participant(context.terms, context.object),
        *context.standing,
        context.distance,
        context.subject < context.object,
        *_counts(context.between),
        *_counts(context.terms),
        len(context.terms),
    ]


def _participant(terms: Sequence[Term], place: int) -> list[float]:
    term, before = terms[place], terms[place - 1] if place else Term("", "token", "")
    return [
        term.tag == "PER",
        term.tag == "ORG",
        *statehood(term.text),
        before.tag == "PREP",
        before.text.lower() in ("в", "на"),
        before.kind == "entity",
    ]


def _counts(terms: Sequence[Term]) -> list[float]:
    kinds, tones = [term.kind for term in terms], [term.tone for term in terms]
    polarities = [term.polarity for term in terms]
    return [
        kinds.count("entity"),
        kinds.count("frame"),
        sum(term.text == "," for term in terms),
        *(values.count(sign) for values in (tones, polarities) for sign in (1, -1)),
    ]


def _estimator(name: str, seed: int) -> Any:
    from sklearn import ensemble, naive_bayes, neighbors, svm

    return {
        "knn": neighbors.KNeighborsClassifier(),
        "naive-bayes": naive_bayes.GaussianNB(),
        "svm": svm.LinearSVC(random_state=seed),
        "random-forest": ensemble.RandomForestClassifier(random_state=seed),
        "gradient-boosting": ensemble.GradientBoostingClassifier(random_state=seed),
    }[name]


def _sign_f1(model: Any, rows: Floats, labels: Sequence[int]) -> float:
    from sklearn.metrics import f1_score

    guesses = _chances(model, rows).argmax(1)
    return f1_score(labels, guesses, labels=[0, 1], average="macro", zero_division=0)


def _chances(model: Any, rows: Floats) -> Floats:
    has_chances = hasattr(model, "predict_proba")
    predict = model.predict_proba if has_chances else model.decision_function
    return _spread(predict(rows), list(model.classes_), has_chances)


def _spread(scores: np.ndarray, classes: list[int], are_chances: bool) -> Floats:
    """Chances for all the labels, from scores for those that training had."""
    if len(classes) == 2 and not are_chances:  # There is one margin, for the second class.
        scores = scores.reshape(len(scores), -1)[:, -1:] * [-1, 1]
    chances = np.zeros((len(scores), len(LABELS)), np.float32)
    chances[:, classes] = scores if are_chances else softmax(scores)
    chances[:, LABELS.index("neutral")] *= NEUTRAL_ODDS
    return chances / chances.sum(1, keepdims=True)
