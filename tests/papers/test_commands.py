import json
import subprocess
import sys

import pytest

from ottenok.analyzer import Analyzer
from ottenok.errors import OttenokError
from ottenok.formats import read_table, write_results, write_table
from ottenok.papers import ARCHITECTURES


@pytest.fixture
def corpus(articles, tmp_path):
    with (tmp_path / "corpus.jsonl").open("wb") as file:
        write_results(articles, file)
    return tmp_path / "corpus.jsonl"


@pytest.fixture
def table(reviews, tmp_path):
    write_table(tmp_path / "reviews.csv", ({"text": d.text, "label": d.sentiment} for d in reviews))
    return tmp_path / "reviews.csv"


def test_the_list_needs_no_torch():
    code = "import sys; sys.modules['torch'] = None; from ottenok.cli import main; main()"
    listed = subprocess.check_output([sys.executable, "-c", code, "train", "attitudes", "--list"])
    assert tuple(listed.decode().split()) == ARCHITECTURES["attitudes"]


def test_a_trained_architecture_analyzes(run, table, resources, tmp_path):
    options = "-a", "att-lstm", "--vectors", resources["vectors"], "--epochs", 120, "--json"
    report = json.loads(run("train", "sentences", table, "-o", tmp_path / "model", *options))
    assert report["held_out"] == 6
    assert report["after"]["f1"] > 0.7
    document = Analyzer(tmp_path / "model")("Этот мост в Канаде очень плохой.")
    assert [entity.name for entity in document.entities] == ["Канада"]
    assert document.sentiment == "negative"
    assert not (tmp_path / "model.checkpoints").exists()


def test_cross_validation_scores_every_text_once(run, table, resources):
    options = "-a", "att-lstm", "--vectors", resources["vectors"], "--epochs", 120, "--json"
    report = json.loads(run("evaluate", "sentences", "--corpus", table, "--folds", 2, *options))
    assert report["count"] == 32
    assert report["f1"] > 0.7


def test_an_option_without_its_architecture_is_refused(run, corpus, tmp_path):
    with pytest.raises(OttenokError, match="--grid is for the papers' models"):
        run("train", "attitudes", corpus, "-o", tmp_path / "model", "--grid")


def test_attention_is_analysed(run, corpus, resources, tmp_path):
    options = [word for key, value in resources.items() for word in (f"--{key}", value)]
    models = [tmp_path / "att-blstm", tmp_path / "bert-qa"]
    for model in models:
        run("train", "attitudes", corpus, "-o", model, "-a", model.name, "--holdout", 0, *options)
    output = tmp_path / "attention"
    report = json.loads(
        run("train", "attention", *models, "--corpus", corpus, "-o", output, "--json")
    )
    frames = report["networks"][0]
    assert (frames["terms"], frames["sentiment_contexts"], frames["neutral_contexts"]) == (
        "frames",
        24,
        48,
    )
    assert frames["ks"] >= 0.5  # Half the neutral contexts have no frame.
    assert len(report["layers"]) == 2
    for layer in report["layers"]:
        assert 0 < layer["sentiment words"] < layer["frames"]
        assert 0 < layer["[CLS]"] + layer["[SEP]"] + layer["participants"] + layer["frames"] < 1
    assert {path.name for path in output.iterdir()} == {
        "attention.json",
        "networks.svg",
        "layers.svg",
    }


def test_contexts_are_exported(run, corpus, tmp_path):
    for name in ("a.csv", "a.jsonl"):
        run("train", "contexts", corpus, "-o", tmp_path / name)
    rows = [json.loads(line) for line in (tmp_path / "a.jsonl").read_text("utf-8").splitlines()]
    assert len(rows) == 72
    assert all(
        row["text"][row["object_start"] : row["object_end"]] == row["object"] for row in rows
    )
    assert [row["label"] for row in read_table(tmp_path / "a.csv")] == [r["label"] for r in rows]

    run("train", "contexts", corpus, "-o", tmp_path / "train.txt", "--opennre")
    relations = json.loads((tmp_path / "rel2id.json").read_text("utf-8"))
    for row in map(json.loads, (tmp_path / "train.txt").read_text("utf-8").splitlines()):
        assert row["token"][slice(*row["t"]["pos"])] == [row["t"]["name"]]
        assert row["relation"] in relations
    with pytest.raises(OttenokError, match="also an input"):
        run("train", "contexts", corpus, "-o", corpus)


def test_the_attitudes_table_resumes(run, shared_data, tmp_path):
    words = "train", "reproduce", "attitudes", "--data", shared_data, "-o", tmp_path
    words += "--models", "pair-table,naive-bayes", "--variants", "plain", "--splits", "fold-0"
    table = run(*words)
    assert "| `cnn` |  | not run (31.4) | not run (28.7) |" in table
    assert table.count("1 of 3 folds") == 2
    cell = tmp_path / "cells" / "naive-bayes.plain.fold-0.json"
    stored, written = json.loads(cell.read_text("utf-8")), cell.stat().st_mtime_ns
    scoring = "evaluate", "attitudes", "--corpus", shared_data / "rusentrel", "--json"
    assert json.loads(run(*scoring, "--submission", cell.with_suffix(".zip")))["f1"] == stored["f1"]
    assert run(*words) == table
    assert cell.stat().st_mtime_ns == written
    with pytest.raises(OttenokError, match="was made with"):
        run(*words, "--seed", 1)


def test_the_sentences_table_has_a_balanced_sample(run, shared_data, resources, tmp_path):
    words = "train", "reproduce", "sentences", "--data", shared_data, "-o", tmp_path, "--folds", 1
    words += "--models", "att-lstm", "--corpora", "open-sentiment-corpus", "--epochs", 1
    assert "1 of 4 folds (0.35 / 0.33)" in run(*words, "--vectors", resources["vectors"])
    (cell,) = (tmp_path / "cells").iterdir()
    sizes = [part["support"] for part in json.loads(cell.read_text("utf-8"))["classes"].values()]
    assert max(sizes) - min(sizes) <= 1
