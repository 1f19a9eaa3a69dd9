from pathlib import Path

import pytest

from ottenok.document import Document, Entity, Sentence
from ottenok.errors import OttenokError
from ottenok.evaluate import cases

DOCUMENT = Document(
    "Королёв Д.В. ругал Tele2.",
    sentences=(Sentence(0, 25),),
    entities=(
        Entity("Королев Д. В.", "PER", ((0, 12),)),
        Entity("Tele2", "ORG", ((19, 24),), "negative"),
    ),
)


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("name=Королёв Д.В.", "name=Королев"),
        ("name=Tele2", "name=tele2"),
        ("tone(теле2|tele2)=negative", "tone(королев)=negative"),
        ("type(Tele)!=PER", "type(Королев)!=PER"),
        ("type(Иванов)!=PER", "type(Иванов)=PER"),
        ("#(корол|tele)=2", "#корол=2"),
        ("sentences=1", "sentences=2"),
        ("entities=2", "entities=1"),
    ],
)
def test_expectations(true, false):
    assert cases.holds(true, DOCUMENT)
    assert not cases.holds(false, DOCUMENT)


def test_a_failure_says_what_was_found():
    case = cases.Case("all", DOCUMENT.text, ("tone(tele)=positive",))
    assert "Tele2 (ORG, negative)" in cases.score([case], [DOCUMENT]).failures[0].found


def test_a_written_line_break_is_one(tmp_path):
    path = tmp_path / "cases.tsv"
    path.write_text("text\texpected\nДа\\nНет\tsentences=2\n", "utf-8")
    assert cases.read_cases(path)[0].text == "Да\nНет"


@pytest.mark.parametrize("check", ["tone(А)=bad", "type(А)=CAR", "sentences=two", "name="])
def test_a_misspelt_expectation_is_refused(tmp_path, check):
    path = tmp_path / "cases.tsv"
    path.write_text(f"text\texpected\nДа\t{check}\n", "utf-8")
    with pytest.raises(OttenokError, match="line 2"):
        cases.read_cases(path)


def test_the_projects_own_cases_can_be_read():
    paths = list((Path(__file__).parents[2] / "benchmarks/cases").glob("names-*.tsv"))
    assert [len(cases.read_cases(path)) for path in paths] == [99, 99]
