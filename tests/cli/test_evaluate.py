import json
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from ottenok.cli import build_app, evaluate
from ottenok.corpora import catalogue
from ottenok.corpora.labels import one_sentence
from ottenok.errors import OttenokError
from ottenok.record import Record


class Oracle:
    """An analyzer that answers from a list, and notes what it was asked."""

    def __init__(self, documents):
        self.answers = {document.text: document for document in documents}
        self.asked = []

    def map(self, sources):
        self.asked = list(map(Record.parse, sources))
        return [self.answers[record.text] for record in self.asked]

    def find_entities(self, text):
        return self.answers[text].entities


@pytest.fixture
def run(monkeypatch):
    def run(*words, analyzer=None):
        monkeypatch.setattr(evaluate, "_load", lambda *_, **__: analyzer)
        words = ["evaluate", *map(str, words)]
        return CliRunner().invoke(build_app(("evaluate",)), words, catch_exceptions=False).output

    return run


def test_cases_are_counted_by_kind(run, tmp_path):
    path = tmp_path / "cases.tsv"
    path.write_text("kind\ttext\texpected\na\tДа.\tpositive\nb\t[/b] Нет.\tmixed\n", "utf-8")
    oracle = Oracle([one_sentence("Да.", "positive"), one_sentence("[/b] Нет.", "negative")])
    report = json.loads(run("cases", path, "--json", analyzer=oracle))
    assert report["kinds"] == {"a": {"passed": 1, "count": 1}, "b": {"passed": 0, "count": 1}}
    assert report["failures"][0]["found"] == "negative"
    shown = run("cases", path, analyzer=oracle)
    assert "0.5000" in shown
    assert "[/b] Нет." in shown


def test_a_submission_and_a_model_exclude_each_other(run):
    with pytest.raises(OttenokError, match="drop --model"):
        run("attitudes", "--submission", "run.zip", "--model", "large")


@pytest.mark.parametrize(
    ("task", "name"),
    [
        ("sentences", "open-sentiment-corpus"),
        ("entities", "nerel"),
        ("tone", "rusentne-2023"),
        ("opinions", "ruopinionne-2024"),
    ],
)
def test_the_gold_scores_one(run, shared_data, monkeypatch, task, name):
    monkeypatch.setenv("OTTENOK_DATA", str(shared_data))
    oracle = Oracle(catalogue.read(name, "dev"))
    assert json.loads(run(task, "--split", "dev", "--json", analyzer=oracle))["f1"] > 0.99
    assert "precision" in run(task, "--split", "dev", analyzer=oracle)
    assert all(e.sentiment == "neutral" for r in oracle.asked for e in r.entities or ())


def test_a_models_answers_score_the_same_from_their_zip(run, shared_data, tmp_path):
    gold = catalogue.read(shared_data / "rusentrel", "dev")
    oracle = Oracle(replace(d, attitudes=d.attitudes[::2]) for d in gold)
    words, saved = (
        ("attitudes", "--corpus", shared_data / "rusentrel", "--json"),
        tmp_path / "a.zip",
    )
    report = json.loads(run(*words, "--split", "dev", "-o", saved, analyzer=oracle))
    assert 0.5 < report["f1"] < 0.8
    assert report["two_scale_f1"] == 1
    assert json.loads(run(*words, "--submission", saved)) == report
