import json
import re
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from ottenok import Attitude, Document, Entity, Evidence, Opinion, OttenokError, Sentence
from ottenok.cli import build_app
from ottenok.formats import read_table, write_results
from ottenok.summary import Summary

SIGN = {"+": "positive", "-": "negative"}


def review(*opinions, **meta):
    """An opinion is written "номер +чистый", and is a sentence."""
    text, sentences, found = "", [], []
    for number, opinion in enumerate(opinions):
        topic, sign, words = re.fullmatch(r"(.+?) ([+-])(.+)", opinion).groups()
        start, text = len(text), f"{text}{topic} {words}. "
        middle, end = start + len(topic), len(text) - 2
        sentences.append(Sentence(start, end + 1))
        found.append(
            Opinion(number, SIGN[sign], 0.9, None, (start, middle), (middle + 1, end), topic)
        )
    return Document(text, None, meta, sentences=tuple(sentences), opinions=tuple(found))


def post(name, tone, kind="ORG", **meta):
    text = f"{name}: {tone}."
    entity = Entity(name, kind, ((0, len(name)),), tone)
    return Document(text, None, meta, sentences=(Sentence(0, len(text)),), entities=(entity,))


def cells(documents, columns, by="entity", **options):
    rows = Summary.from_documents(documents, by, **options).rows
    return [tuple(row[column] for column in columns.split()) for row in rows]


REVIEWS = [
    review("номер +чистый", "номер +чистый", "завтрак -скудный", model="А"),
    review("номер +очень чистые", "номер -тесный", model="А"),
    review("номер +уютный", "завтрак -холодный", model="Б"),
    review("завтрак -скудный", "лифт -шумит в", model="Б"),
]


def test_a_document_counts_once_for_a_topic():
    assert cells(REVIEWS, "topic documents positive negative mixed documents_share", "topic") == [
        ("завтрак", 3, 0, 3, 0, 0.75),
        ("номер", 3, 2, 0, 1, 0.75),
        ("лифт", 1, 0, 1, 0, 0.25),
    ]
    assert cells(REVIEWS, "positive_expressions negative_expressions", "topic") == [
        ("", "скудный (2); холодный"),
        ("чистый (2); уютный", "тесный"),
        ("", "шумит"),
    ]


def test_top_complaints_by_model():
    found = cells(REVIEWS, "model topic quotation", "topic", per="model", sign="negative", top=2)
    assert found == [
        ("А", "завтрак", "завтрак скудный."),
        ("А", "номер", "номер тесный."),
        ("Б", "завтрак", "завтрак холодный."),
        ("Б", "лифт", "лифт шумит в."),
    ]


def test_synonyms_join_topics_under_the_name_as_written():
    synonyms = {"питание": ["завтраки"], "Быт": ["номер", "лифт"]}
    assert cells(REVIEWS, "topic documents", "topic", synonyms=synonyms) == [
        ("Быт", 4),
        ("питание", 3),
    ]


def test_share_of_negative_posts_by_company_and_month():
    posts = [
        post("Сбербанк", "negative", date="2025-02-03"),
        post("Сбербанк", "negative", date="31.01.2025"),
        post("СБЕРБАНК", "neutral", date="2025-01-05"),
        post("Сбербанк", "positive"),
        post("Чили", "negative", "GEO", date="2025-01-05"),
    ]
    with pytest.warns(match="without a date have an empty month: 1"):
        found = cells(posts, "entity month documents negative_share", per="month", types="org")
    assert found == [
        ("Сбербанк", "2025-01", 2, 0.5),
        ("Сбербанк", "2025-02", 1, 1),
        ("Сбербанк", None, 1, 0),
    ]
    with pytest.warns(match="without a date were left out: 1"):
        assert cells(posts, "entity documents", since="2025-02-01") == [("Сбербанк", 1)]


def test_names_join_as_in_a_graph_and_a_document_still_counts_once():
    short, full = post("Ветров", "positive", "PER"), post("Олег Ветров", "negative", "PER")
    both = replace(full, entities=full.entities + short.entities)
    found = cells([short, full, both], "entity documents positive negative mixed")
    assert found == [("Олег Ветров", 3, 1, 1, 1)]


def test_what_is_unread_is_in_no_share():
    read = post("Nokia", "negative")
    partly = replace(post("Nokia", "neutral"), sentences=(Sentence(0, 9, language="other"),))
    documents = [read, replace(post("Nokia", "neutral"), language="other"), Document(" "), partly]
    with pytest.warns(match="not in Russian were left out: 2"):
        assert cells(documents, "documents negative_share documents_share") == [(1, 1, 0.5)]


def test_a_pair_shows_its_reasons():
    text = "Канада осудила Чили за пошлины."
    evidence = Evidence(0, "осудить", (0, 6), (15, 19), (7, 14), (20, 30))
    new = Document(
        text,
        sentences=(Sentence(0, 31),),
        attitudes=(Attitude("Канада", "Чили", "negative", 0.9, (evidence,)),),
    )
    old = replace(
        new, attitudes=(Attitude("Оттава", "Чили", "negative", 1, (Evidence(0, "осудить"),)),)
    )
    columns = "subject object negative negative_expressions negative_reasons quotation"
    assert cells([new, old], columns, "pair", fold_countries=True) == [
        ("Канада", "Чили", 2, "осудила (2)", "за пошлины", text)
    ]


def test_a_column_keeps_its_meaning_and_sorts_by_number():
    posts = [
        post("Лада", "neutral", year=year, type=year, date="2025-01-01") for year in (10, 9.0, "9")
    ]
    assert cells(posts, "year documents", per="year") == [("9", 2), ("10", 1)]
    assert cells(posts, "type meta_type", per="type") == [("ORG", "9"), ("ORG", "10")]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"per": "модель"}, 'no column "модель"; the results have "model"'),
        ({"per": "month"}, "no document has a date"),
        ({"since": "2025-01-01"}, "no document has a date"),
        ({"by": "word"}, "entity, topic or pair"),
        ({"types": "CAR"}, "no type CAR"),
    ],
)
def test_a_wrong_request_is_explained(options, message):
    with pytest.raises(OttenokError, match=message):
        Summary.from_documents(REVIEWS, **options)


@given(
    st.lists(
        st.lists(st.sampled_from(["а +да", "а -нет", "б -нет", "\ud800 +да"]), min_size=1),
        min_size=1,
    )
)
def test_counts_add_up(reviews):
    for row in Summary.from_documents([review(*r) for r in reviews], "topic").rows:
        topic = row["topic"].replace("\ufffd", "\ud800")
        named = sum(any(opinion[0] == topic for opinion in r) for r in reviews)
        assert row["documents"] == row["positive"] + row["negative"] + row["mixed"] == named


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    odd = review("=1+1 -=2+2\x1b[2J[bold]", model="=A1")
    with Path("r.jsonl").open("wb") as file:
        write_results(
            (replace(d, meta=d.meta | {"date": "2025-01-01"}) for d in [*REVIEWS, odd]), file
        )
    return lambda line: CliRunner().invoke(
        build_app(("summary", "graph")), f"summary {line}".split()
    )


@pytest.mark.parametrize("per", ["", "--per month", "--per model"])
def test_a_workbook_has_a_chart_and_no_formula(run, per):
    assert run(f"r.jsonl --by topic {per} -o s.xlsx").exit_code == 0
    assert "=1+1" in [row["topic"] for row in read_table("s.xlsx", ["topic", "quotation"])]
    with zipfile.ZipFile("s.xlsx") as book:
        assert "завтрак" in book.read("xl/charts/chart1.xml").decode()
        assert not any(b"<f>" in book.read(f"xl/worksheets/sheet{n}.xml") for n in (1, 2))


def test_other_outputs(run):
    assert not re.search("[\n,]=", run("r.jsonl --by topic").stdout)
    assert json.loads(run("r.jsonl --by topic --format json").stdout)[0]["negative"] == 3
    view = run("r.jsonl --by topic --format view").stdout
    assert "скудный (2)" in view and "[bold]" in view and "\x1b" not in view


def test_an_empty_input_leaves_the_earlier_output(run):
    Path("empty.jsonl").touch()
    Path("s.csv").write_text("earlier")
    assert "nothing was written" in str(run("empty.jsonl -o s.csv").exception)
    assert Path("s.csv").read_text() == "earlier"
