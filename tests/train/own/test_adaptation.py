import json
from itertools import permutations, product

import pytest
from typer.testing import CliRunner

from ottenok.analyzer import Analyzer
from ottenok.cli import build_app
from ottenok.errors import OttenokError
from ottenok.formats import write_table
from ottenok.model.folder import Folder

THINGS = "дом стол чай сад мост суп кот лес зал шкаф двор нож сыр плащ зонт".split()  # noqa: SIM905


def train(*words):
    app = build_app(("train",))
    return CliRunner().invoke(app, ["train", *map(str, words)], catch_exceptions=False).stdout


@pytest.fixture
def table(tmp_path):
    """A field in which green is good and blue is bad, which `base` cannot know."""
    pairs = product(THINGS, [("зеленый", "позитив"), ("синий", "негатив")])
    rows = ({"Отзыв": f"Этот {t} {colour}.", "Тональность": label} for t, (colour, label) in pairs)
    write_table(tmp_path / "reviews.xlsx", rows)
    return tmp_path / "reviews.xlsx"


def test_base_learns_new_classes_and_keeps_its_other_skills(table, tmp_path):
    report = json.loads(train("sentences", table, "-o", tmp_path / "model", "--json"))
    assert report["after"]["f1"] > max(0.7, report["before"]["f1"])
    assert Folder.open(tmp_path / "model").runtime == "onnx"
    document = Analyzer(tmp_path / "model")("Канада осудила Чили. Поезд уходит в пять.")
    assert [(a.subject, a.object, a.label) for a in document.attitudes] == [
        ("Канада", "Чили", "negative")
    ]
    assert all(s.scores["neutral"] == s.scores["mixed"] == 0 for s in document.sentences)


def test_base_learns_new_attitudes(tmp_path):
    verbs = {"красит": "positive", "считает": "negative"}
    records = [
        {
            "text": f"{a} {verb} {b}.",
            "entities": [
                {"name": a, "type": "GEO", "mentions": [[0, 4]]},
                {"name": b, "type": "GEO", "mentions": [[len(verb) + 6, len(verb) + 10]]},
            ],
            "attitudes": [{"subject": a, "object": b, "label": verbs[verb]}],
        }
        for (a, b), verb in product(permutations(["Чили", "Перу", "Мали", "Иран"], 2), verbs)
    ]
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, records)), "utf-8")
    report = json.loads(train("attitudes", tmp_path / "a.jsonl", "-o", tmp_path / "m", "--json"))
    assert report["after"]["f1"] > max(0.7, report["before"]["f1"])


def test_a_folder_of_other_files_is_left_alone(table, tmp_path):
    with pytest.raises(OttenokError, match="is not a model folder"):
        train("sentences", table, "-o", tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["reviews.xlsx"]
