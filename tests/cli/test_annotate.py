import csv
import json
import subprocess
import sys
import time
from pathlib import Path

import pytest
from typer.testing import CliRunner

from ottenok.cli.annotate import app
from ottenok.corpora import ruattitudes
from ottenok.formats import read_results, read_table, write_table

GIVEN = [
    {"name": "Перу", "type": "LOC", "mentions": [[0, 4]]},
    {"name": "=Чили", "type": "ORG", "mentions": [[13, 17]]},
]


def line(number):
    title = f"Перу осудило Чили в {number} раз"
    return json.dumps({"id": number, "title": title, "text": "Так.", "entities": GIVEN}) + "\n"


def run(command):
    return CliRunner().invoke(app, command.split())


@pytest.fixture(autouse=True)
def workplace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("news.jsonl").write_text(line(1) + line(2))


def test_three_steps():
    assert run("pairs news.jsonl -o pairs.tsv").exit_code == 0
    with Path("pairs.tsv").open(encoding="utf-8", newline="") as file:
        (row,) = csv.DictReader(file, delimiter="\t")
    assert list(row.values())[:6] == ["Перу", "'=Чили", "0", "2", "-1.0", "negative"]
    assert "0 of 1 pairs are trusted" in run("trust pairs.tsv --min-count 3").output
    assert "0 of 1 pairs are trusted" in run("trust pairs.tsv").output
    run("trust pairs.tsv --min-count 2")
    assert "also an input" in str(run("label pairs.tsv -o news.jsonl").exception)
    Path("news.jsonl").unlink()
    run("label pairs.tsv -o corpus.jsonl")
    run("label pairs.tsv -o corpus.txt")
    for documents in (read_results("corpus.jsonl"), ruattitudes.read(Path("corpus.txt"))):
        assert [a.label for d in documents for a in d.attitudes] == ["negative"] * 2


def test_one_command_heeds_an_edited_workbook():
    command = "run news.jsonl -o corpus.jsonl --pairs pairs.xlsx --min-count 5"
    assert "0 documents" in run(command).output
    write_table("pairs.xlsx", [r.cells | {"decision": "accept"} for r in read_table("pairs.xlsx")])
    assert "2 documents" in run(command).output


def test_a_list_that_came_alone_can_be_trusted():
    Path("alone.csv").write_text("subject;object;positive;negative\nПеру;Чили;2;0\n", "utf-8")
    assert "1 of 1" in run("trust alone.csv --min-count 2").output


def test_a_broken_line_is_named_each_time_and_the_rest_is_read():
    Path("news.jsonl").write_text(line(1) + "{oops\n" + line(2))
    for _ in range(2):
        result = run("pairs news.jsonl -o pairs.tsv")
        assert "line 2" in result.output and "1 broken" in str(result.exception)
        assert [row["negative"] for row in read_table("pairs.tsv")] == ["2"]


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("pairs plain.txt -o p.tsv", "--first-line"),
        ("pairs plain.txt -o plain.txt", "also an input"),
        ("pairs news.jsonl -o p.pdf", "a pair list is"),
        ("run news.jsonl -o news.jsonl", "also an input"),
        ("run news.jsonl -o c.pdf", "end the name in"),
        ("label plain.txt -o c.jsonl", "annotate pairs"),
        ("trust absent.tsv", "no such file"),
    ],
)
def test_mistakes(command, message):
    Path("plain.txt").write_text("Просто текст.", "utf-8")
    assert message in str(run(command).exception)


def test_a_killed_run_loses_and_repeats_nothing():
    Path("news.jsonl").write_text("".join(map(line, range(2500))))
    command = [sys.executable, "-m", "ottenok", "annotate", "pairs", "news.jsonl", "-o", "p.tsv"]
    store = Path("p.work.sqlite")
    with subprocess.Popen(command) as process:
        while process.poll() is None and not (store.exists() and store.stat().st_size > 400_000):
            time.sleep(0.01)
        process.kill()
    assert "2,500 of 2,500 articles" in run("pairs news.jsonl -o p.tsv").output
    assert [row["negative"] for row in read_table("p.tsv")] == ["2500"]


@pytest.mark.parametrize("content", ["{oops", '{"text": "Без заголовка."}'])
def test_the_wrong_news_leaves_the_earlier_list_whole(content):
    run("pairs news.jsonl -o pairs.tsv")
    earlier = Path("pairs.tsv").read_bytes()
    Path("wrong.jsonl").write_text(content, "utf-8")
    assert run("pairs wrong.jsonl -o pairs.tsv").exit_code == 1
    assert run("trust pairs.tsv").exit_code == 0
    assert Path("pairs.tsv").read_bytes() == earlier


def test_a_folder_named_like_the_shipped_model_is_no_model():
    Path("base").mkdir()
    Path("base/news.jsonl").write_text('{"title": "Перу осудило Чили", "text": ""}', "utf-8")
    assert run("run base -o corpus.jsonl").exit_code == 0
