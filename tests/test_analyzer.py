import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import islice, repeat
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ottenok
from ottenok import Analyzer, Document, OttenokError
from ottenok.evaluate import cases

ROOT = Path(__file__).resolve().parents[1]
ARTICLES = list(map(json.loads, (ROOT / "samples/articles.jsonl").read_bytes().splitlines()))
PIECES = [
    *("Канада", "Анну Лисицыну", "осуди\u0301ла", "под\u00adдержал", "он", "её", "сенатор", "ёж"),
    *(
        " ",
        " ",
        "\u00a0",
        "\n",
        "\n\n",
        ". ",
        ", ",
        "«",
        "»",
        '"',
        " — ",
        "!",
        "😀",
        "\ud83d",
        "\0",
    ),
]
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=40).map("".join)


def pairs_of(document):
    return [(a.subject, a.object, a.label) for a in document.attitudes]


def test_the_readme_example():
    document = ottenok.analyze("Индия хвалит Непал, но осуждает Пакистан.")
    assert document.sentences[0].sentiment == document.sentiment == "mixed"
    assert pairs_of(document) == [("Индия", "Непал", "positive"), ("Индия", "Пакистан", "negative")]
    assert [e.sentiment for e in document.entities] == ["neutral", "positive", "negative"]
    assert [a.evidence[0].frame for a in document.attitudes] == ["хвалить", "осуждать"]


@pytest.mark.parametrize(("kind", "least"), [("attitudes", 0.85), ("sentences", 0.88)])
def test_cases(kind, least):
    listed = cases.read_cases(ROOT / "benchmarks" / "cases" / f"{kind}-dev.tsv")
    assert cases.score(listed, Analyzer().map(case.text for case in listed)).accuracy >= least


@pytest.mark.parametrize("text", ["", " \n", "!!! — …"])
def test_no_words_give_an_empty_result(text):
    assert ottenok.analyze(text) == Document(text)


def test_another_language_is_marked_and_not_judged():
    document = ottenok.analyze("Canada condemned Chile. It was terrible.")
    assert (document.language, document.sentiment, document.entities) == ("other", "neutral", ())
    assert {score for s in document.sentences for score in s.scores.values()} == {0.25}


def test_a_foreign_sentence_in_a_russian_text_is_not_judged():
    document = ottenok.analyze("Всё было ужасно. The food was simply wonderful.")
    assert document.language == "ru"
    assert [max(s.scores.values()) > 0.25 for s in document.sentences] == [True, False]


@given(texts)
def test_any_text_gives_a_consistent_result(text):
    document = ottenok.analyze(text)
    borders = [offset for s in document.sentences for offset in (s.start, s.end)]
    assert document.text == text
    assert borders == sorted(borders) and all(0 <= offset <= len(text) for offset in borders)
    names = [entity.name for entity in document.entities]
    assert len(names) == len(set(names))
    assert all(
        text[a:b].strip() == text[a:b] != "" for e in document.entities for a, b in e.mentions
    )
    for attitude in document.attitudes:
        assert {attitude.subject, attitude.object} <= set(names) and 0 < attitude.confidence <= 1
        assert max(e.sentence for e in attitude.evidence) < len(document.sentences)
    assert Document.from_dict(json.loads(json.dumps(document.to_dict()))) == document


@given(texts.filter(len), st.data())
def test_any_given_spans_are_kept(text, data):
    starts = data.draw(st.lists(st.integers(0, len(text) - 1), min_size=1, max_size=4))
    spans = [[start, data.draw(st.integers(start + 1, len(text)))] for start in starts]
    entities = [{"name": f"e{n}", "type": "PER", "mentions": [s]} for n, s in enumerate(spans)]
    document = ottenok.analyze({"text": text, "entities": entities})
    assert [list(entity.mentions[0]) for entity in document.entities] == spans


def test_offsets_count_marks_that_the_model_does_not_see():
    text = "Перу\u0301\u00a0поблагода\u00adрило Нор\u00adве\u0301гию."
    document = ottenok.analyze(text)
    found = {e.name: text[slice(*e.mentions[0])] for e in document.entities}
    assert found == {"Перу": "Перу\u0301", "Норвегия": "Нор\u00adве\u0301гию"}


def test_given_entities_replace_recognition_and_keep_their_names():
    entities = [
        {"name": "A", "type": "LOC", "mentions": [[0, 6]]},
        {"name": "B", "type": "LOC", "mentions": [[15, 19]]},
    ]
    document = ottenok.analyze({"text": "Канада осудила Чили в Париже.", "entities": entities})
    assert [entity.name for entity in document.entities] == ["A", "B"]
    assert pairs_of(document) == [("A", "B", "negative")]


@pytest.mark.parametrize("filler", ["вчера было тихо и все сидели дома ", "шёл снег ", "раз "])
def test_an_attitude_is_found_past_the_window(filler):
    text = filler * 100 + "а потом Норвегия обвинила Мексику в обмане"
    assert pairs_of(ottenok.analyze(text)) == [("Норвегия", "Мексика", "negative")]


def test_a_state_has_no_attitude_to_its_own_capital():
    assert pairs_of(ottenok.analyze("Франция осудила Париж.")) == []


def test_evidence_is_the_sentences_that_show_the_attitude():
    text = "Норвегия осудила Мексику. Норвегия далеко от Мексики. Норвегия угрожает Мексике."
    [attitude] = ottenok.analyze(text).attitudes
    assert [evidence.sentence for evidence in attitude.evidence] == [0, 2]


@pytest.mark.parametrize(
    "text",
    [
        "Вера Котова дала интервью. Она обвинила Мексику в обмане.",
        "Вера Котова дала интервью. По её словам, Мексика нагло лжёт.",
        "«Мексика нагло лжёт. Так больше нельзя», — заявила Вера Котова.",
    ],
)
def test_pronouns_and_speakers(text):
    assert pairs_of(ottenok.analyze(text)) == [("Вера Котова", "Мексика", "negative")]


def test_a_result_does_not_depend_on_the_other_documents_or_threads():
    alone = [Analyzer(workers=1)(article) for article in ARTICLES[:3]]
    analyzer = Analyzer(workers=3)
    assert list(analyzer.map(ARTICLES[::-1]))[:-4:-1] == alone
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(Analyzer(), ARTICLES[:3])) == alone


def test_map_is_lazy_and_refuses_a_lone_text():
    assert len(list(islice(Analyzer().map(repeat("Хорошо.")), 3))) == 3
    with pytest.raises(OttenokError, match="many texts"):
        Analyzer().map("Хорошо.")


def test_only_sentiment_gives_the_same_sentences_and_nothing_else():
    whole, part = ottenok.analyze(ARTICLES[0]), Analyzer(only_sentiment=True)(ARTICLES[0])
    assert whole.entities and whole.attitudes
    assert (part.sentences, part.entities, part.attitudes) == (whole.sentences, (), ())


def test_find_entities_agrees_with_the_whole_analysis():
    text = ARTICLES[0]["text"] + "\n\nJohn Smith has just left London for Paris."
    expected = [(e.name, e.mentions) for e in ottenok.analyze(text).entities]
    assert [(e.name, e.mentions) for e in Analyzer().find_entities(text)] == expected


@pytest.mark.parametrize(
    ("text", "subject", "target"),
    [
        ("Мексику раскритиковал Судан на переговорах.", "Судан", "Мексика"),
        ("Польша осудила Газпром.", "Польша", "Газпром"),
        ("Катар осудил Тунис.", "Катар", "Тунис"),
    ],
)
def test_case_shows_who_acts_and_failing_that_the_order(text, subject, target):
    assert pairs_of(ottenok.analyze(text)) == [(subject, target, "negative")]


def test_a_pair_list_never_overrides_the_text(tmp_path):
    (tmp_path / "pairs.tsv").write_text("subject\tobject\tsign\nПеру\tЧили\tnegative\n", "utf-8")
    analyzer = Analyzer(pairs=tmp_path / "pairs.tsv")
    assert pairs_of(analyzer("Перу поблагодарило Чили.")) == [("Перу", "Чили", "positive")]
    assert pairs_of(analyzer("В Перу лето. В Чили тоже.")) == []


def test_the_base_model_needs_no_torch_and_reports_to_nobody():
    code = (
        "import os, sys, ottenok; ottenok.analyze('Да.');"
        "print('torch' in sys.modules, os.environ['ORT_DISABLE_TELEMETRY'])"
    )
    clean = {key: value for key, value in os.environ.items() if not key.startswith("ORT_")}
    assert subprocess.check_output([sys.executable, "-c", code], env=clean).split() == [
        b"False",
        b"1",
    ]
