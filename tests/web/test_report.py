import json
import re
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ottenok import Attitude, Document, Entity, Evidence, OttenokError, Sentence
from ottenok.graph.identity import unify
from ottenok.web import contents
from ottenok.web.excerpts import Excerpt
from ottenok.web.names import Names, Renaming
from ottenok.web.report import write_report
from ottenok.web.rows import document_row
from ottenok.web.wordforms import forms_of


def test_past_the_room_only_quotes_and_mixed_texts_are_kept(analyzer, monkeypatch, caplog):
    monkeypatch.setitem(contents.ROOM, "any", 30)
    monkeypatch.setattr(contents, "MAX_DOCUMENTS", 4)
    plain, mixed = "Тихо. Перу осуждает Чили.", "То хвалит, то осуждает."
    data = contents.contents(analyzer.map([plain, plain, "Тихо кругом.", mixed, ""]))
    kept = [[s["index"] for s in row["excerpt"]["sentences"]] for row in data["documents"]]
    assert kept == [[0, 1], [1], [], [0]]
    assert (data["omitted"]["texts"], data["omitted"]["documents"]) == (2, 1)
    assert sum(sum(row["counts"]) for row in data["documents"]) == 6
    assert "the last 1 documents" in caplog.text


def marks_of(document):
    ((quote,),) = Excerpt(document).attitudes
    return quote.get("context"), [(role, document.text[a:b]) for a, b, role in quote["marks"]]


@pytest.mark.parametrize("has_offsets", [True, False])
def test_evidence_marks_both_parties_and_whom_a_pronoun_points_to(has_offsets):
    spans = ((27, 29), (41, 45), (30, 40)) if has_offsets else ()
    document = Document(
        "Лавров прилетел. Шёл дождь.Он не хвалил  Чили.",
        sentences=(Sentence(0, 16), Sentence(17, 27), Sentence(27, 46)),
        entities=(Entity("Лавров", "PER", ((0, 6),)), Entity("Чили", "GEO", ((41, 45),))),
        attitudes=(Attitude("Лавров", "Чили", "negative", 1, (Evidence(2, "хвалить", *spans),)),),
    )
    context, marks = marks_of(document)
    assert context == [0]
    assert [(role, words.strip()) for role, words in marks] == [
        *[("subject", "Он")] * has_offsets,
        *[("subject", "Лавров"), ("object", "Чили"), ("expression", "не хвалил")],
    ]


def test_a_tone_without_an_opinion_is_counted_and_quoted(analyzer):
    document = replace(analyzer("Чили далеко. Перу осуждает Чили."), opinions=())
    assert document_row(document, 1, None)["opinions"] == [("Чили", 1, 1.0, None)]
    assert [[q["sentence"] for q in quotes] for quotes in Excerpt(document).opinions] == [[1]]


def test_unread_and_empty_texts_have_no_class(analyzer):
    document = analyzer("Номер плохой. Ще не вмерла.")
    first, second = document.sentences
    partly = replace(document, sentences=(first, replace(second, language="other")))
    assert document_row(partly, 1, None)["counts"] == [0, 1, 0, 0]
    for unread in replace(document, language="other"), analyzer(" "):
        row = document_row(unread, 1, None)
        assert (row["sentiment"], row["counts"]) == (None, [0, 0, 0, 0])


@pytest.mark.parametrize(
    ("word", "form", "other"),
    [
        ("лаврову", "лавров", "лавровый"),
        ("рынок", "рынка", "рыночный"),
        ("люди", "человек", "людской"),
        ("шел", "идут", "шелк"),
        ("бжуднюка", "бжуднюком", "бжуд"),
    ],
)
def test_a_word_is_found_in_any_form(word, form, other):
    assert form in forms_of(word)
    assert other not in forms_of(word)


NAMES = st.sampled_from(
    [
        "Ветров",
        "О. Ветров",
        "Олег Ветров",
        "Иван Ветров",
        "Ветрова",
        "Россия",
        "РФ",
        "Орёл",
        "Орлов",
    ]
)
USES = st.tuples(NAMES, st.sampled_from(["PER", "PER", "ORG"]))


@given(
    st.lists(st.tuples(USES, st.booleans()), max_size=12), st.dictionaries(NAMES, NAMES, max_size=2)
)
def test_names_settled_one_by_one_are_the_graphs(steps, renamed):
    names, uses = Names(), Counter()
    for number, ((name, kind), removes) in enumerate(steps):
        step = -1 if removes and uses[name, kind] else 1
        uses[name, kind] += step
        names.count({"entities": [(name, 2, kind, None)], "opinions": []}, step)
        if number == len(steps) // 2:
            names.set_renamings({old: Renaming(new) for old, new in renamed.items()})
        names.settle()
    final = Counter()
    for (name, kind), count in (+uses).items():
        final[renamed.get(name, name), kind] += count
    nodes = unify(final)
    for name, _ in +uses:
        node = nodes[renamed.get(name, name)]
        assert names.meanings[name][:2] == (node.name, node.type)


def test_topics_are_joined_under_their_commonest_name():
    names = Names()
    for topic in "приём", "прием", "прием", "мегафон", "вера", "банк", "банк":
        names.count({"entities": [], "opinions": [(topic,)]})
    names.count(
        {
            "entities": [
                ("МегаФон", 2, "ORG", None),
                ("Вера", 2, "PER", None),
                ("Банк", 2, "ORG", None),
            ],
            "opinions": [],
        }
    )
    names.settle()
    assert names.meanings["банк"] == ("банк", None, None)
    assert [names.meanings[t].name for t in ("приём", "мегафон", "вера")] == [
        "прием",
        "МегаФон",
        "вера",
    ]


def test_capitals_and_officials_are_folded_as_in_the_graph():
    people = [("Олег Ветров", "PER", "МИД Чили"), ("Иван Рогов", "PER", "Гранит")]
    entities = [(name, 2, *rest) for name, *rest in [("Лима", "GEO", None), *people]]
    names = Names()
    names.count({"entities": entities, "opinions": []})
    sides = {given: meaning.side for given, meaning in names.settle().items()}
    assert sides == {"Лима": "Перу", "Олег Ветров": "Чили", "Иван Рогов": "Гранит"}


@pytest.fixture
def customers(analyzer):
    private = {
        "Клиент": "Анна Петрова",
        "связь": "anna@example.org",
        "как найти": "+7 (900) 123-45-67",
        "файл": "/home/anna/a.docx",
    }
    public = {"Дата": "2025-01-10", "url": "https://example.org/1", "Товар": "Чайник"}
    return [
        analyzer({"id": id, "text": "Да.", "заказ": f"order-{n}", **private, **public})
        for n, id in enumerate(
            ["/home/anna/in.csv:2", "C:\\Users\\anna\\b.txt", "anna@example.org"]
        )
    ]


def test_a_report_leaks_no_contacts_or_paths(customers, tmp_path, caplog):
    write_report(customers, path := tmp_path / "report.html")
    data = re.search('"application/json">(.*)', path.read_text("utf-8"))[1]
    assert not re.search("anna|Анна|900|order-", data)
    rows = json.loads(data)["documents"]
    assert [row["id"] for row in rows] == ["in.csv:2", "b.txt", ""]
    assert (rows[0]["date"], rows[0]["link"]) == ("2025-01-10", "https://example.org/1")
    assert rows[0]["meta"] == [["Товар", "Чайник"]]
    assert "'заказ', 'Клиент', 'связь', 'как найти', 'файл';" in caplog.text


def test_a_column_can_be_kept_by_name(customers):
    data = contents.contents(customers, keep_columns=["клиент", "URL"])
    assert dict(data["documents"][0]["meta"]) == {"Клиент": "Анна Петрова", "Товар": "Чайник"}
    with pytest.raises(OttenokError, match='no column "город"'):
        contents.contents(customers, keep_columns=["город"])


def test_no_results_or_a_malformed_one_leave_the_old_report(analyzer, tmp_path):
    path = tmp_path / "report.html"
    path.write_text("old")
    with pytest.raises(OttenokError, match="the result a1 is malformed"):
        write_report([replace(analyzer("Да."), id="a1", sentiment="good")], path)
    with pytest.raises(OttenokError, match="no documents"):
        write_report([], path)
    assert path.read_text() == "old"


def test_a_document_draws_itself_with_opinions_marked_and_markup_as_text(analyzer):
    html = analyzer('Перу осуждает <img src="x">. Номер плохой <script>.')._repr_html_()
    assert "Перу → &lt;img src=&quot;x&quot;&gt;" in html
    assert re.findall("<u [^>]*wavy[^>]*>(.*?)</u>", html) == ["осуждает", "плохой"]
    assert '<i title="target: номер">Номер</i>' in html
    assert "<img" not in html
    assert "<script" not in html
