import json
from datetime import date
from xml.etree import ElementTree

import networkx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ottenok import Attitude, Document, Entity, Evidence, OttenokError, Sentence
from ottenok.formats import read_table
from ottenok.graph import DateReader, Graph
from ottenok.text.names import Synonyms


def doc(*attitudes, id=None, confidence=1.0, kind="GEO", others=(), **meta):
    """An attitude is written "A + B" or "A - B"."""
    found = [
        Attitude(*text.split(sign), label, confidence)
        for text in attitudes
        for sign, label in ((" + ", "positive"), (" - ", "negative"))
        if sign in text
    ]
    names = dict.fromkeys([*(n for a in found for n in (a.subject, a.object)), *others])
    entities = tuple(Entity(name, kind, ()) for name in names)
    return Document(" ".join(attitudes), id, meta, entities=entities, attitudes=tuple(found))


def build(*documents, **options):
    return Graph.from_documents(documents, **options)


def weights(graph):
    return [(edge.subject, edge.object, edge.weight) for edge in graph.edges]


def test_an_edge_counts_documents_and_each_sign_has_its_own():
    graph = build(doc("Перу - Чили"), doc("Перу - Чили", confidence=0.5), doc("Перу + Чили"))
    assert weights(graph) == [("Перу", "Чили", -2), ("Перу", "Чили", 1)]
    assert graph.edges[0].confidence == 0.75


def test_spellings_and_aliases_are_one_entity():
    graph = build(doc("Россия + Чили"), doc("Россия + Чили"), doc("РФ + ЧИЛИ"))
    assert weights(graph) == [("Россия", "Чили", 3)]
    assert graph.nodes["Россия"].aliases == ("РФ",)


def test_a_surname_joins_its_only_bearer():
    pairs = "Олег Ветров + Зуева", "Ветров + Марина Зуева", "О. Ветров + Зуева", "Ветрова + Зуева"
    graph = build(*(doc(pair, kind="PER") for pair in pairs))
    assert weights(graph) == [("Олег Ветров", "Марина Зуева", 3), ("Ветрова", "Марина Зуева", 1)]


def test_a_surname_is_no_form_of_a_common_word():
    graph = build(doc("Орлов + Зуева", kind="PER"), doc("Орел + Чили", kind="LOC"))
    assert {"Орлов", "Орел"} <= set(graph.nodes)


def test_a_shared_surname_stays_apart_in_a_union_too():
    graph = build(
        doc("Олег Ветров + Зуева", kind="PER", others=["Иван Ветров"]),
        doc("Ветров + Зуева", kind="PER"),
    )
    assert set(graph.nodes) == set((graph | graph).nodes) == {"Олег Ветров", "Ветров", "Зуева"}


def test_folding_counts_a_document_once_and_drops_loops():
    documents = doc("Лима - Чили", "Перу - Чили", "Лима + Перу"), doc("МИД Перу - Сантьяго")
    assert len(build(*documents).edges) == 4
    assert weights(build(*documents, fold_countries=True)) == [("Перу", "Чили", -2)]
    assert build(*documents).regroup(fold_countries=True) == build(*documents, fold_countries=True)


def test_synonyms_name_the_group():
    graph = build(
        doc("Заря + Чили"), doc("ВЗ + Чили"), synonyms=Synonyms([["Завод", "Заря", "ВЗ"]])
    )
    assert weights(graph) == [("Завод", "Чили", 2)]


NEWS = (
    doc("Перу - Чили", date="2025-01-10", confidence=0.6),
    doc("Перу - Чили", date="10.02.2025"),
    doc("Куба + Перу", date="5 марта 2025"),
    doc("Олег Ветров + Зуева", kind="PER"),
)


@pytest.mark.parametrize(
    ("conditions", "expected"),
    [
        ({"entities": "кубу"}, [("Куба", "Перу", 1)]),
        ({"entities": ["Ветров"]}, [("Олег Ветров", "Зуева", 1)]),
        ({"types": "per"}, [("Олег Ветров", "Зуева", 1)]),
        ({"sign": "negative", "min_confidence": 0.7}, [("Перу", "Чили", -1)]),
        ({"min_count": 2}, [("Перу", "Чили", -2)]),
        ({"min_count": 2, "since": "2025-02-01"}, []),
        ({"since": date(2025, 2, 10), "until": "10.02.2025"}, [("Перу", "Чили", -1)]),
    ],
)
def test_filters(conditions, expected):
    graph = build(*NEWS).filter(**conditions)
    assert weights(graph) == expected
    assert set(graph.nodes) == {name for edge in expected for name in edge[:2]}


@pytest.mark.parametrize(
    ("conditions", "message"),
    [
        ({"entities": "Чиллли"}, "did you mean Чили"),
        ({"types": "CITY"}, "no type CITY"),
        ({"sign": "neg"}, "positive or negative"),
        ({"since": "вчера"}, "as a date"),
        ({"since": "2025-02-01", "until": "2025-01-01"}, "after its end"),
    ],
)
def test_a_wrong_filter_is_explained(conditions, message):
    with pytest.raises(OttenokError, match=message):
        build(*NEWS).filter(**conditions)


def test_unreadable_dates_are_reported():
    unclear = doc("Перу - Чили", id="a7", date="01/02/2025")
    with pytest.warns(UserWarning, match="a7: the date 01/02/2025"):
        graph = build(unclear)
    with pytest.raises(OttenokError, match="no document has a date"):
        graph.filter(since="2025-01-01")
    assert build(unclear, dates=DateReader(day_first=True)).edges[0].dates == [date(2025, 2, 1)]


def test_comparing_matches_names_and_signs():
    shared = doc("Куба + Перу", id=1)
    ours = build(shared, doc("Россия + Чили", "Перу - Чили", id=2))
    theirs = build(shared, doc("РФ + Чили", "Перу + Чили", id=2))
    assert [edge.count for edge in (ours | theirs).edges] == [2, 1, 1, 1]
    assert [(edge.object, edge.count) for edge in (ours & theirs).edges] == [
        ("Чили", 2),
        ("Перу", 1),
    ]
    assert weights(ours - theirs) == [("Перу", "Чили", -1)]


def test_camps_hold_despite_one_friendly_word_between_them():
    graph = build(
        doc("Перу + Куба", "Куба + Гана", "Чили + Мали", "Перу + Чили"),
        doc("Перу + Куба", "Чили + Мали", "Куба - Мали", "Гана - Чили", "Того - Перу"),
        doc("Гана + Перу"),
    )
    assert [(set(c.members), c.friendly, c.hostile) for c in graph.camps()] == [
        ({"Перу", "Куба", "Гана"}, 4, 3),
        ({"Чили", "Мали"}, 2, 2),
    ]


def test_one_document_makes_no_camp():
    assert build(doc("Перу + Куба", "Куба + Перу", "Куба + Гана")).camps() == []


def test_a_capital_stands_with_its_country():
    friends = [doc("Перу + Куба", id=n) for n in range(3)] + [
        doc("Чили + Мали", id=n) for n in range(3)
    ]
    slips = [doc("Лима + Чили", "Перу - Чили", id=n) for n in range(2)]
    camps = build(*friends, *slips).camps()
    assert {frozenset(camp.members) for camp in camps} == {
        frozenset({"Перу", "Лима", "Куба"}),
        frozenset({"Чили", "Мали"}),
    }


NAMES = st.sampled_from(["Перу", "Куба", "Гана", "Чили", "Мали", "Того", "Оман"])
ATTITUDES = st.tuples(NAMES, st.sampled_from("+-"), NAMES).map(" ".join)
GRAPHS = st.lists(ATTITUDES, max_size=30).map(lambda texts: build(*map(doc, texts)))


@given(GRAPHS)
def test_every_member_is_clearly_friendly_with_its_camp(graph):
    for camp in graph.camps():
        for name in camp.members:
            inside = [e for e in graph.edges if name in e.key and {*e.key[:2]} <= {*camp.members}]
            friendly, hostile = (
                sum(e.count for e in inside if e.label == sign) for sign in ("positive", "negative")
            )
            assert friendly >= max(2, 2 * hostile)


@given(GRAPHS, GRAPHS)
def test_difference_and_intersection_split_a_graph(ours, theirs):
    keys = [edge.key for part in (ours - theirs, ours & theirs) for edge in part.edges]
    assert sorted(keys) == sorted(edge.key for edge in ours.edges)
    assert ours | ours == ours


@given(GRAPHS)
def test_json_reads_back(tmp_path_factory, graph):
    path = tmp_path_factory.getbasetemp() / "graph.json"
    graph.save(path)
    assert Graph.load(path) == graph


@pytest.mark.parametrize("suffix", ["gexf", "graphml"])
def test_xml_keeps_odd_names(tmp_path, suffix):
    path = tmp_path / f"graph.{suffix}"
    build(doc('<b a="1">&\x01 - Чили')).save(path)
    assert getattr(networkx, f"read_{suffix}")(path).nodes['<b a="1">&\ufffd']["type"] == "GEO"


def test_the_signs_of_a_pair_cannot_be_merged_into_one(tmp_path):
    graph = build(doc("Перу - Чили"), doc("Перу - Чили"), doc("Перу + Чили", "Куба + Чили"))
    graph.save(tmp_path / "graph.gexf")
    edges = ElementTree.parse(tmp_path / "graph.gexf").findall(".//{*}edge[@source='Перу']")
    assert {e.get("kind"): e.get("weight") for e in edges} == {"negative": "2.0", "positive": "1.0"}
    graph.save(tmp_path / "graph.graphml")
    read = networkx.read_graphml(tmp_path / "graph.graphml")
    keys = "label", "sign", "weight", "positive", "negative"
    assert [read["Перу"]["Чили"][key] for key in keys] == ["mixed", 0, 3, 1, 2]
    assert [read["Куба"]["Чили"][key] for key in keys] == ["positive", 1, 1, 1, 0]


def quoted(text, confidence, day):
    attitude = Attitude("Перу", "Чили", "negative", confidence, (Evidence(0),))
    sentences = (Sentence(0, len(text)),)
    return Document(text, meta={"date": day}, sentences=sentences, attitudes=(attitude,))


def test_an_edge_quotes_its_surest_document_among_those_left(tmp_path):
    graph = build(
        quoted("**Перу** осудило\nЧили.", 0.9, "2025-01-01"),
        quoted("Перу против Чили" + ", и давно" * 100, 0.6, "2025-02-01"),
    )
    graph.save(tmp_path / "graph.json")
    Graph.load(tmp_path / "graph.json").save(tmp_path / "graph.csv")
    assert next(read_table(tmp_path / "graph.csv"))["quotation"] == "Перу осудило Чили."
    later = graph.filter(since="2025-02-01").edges[0].quotation
    assert later.startswith("Перу против") and later.endswith("…") and len(later) <= 301


@pytest.mark.parametrize("kind", ["PRODUCT", "EVENT"])
def test_a_thing_is_no_party(kind):
    assert not build(doc("Сапсан - Ласточка", kind=kind)).edges
    with pytest.raises(OttenokError, match="no type"):
        build().filter(types=kind)


def official(name, body):
    entities = Entity(name, "PER", (), speaks_for=body), Entity("Чили", "GEO", ())
    return Document(str(body), entities=entities, attitudes=(Attitude(name, "Чили", "negative"),))


@pytest.mark.parametrize(
    ("bodies", "side"),
    [
        (["Россия", None, None], "Россия"),
        (["Кремль", "МИД России", "Куба"], "Россия"),
        (["Газпром", None, None], "Газпром"),
        (["Перу", "Куба", None], "Олег Ветров"),
        ([None, None, None], "Олег Ветров"),
    ],
)
def test_an_official_folds_into_whom_most_texts_say(tmp_path, bodies, side):
    documents = list(map(official, ["Ветров", "Олег Ветров", "Олег Ветров"], bodies))
    folded = build(*documents, fold_countries=True)
    assert weights(folded) == [(side, "Чили", -3)]
    assert folded.find("Олег Ветров").name == side
    build(*documents).save(tmp_path / "graph.json")
    saved = Graph.load(tmp_path / "graph.json")
    assert weights(saved) == [("Олег Ветров", "Чили", -3)]
    assert weights(saved.regroup(fold_countries=True)) == weights(folded)


def test_a_table_has_a_row_for_each_edge_and_no_formula(tmp_path):
    build(*NEWS, doc("=1+1 + Чили")).save(tmp_path / "graph.csv")
    first = next(read_table(tmp_path / "graph.csv"))
    assert [first[key] for key in ("count", "first", "last")] == ["2", "2025-01-10", "2025-02-10"]
    assert "\n=" not in (tmp_path / "graph.csv").read_text("utf-8")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "upgrade"),
        ({"format": 1}, "not a saved graph"),
        ({"nodes": []}, "malformed"),
    ],
)
def test_a_faulty_file_is_named(tmp_path, change, message):
    path = tmp_path / "graph.json"
    build(*NEWS).save(path)
    assert Graph.load(path) == build(*NEWS)
    path.write_text(json.dumps(json.loads(path.read_bytes()) | change))
    with pytest.raises(OttenokError, match=f"graph.json: .*{message}"):
        Graph.load(path)
