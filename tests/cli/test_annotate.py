import csv
import json
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import pytest
import xlsxwriter
from typer.testing import CliRunner

from ottenok import Attitude, Document
from ottenok.annotate.recogniser import Recogniser
from ottenok.cli.annotate import app
from ottenok.corpora import ruattitudes
from ottenok.formats import read_results, read_table, write_table
from ottenok.formats.pairs import trusted_signs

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

    def analyze(_, record):
        attitude = Attitude(*(entity.name for entity in record.entities[:2]), "negative")
        return Document(record.text, entities=record.entities, attitudes=(attitude,))

    monkeypatch.setattr(Recogniser, "analyze", analyze)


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


def negatives(path):
    return [row["negative"] for row in read_table(path, ["version"])]


def test_two_lists_with_one_stem_share_nothing():
    Path("more.jsonl").write_text("".join(map(line, range(3))))
    run("pairs news.jsonl -o p.tsv")
    run("pairs more.jsonl -o p.xlsx")
    Path("p.xlsx.synonyms.csv").write_text("Инки,Перу\n", "utf-8")
    assert run("trust p.tsv").exit_code == run("trust p.xlsx").exit_code == 0
    assert (negatives("p.tsv"), negatives("p.xlsx")) == (["2"], ["3"])
    assert [len(trusted_signs(path)) for path in ("p.tsv", "p.xlsx")] == [1, 2]


@pytest.mark.parametrize("is_moved", [False, True])
def test_a_list_saved_in_another_format_keeps_its_store(is_moved):
    run("pairs news.jsonl -o p.tsv")
    write_table("p.xlsx", [row.cells for row in read_table("p.tsv")])
    if is_moved:
        Path("p.tsv").unlink()
    assert "2 documents" in run("label p.xlsx -o corpus.jsonl").output
    assert Path("p.xlsx.work.sqlite").exists() != is_moved


def test_a_workbook_keeps_its_other_sheets():
    run("pairs news.jsonl -o p.xlsx")
    (row,) = read_table("p.xlsx")
    with xlsxwriter.Workbook("p.xlsx") as book:
        book.add_worksheet("заметки").write_formula(0, 0, "=SUM(table!D:D)")
        for name, decision in ("old", "reject"), ("table", ""):
            sheet = book.add_worksheet(name)
            sheet.write_row(0, 0, list(row.cells))
            for column, cell in enumerate((row.cells | {"decision": decision}).values()):
                sheet.write_string(1, column, cell)

    def others():
        with zipfile.ZipFile("p.xlsx") as book:
            parts = "worksheets/sheet1", "worksheets/sheet2", "sharedStrings", "styles", "workbook"
            return [book.read(f"xl/{part}.xml") for part in parts]

    before = others()
    assert "1 of 1" in run("trust p.xlsx").output
    assert "0 of 1" in run("trust p.xlsx --min-count 3").output
    assert others() == before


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
    Path("news.jsonl").write_text("".join(map(line, range(600))))
    command = [sys.executable, "-m", "ottenok", "annotate", "pairs", "news.jsonl", "-o", "p.tsv"]
    store = Path("p.work.sqlite")
    with subprocess.Popen(command) as process:
        while process.poll() is None and not (store.exists() and store.stat().st_size > 100_000):
            time.sleep(0.01)
        process.kill()
    assert "600 of 600 articles" in run("pairs news.jsonl -o p.tsv").output
    assert [row["negative"] for row in read_table("p.tsv")] == ["600"]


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


def test_text_columns_repeat_and_an_encoding_can_be_named():
    record = {"title": "Перу осудило Чили", "a": "Перу ждёт.", "b": "Чили тоже.", "entities": GIVEN}
    Path("old.jsonl").write_text(json.dumps(record, ensure_ascii=False), "mac-cyrillic")
    command = "run old.jsonl -o out.jsonl --min-count 1 --text-column a --text-column b --encoding"
    assert run(f"{command} mac-cyrillic").exit_code == 0
    [document] = read_results("out.jsonl")
    assert "Перу осудило Чили" in document.text
    assert "unknown encoding" in str(run(f"{command} runes").exception)
    assert run("label out.pairs.tsv -o again.jsonl").exit_code == 0
    assert list(read_results("again.jsonl")) == [document]
