"""The command's own work, with a stand-in for the model."""

import csv
import json
from datetime import date
from pathlib import Path

import pytest
from typer.testing import CliRunner

import ottenok
from ottenok.cli.analyze import app
from ottenok.document import Attitude, Document, Entity, Evidence, Opinion, Sentence
from ottenok.formats import read_table, write_table


class StandIn:
    stop_at = None
    unread = ()

    def __init__(self, model, **options):
        StandIn.seen, StandIn.options = [], options

    def map(self, records):
        for record in records:
            if record.id == self.stop_at is not None:
                raise KeyboardInterrupt
            self.seen.append(record.id)
            yield Document(
                record.text,
                record.id,
                record.meta,
                "negative",
                (Sentence(0, len(record.text), "negative", {"negative": 1.0}),),
                (Entity("Перу", "GEO", ((0, 4),)),),
                (Attitude("Перу", "Чили", "negative", 0.9, (Evidence(0, "ругать"),)),),
                "other" if record.id in self.unread else "ru",
                opinions=(Opinion(0, "negative", 0.8, None, (0, 2), (2, 4), "Перу"),),
            )


@pytest.fixture(autouse=True)
def workplace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(vars(ottenok), "Analyzer", StandIn)
    Path("in.jsonl").write_text("".join(f'{{"id": {n}, "text": "text"}}\n' for n in range(5)))


def run(*arguments, **options):
    return CliRunner().invoke(app, arguments, **options)


def ids(text):
    return [json.loads(line)["id"] for line in text.splitlines()]


def test_a_pipe_gets_jsonl_and_broken_lines_are_reported():
    result = run(input='{"text": "a"}\n{oops\n{"text": "b"}\n')
    assert ids(result.stdout) == ["stdin:1", "stdin:3"]
    assert "stdin, line 2" in result.stderr
    assert result.exit_code == 1


def test_the_view_keeps_text_inert():
    result = run("--text", "Перу \x1b[2J [red]ругает[/] Чили.", "--format", "view")
    assert " \ufffd[2J [red]ругает[/] Чили." in result.stdout
    assert "Перу → Чили (0.90, sentence 1)" in result.stdout


@pytest.mark.parametrize("encoding", ["utf-8", "cp1251"])
def test_a_text_that_the_locale_cannot_decode(encoding):
    argument = "Перу ругает Чили.".encode(encoding).decode("ascii", "surrogateescape")
    assert json.loads(run("--text", argument).stdout)["text"] == "Перу ругает Чили."


def test_original_columns_survive():
    Path("in.csv").write_text(
        "Код;Sentiment;Отзыв;ID\n007;good;=Перу;12345678901234567890\n", "utf-8"
    )
    assert run("in.csv", "-o", "out.csv").exit_code == 0
    header, row = csv.reader(Path("out.csv").read_text("utf-8-sig").splitlines())
    assert header[:5] == ["Код", "Sentiment", "Отзыв", "ID", "ottenok_sentiment"]
    assert row[:5] == ["007", "good", "'=Перу", "12345678901234567890", "negative"]


def test_types_survive_in_parquet():
    import polars

    write_table("in.parquet", [{"day": date(2024, 3, 5), "text": "Перу", "stars": 5}])
    assert run("in.parquet", "-o", "out.parquet").exit_code == 0
    row = polars.read_parquet("out.parquet").row(0)
    assert row[:5] == (date(2024, 3, 5), "Перу", 5, "in.parquet:1", "negative")


def test_every_sheet_has_the_input_columns_with_their_types():
    from python_calamine import CalamineWorkbook

    source = Path(__file__).parents[1] / "formats" / "inputs" / "columns.xlsx"
    assert run(str(source), "-o", "out.xlsx").exit_code == 0
    given = CalamineWorkbook.from_path(source).get_sheet_by_index(0, load_merged_cells=False)
    header, row, *_ = given.to_python()
    book = CalamineWorkbook.from_path("out.xlsx")
    assert len(book.sheet_names) == 5
    for name in book.sheet_names:
        names, cells, *_ = book.get_sheet_by_name(name, load_merged_cells=False).to_python()
        expected = [
            p for p in zip(header, row, strict=True) if name == "documents" or p[0] != "Отзыв"
        ]
        assert [p for p in zip(names, cells, strict=True) if p[0] in header] == expected


def test_text_columns_repeat_and_an_encoding_can_be_named():
    Path("in.csv").write_text("a;b\nперу;чили\n", "iso-8859-5")
    result = run("in.csv", "--text-column", "a", "--text-column", "b", "--encoding", "iso-8859-5")
    assert json.loads(result.stdout)["text"] == "перу\n\nчили"


def test_a_workbook_holds_every_level():
    assert run("--text", "Перу ругает Чили.", "-o", "out.xlsx").exit_code == 0
    (row,) = read_table("out.xlsx", ["subject", "object"])
    assert (row.place, row["text"]) == ("out.xlsx[attitudes], row 2", "Перу ругает Чили.")


@pytest.mark.parametrize("arguments", [["in.jsonl", "-o", "link.jsonl"], [".", "-o", "in.jsonl"]])
def test_output_never_replaces_an_input(arguments):
    Path("link.jsonl").symlink_to("in.jsonl")
    before = Path("in.jsonl").read_bytes()
    assert "is also an input" in str(run(*arguments).exception)
    assert Path("in.jsonl").read_bytes() == before


def test_a_run_that_reads_nothing_leaves_the_earlier_output():
    Path("out.jsonl").write_text("earlier")
    Path("bad.json").write_text("{")
    assert run("bad.json", "-o", "out.jsonl").exit_code == 1
    assert [path.read_text() for path in Path().glob("out*")] == ["earlier"]


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.csv", ""), ("a.csv", "id,text\n"), ("a.txt", " \n"), ("a.json", "[]"), ("-", "")],
)
@pytest.mark.parametrize("output", ["out.jsonl", "out.xlsx"])
def test_an_empty_input_leaves_the_earlier_output(name, content, output):
    Path(output).write_text("earlier")
    Path(name).write_text(content)
    assert "the input has no text" in str(run(name, "-o", output).exception)
    assert [path.read_text() for path in Path().glob("out*")] == ["earlier"]


def test_an_empty_input_may_make_a_new_output():
    Path("a.csv").touch()
    result = run("a.csv", "-o", "out.jsonl")
    assert (result.exit_code, Path("out.jsonl").read_text()) == (0, "")
    assert "the input has no text" in result.stderr


@pytest.fixture
def interrupted(monkeypatch):
    Path("out.jsonl").write_text("earlier")
    with monkeypatch.context() as patch:
        patch.setattr(StandIn, "stop_at", 3)
        assert "--resume" in run("in.jsonl", "-o", "out.jsonl").stderr
    assert Path("out.jsonl").read_text() == "earlier"


@pytest.mark.parametrize(("torn", "redone"), [(0, [3, 4]), (1, [2, 3, 4]), (40, [2, 3, 4])])
def test_resume_gives_each_document_once(interrupted, torn, redone):
    partial = Path("out.jsonl.partial")
    partial.write_bytes(partial.read_bytes()[: -torn or None])
    assert run("in.jsonl", "-o", "out.jsonl", "--resume").exit_code == 0
    assert StandIn.seen == redone
    assert ids(Path("out.jsonl").read_text("utf-8")) == [0, 1, 2, 3, 4]
    assert list(Path().glob("out*")) == [Path("out.jsonl")]


def test_a_run_without_resume_leaves_the_interrupted_one(interrupted):
    assert "add --resume" in str(run("in.jsonl", "-o", "out.jsonl").exception)
    assert ids(Path("out.jsonl.partial").read_text("utf-8")) == [0, 1, 2]
    Path("out.jsonl.partial").unlink()
    assert run("in.jsonl", "-o", "out.jsonl", "--only-sentiment").exit_code == 0


def test_unread_texts_are_counted_across_a_resume(monkeypatch):
    monkeypatch.setattr(StandIn, "unread", (1, 4))
    with monkeypatch.context() as patch:
        patch.setattr(StandIn, "stop_at", 3)
        run("in.jsonl", "-o", "out.csv")
    assert "not in Russian: 2 of 5" in run("in.jsonl", "-o", "out.csv", "--resume").stderr
    assert "not in Russian: 2 of 5" in run("in.jsonl").stderr


def test_resume_refuses_other_options_or_input(interrupted):
    resume = ("in.jsonl", "-o", "out.jsonl", "--resume")
    assert "--only-sentiment changed" in str(run(*resume, "--only-sentiment").exception)
    Path("in.jsonl").write_text('{"text": "other"}')
    assert "the input changed" in str(run(*resume).exception)
    assert ids(Path("out.jsonl.partial").read_text("utf-8")) == [0, 1, 2]


def test_targets_and_implied_reach_the_analyzer_and_bar_a_resume(interrupted):
    Path("names.txt").write_text("МТС, MTS", "utf-8")
    options = ("--targets", "names.txt", "--implied")
    refusal = run("in.jsonl", "-o", "out.jsonl", "--resume", *options).exception
    assert "--implied, --targets changed" in str(refusal)
    assert run("in.jsonl", *options).exit_code == 0
    assert (StandIn.options["targets"], StandIn.options["implied"]) == (Path("names.txt"), True)


def test_a_row_for_each_opinion():
    assert json.loads(run("--text", "Перу", "--level", "opinions").stdout) == {
        **{"id": None, "label": "negative", "confidence": 0.8, "topic": "Перу", "target": "Пе"},
        **{"holder": None, "expression": "ру", "reason": None, "sentence": 0, "text": "Перу"},
    }


def test_results_inside_the_input_folder_are_not_read_again():
    Path("texts").mkdir()
    Path("in.jsonl").rename("texts/in.jsonl")
    for _ in range(2):
        assert run("texts", "-o", "texts/out.jsonl").exit_code == 0
        assert ids(Path("texts/out.jsonl").read_text("utf-8")) == [*range(5)]
    assert "also an input" in str(run("texts", "-o", "texts/in.jsonl").exception)
    assert "take it for an input" in run("texts", "-o", "texts/out.csv").stderr


def test_a_text_in_place_of_a_file_gets_a_hint():
    assert "--text" in str(run("Всё хорошо. " * 100).exception)


def test_a_folder_named_like_the_shipped_model_is_no_model():
    Path("base/empty").mkdir(parents=True)
    Path("out.jsonl").touch()
    assert run("in.jsonl", "-o", "out.jsonl").exit_code == 0


def test_a_workbook_keeps_markup_as_text():
    write_table("a.xlsx", [{"text": "<r><t>a</t></r>"}])
    assert [row["text"] for row in read_table("a.xlsx")] == ["<r><t>a</t></r>"]
