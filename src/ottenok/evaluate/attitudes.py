"""Document-level attitudes, as the RuSentRel leaderboard scores them."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from ottenok.corpora import rusentrel
from ottenok.document import SIGNS, Attitude, Sign
from ottenok.errors import OttenokError
from ottenok.evaluate.measures import Score, ratio

SPLITS = {
    "test": rusentrel.articles_of("test"),
    **{f"fold-{index}": fold for index, fold in enumerate(rusentrel.FOLDS)},
    "dev": rusentrel.articles_of("dev"),
    "train": rusentrel.articles_of("train"),
    "all": rusentrel.ARTICLES,
}

Answers = Mapping[int, Sequence[Attitude]]
"""Attitudes by article number."""
_Labels = dict[tuple[str, str], Sign]


@dataclass(frozen=True, slots=True)
class AttitudeScores:
    f1: float
    """Three-scale: the pairs have to be found."""
    two_scale_f1: float
    """Only the signs, of the gold pairs that got a prediction."""
    coverage: float
    """The share of gold pairs that got a prediction."""
    unrepeated_f1: float | None
    """Three-scale, on the test articles that repeat no training text. Only for the test split."""
    articles: int
    signs: dict[Sign, Score]


def articles_of(split: str) -> tuple[int, ...]:
    if split not in SPLITS:
        raise OttenokError(f"there is no split {split!r}; choose from {', '.join(SPLITS)}")
    return SPLITS[split]


def split_of(numbers: Collection[int]) -> str:
    """The split that a submission is for: the one it matches, else the first that holds it."""
    holding = [name for name, articles in SPLITS.items() if set(numbers) <= set(articles)]
    if not holding:
        unknown = sorted(set(numbers) - set(rusentrel.ARTICLES))
        raise OttenokError(f"RuSentRel has no article {', '.join(map(str, unknown))}")
    return next((name for name in holding if len(SPLITS[name]) == len(numbers)), holding[0])


def score(folder: Path, answers: Answers, articles: Iterable[int]) -> AttitudeScores:
    """Names are matched through the corpus's synonyms. An article with no answer has no pairs."""
    groups = rusentrel.Groups(folder)

    def labels(attitudes: Iterable[Attitude]) -> _Labels:
        return {(a.subject, a.object): a.label for a in groups.attitudes(attitudes)}

    pairs = {
        number: (labels(rusentrel.read_gold(folder, number)), labels(answers.get(number, ())))
        for number in articles
    }
    shared = [
        ({p: gold[p] for p in gold if p in ours}, {p: ours[p] for p in gold if p in ours})
        for gold, ours in pairs.values()
    ]
    unrepeated = [pair for number, pair in pairs.items() if number not in rusentrel.REPEATED]
    return AttitudeScores(
        f1=_f1(pairs.values()),
        two_scale_f1=_f1(shared),
        coverage=ratio(sum(len(g) for g, _ in shared), sum(len(g) for g, _ in pairs.values())),
        unrepeated_f1=_f1(unrepeated) if set(pairs) == set(SPLITS["test"]) else None,
        articles=len(pairs),
        signs={sign: _sign_score(pairs.values(), sign) for sign in SIGNS},
    )


def _f1(articles: Collection[tuple[_Labels, _Labels]]) -> float:
    return fmean(_sign_score(articles, sign).f1 for sign in SIGNS)


def _sign_score(articles: Iterable[tuple[_Labels, _Labels]], sign: Sign) -> Score:
    """Precision and recall are averaged over articles before they are combined."""
    precisions, recalls, support = [], [], 0
    for article in articles:
        gold, ours = ({pair for pair in labels if labels[pair] == sign} for labels in article)
        precisions.append(len(gold & ours) / len(ours) if ours else float(not gold))
        recalls.append(len(gold & ours) / len(gold) if gold else 1.0)
        support += len(gold)
    return Score.of(fmean(precisions), fmean(recalls), support)
