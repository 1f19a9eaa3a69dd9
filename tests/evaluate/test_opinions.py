import json
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from ottenok.cli import build_app
from ottenok.document import Document, Opinion
from ottenok.errors import OttenokError
from ottenok.evaluate.opinions import score_targets, score_tuples

TEXT = "Перу резко осудило власти Чили"
GOLD = Opinion(0, "negative", 1.0, (0, 4), (19, 30), (5, 18))


def documents(*opinions, **fields):
    return [Document(TEXT, opinions=opinions, **fields)]


@pytest.mark.parametrize(
    ("change", "precision", "recall"),
    [
        ({}, 1, 1),
        ({"expression": (11, 18)}, 1, 5 / 6),
        ({"expression": (11, 18), "target": (26, 30)}, 1, 2 / 3),
        ({"holder": (0, 10)}, 5 / 6, 1),
        ({"label": "positive"}, 0, 0),
        ({"holder": None}, 0, 0),
        ({"holder": GOLD.target, "target": GOLD.holder}, 0, 0),
    ],
)
def test_a_tuple_counts_for_its_share_of_words(change, precision, recall):
    score = score_tuples(documents(GOLD), documents(replace(GOLD, **change)))
    assert (score.precision, score.recall, score.support) == pytest.approx((precision, recall, 1))


def test_the_author_matches_the_author():
    own = documents(replace(GOLD, holder=None))
    assert score_tuples(own, own).f1 == 1


def test_a_gap_in_a_gold_expression_is_not_part_of_it():
    gold = documents(meta={"tuples": [([], [(26, 30)], [(0, 4), (11, 18)], "negative")]})
    score = score_tuples(gold, documents(Opinion(0, "negative", 1.0, None, (26, 30), (0, 18))))
    assert (score.precision, score.recall) == pytest.approx((8 / 9, 1))


def test_a_named_target_counts_once_with_its_sign():
    part = replace(GOLD, target=(26, 30))
    found = part, replace(part, expression=(5, 10)), replace(part, label="positive")
    score = score_targets(documents(GOLD), documents(*found, replace(GOLD, target=None)))
    assert (score.precision, score.recall, score.support) == (0.5, 1, 1)


@pytest.mark.parametrize("score", [score_tuples, score_targets])
def test_silence_scores_nothing_and_other_texts_are_refused(score):
    assert score(documents(GOLD), documents()).f1 == 0
    with pytest.raises(OttenokError, match="part at document 1"):
        score(documents(GOLD), [Document("Другой текст")])


def test_the_command_scores_base_on_a_users_file(tmp_path):
    opinion = {"expression": "осудила", "holder": "Канада", "target": "Чили"}
    records = (
        {"text": "Канада осудила Чили.", "opinions": [opinion | {"label": label}]}
        for label in ("negative", "positive")
    )
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, records)))
    words = ["evaluate", "opinions", "--corpus", str(tmp_path / "a.jsonl"), "--json"]
    output = CliRunner().invoke(build_app(("evaluate",)), words, catch_exceptions=False).stdout
    half = {"precision": 0.5, "recall": 0.5, "f1": 0.5, "support": 2}
    assert json.loads(output) == {"opinions": {"targets": half, "tuples": half}}
