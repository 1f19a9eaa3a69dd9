import json

from typer.testing import CliRunner

from ottenok.cli.frames import app


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


def test_lookup():
    assert "polarity a0→a1: positive 1.0" in run("lookup", "оказали", "помощь").output
    assert json.loads(run("lookup", "осудила", "--json").output)["entry"] == "осудить"
    assert "no entry" in str(run("lookup", "стол").exception)


def test_mark():
    text = "Перу не помогло.\x1b Чили хвалят."
    assert run("mark", "-t", text).output == "Перу не [помогло -].\ufffd Чили [хвалят +].\n"
    first, _ = json.loads(run("mark", "-t", text, "--json").output)["frames"]
    assert (first["start"], first["end"], first["negated"]) == (8, 15, True)


def test_an_exported_lexicon_can_be_edited_and_validated(tmp_path):
    path = tmp_path / "frames.json"
    run("export", "-o", path)
    assert run("validate", path).output == run("validate").output != ""
    path.write_text(path.read_text("utf-8").replace('"neg"', '"bad"', 1), "utf-8")
    assert 'frame "condemn"' in str(run("validate", path).exception)


def test_text_columns_repeat_and_an_encoding_can_be_named(tmp_path):
    (tmp_path / "a.csv").write_text("a,b\nЧили хвалят.,Да.\n", "mac-cyrillic")
    options = "--text-column", "b", "--text-column", "a", "--encoding", "mac-cyrillic"
    assert run("mark", tmp_path / "a.csv", *options).output == "Да.\n\nЧили [хвалят +].\n"
