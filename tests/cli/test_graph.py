"""`ottenok graph` and `ottenok report`, on results written here."""

import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from ottenok import Attitude, Document
from ottenok.cli import build_app


def write(name, *rows):
    documents = [
        Document("…", number, {"когда": day}, attitudes=(Attitude(subject, target, "negative"),))
        for number, (subject, target, day) in enumerate(rows)
    ]
    Path(name).write_text("".join(f"{json.dumps(d.to_dict())}\n" for d in documents))


@pytest.fixture(autouse=True)
def workplace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("a.jsonl", ("Перу", "Чили", "01/02/2025"), ("Лима", "Чили", ""), ("Куба", "Перу", ""))
    write("b.jsonl", ("Куба", "Перу", ""))


def run(line):
    return CliRunner().invoke(build_app(("graph", "report")), line.split())


def edges(line):
    return [(e["subject"], e["count"]) for e in json.loads(run(line).stdout)["edges"]]


def test_a_saved_graph_serves_as_input():
    assert run("graph a.jsonl -o a.json").exit_code == 0
    assert edges("graph a.json --fold-countries --difference b.jsonl") == [("Перу", 2)]
    assert edges("graph b.jsonl --intersection a.json") == [("Куба", 2)]
    assert edges("graph a.json --union a.jsonl --entity Куба") == [("Куба", 1)]


def test_an_empty_input_leaves_the_earlier_output():
    Path("empty.jsonl").touch()
    Path("out.csv").write_text("earlier")
    assert "no results in empty.jsonl" in str(run("graph empty.jsonl -o out.csv").exception)
    assert Path("out.csv").read_text() == "earlier"


def test_a_format_serves_a_pipe_and_any_name():
    assert "Куба,Перу,negative,1" in run("graph b.jsonl --format csv").stdout
    assert run("graph b.jsonl --format gexf -o out.xml").exit_code == 0
    assert "<gexf" in Path("out.xml").read_text("utf-8")


def test_from_and_to_take_in_both_days():
    line = "graph a.jsonl --date-column Когда --day-first"
    assert edges(f"{line} --from 2025-02-01 --to 2025-02-01") == [("Перу", 1)]
    assert edges(f"{line} --to 2025-01-31") == []


def test_a_period_says_what_it_left_out():
    line = "graph a.jsonl --date-column Когда --day-first --since 2025-02-01"
    assert edges(line) == [("Перу", 1)]
    assert "without a date were left out: 2" in run(line).stderr


@pytest.mark.parametrize("command", ["graph -o out.json", "report -o out.html"])
def test_a_broken_line_is_named_and_the_rest_is_kept(command):
    Path("b.jsonl").write_text(Path("b.jsonl").read_text() + "{oops\n")
    result = run(f"{command} b.jsonl")
    assert result.exit_code == 1
    assert "b.jsonl, line 2" in result.stderr
    assert "Куба" in Path(command.split()[-1]).read_text("utf-8")


@pytest.mark.parametrize("command", ["graph -o out.json", "report -o out.html"])
def test_texts_in_place_of_results_write_nothing(command):
    Path("texts.jsonl").write_text('{"text": "Привет"}\n', "utf-8")
    assert "ottenok analyze" in run(f"{command} texts.jsonl").stderr
    assert not list(Path().glob("out.*"))


@pytest.mark.parametrize("command", ["graph", "report"])
def test_an_input_is_not_overwritten(command):
    Path("a.jsonl").rename("a.json")
    assert "is also an input" in str(run(f"{command} a.json -o a.json").exception)
