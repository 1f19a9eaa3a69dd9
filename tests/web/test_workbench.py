import csv
import io
import json
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest
from python_calamine import CalamineWorkbook

from ottenok import Document, OttenokError
from ottenok.formats import read_records, write_results


def lines(records):
    return "".join(f"{json.dumps(record)}\n" for record in records)


def upload(client, content, name="news.jsonl", to="uploads", **options):
    return client.post(f"/workbench/{to}", params={"name": name, **options}, content=content)


def changes(client, **options):
    return client.get("/workbench/changes", params=options).json()


def finished(client):
    for _ in range(3000):
        state = changes(client)
        if all(u["done"] == u["total"] for u in state["uploads"]):
            return state
        time.sleep(0.01)
    pytest.fail(f"still {state}")


def download(client, name, **options):
    return client.get(f"/workbench/downloads/{name}", params=options)


def results(client, name="results.jsonl", **options):
    found = download(client, name, **options).text.splitlines()
    return [Document.from_dict(json.loads(line)) for line in found]


def correct(client, document, kind, **fields):
    body = {"document": document, "correction": {"kind": kind, **fields}}
    return client.post("/workbench/corrections", json=body)


def undo(client):
    client.delete(f"/workbench/steps/{changes(client)['lastStep']['step']}")


def pairs(document):
    return [(a.subject, a.object, a.label) for a in document.attitudes]


@pytest.fixture
def client(connect, news):
    with connect() as client:
        upload(client, lines(news))
        finished(client)
        yield client


def test_texts_that_waited_are_analyzed_after_a_restart(connect, analyzer, news):
    analyzer.gate.clear()
    with connect() as client:
        upload(client, lines(news) + "{oops\n")
        assert (
            "results.partial.xlsx"
            in download(client, "results.xlsx").headers["content-disposition"]
        )
        analyzer.gate.set()
    with connect() as client:
        (state,) = finished(client)["uploads"]
        assert (state["done"], state["broken"]) == (4, 1)
        assert "news.jsonl, line 5" in state["problems"][0]
        assert results(client) == list(analyzer.map(news))


def test_every_download_works_and_removal_empties_the_page(client):
    state = changes(client)
    for names in state["downloads"].values():
        assert [download(client, name).status_code for name in names] == [200] * len(names)
    assert "Перу,Чили,negative,2," in download(client, "graph.csv").text
    client.delete("/workbench/uploads/1")
    assert changes(client, since=state["position"])["removed"] == [1, 2, 3, 4]
    assert client.get("/workbench/words?query=Чили").json()[0]["keys"] == []


def test_only_what_changed_comes_over(client):
    position = changes(client)["position"]
    correct(client, 2, "sentence", start=0, label="positive")
    new = changes(client, since=position)
    assert ([row["key"] for row in new["documents"]], new["names"]) == ([2], [])
    assert changes(client, since="0-1")["anew"]


def sheets(content):
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    return {
        name: book.get_sheet_by_name(name, load_merged_cells=False).to_python()
        for name in book.sheet_names
    }


def test_a_workbook_comes_back_as_analyze_writes_it(client, analyzer, inputs, monkeypatch):
    monkeypatch.chdir(inputs)
    key = upload(client, (inputs / "columns.xlsx").read_bytes(), "columns.xlsx").json()["key"]
    finished(client)
    documents = analyzer.map(read_records("columns.xlsx", whole_rows=True))
    write_results(documents, expected := io.BytesIO(), "xlsx", whole_rows=True)
    assert sheets(download(client, "results.xlsx", upload=key).content) == sheets(
        expected.getvalue()
    )


def test_ids_of_several_uploads_do_not_collide(client, news):
    upload(client, lines([news[0] | {"text": "Другой текст."}]))
    client.post("/workbench/texts", content="Перу хвалит Мали.")
    finished(client)
    ids = [document.id for document in results(client)]
    assert ids[3:] == ["news.jsonl:n4", "news.jsonl (2):n1", "Перу хвалит Мали.…"]
    table = download(client, "documents.csv").content.decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(table)))
    assert [row["ottenok_id"] for row in rows] == ids
    assert [rows[4][column] for column in ("id", "source", "ottenok_source")] == [
        "n1",
        "Север",
        "news.jsonl (2)",
    ]


def test_a_preview_offers_the_columns_where_the_text_is_unclear(client):
    table = "id,один,два\n1,Номер очень плохой,Завтрак очень хороший\n"
    preview = upload(client, table, "a.csv", "previews").json()
    assert (preview["columns"], len(preview["rows"])) == (["id", "один", "два"], 1)
    assert "--" not in preview["refusal"]
    chosen = upload(client, table, "a.csv", "previews", text_column="два").json()
    assert chosen["texts"] == ["Завтрак очень хороший"]
    both = upload(client, table, "a.csv", "previews", text_column=["один", "два"]).json()
    assert both["texts"] == ["Номер очень плохой\n\nЗавтрак очень хороший"]
    assert len(changes(client)["uploads"]) == 1


def test_notes_are_shown_each_time_in_the_pages_language(client):
    table = "n,мнение гостя\n1,Номер очень плохой\n"
    client.headers["accept-language"] = "ru"
    notes = upload(client, table, "a.csv", "previews").json()["notes"]
    upload(client, table, "a.csv")
    assert changes(client)["uploads"][0]["notes"] == notes
    assert "читается столбец" in notes[0]
    assert "--" not in notes[0]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("scan.pdf", b"%PDF", "scan.pdf: this format is not read"),
        ("empty.txt", b" \n", "empty.txt: there is no text"),
        ("again.jsonl", None, 'has these texts already, as "news.jsonl"'),
    ],
)
def test_a_file_is_refused_with_the_cause(client, news, name, content, cause):
    response = upload(client, content or lines(news), name)
    assert response.status_code == 422
    assert cause in response.json()["detail"]
    assert len(changes(client)["documents"]) == 4


@pytest.mark.parametrize(
    ("limit", "status"), [("RECORDS", 413), ("UNPACKED", 413), ("BROKEN", 422)]
)
def test_an_upload_past_a_limit_stores_nothing(connect, news, monkeypatch, limit, status):
    monkeypatch.setattr(f"ottenok.web.workbench.uploads.MAX_{limit}", 2)
    client = connect()
    assert upload(client, lines(news) + "{oops\n" * 3).status_code == status
    assert changes(client)["uploads"] == []


def test_a_name_is_never_a_path(client, tmp_path):
    assert upload(client, "Да.", str(tmp_path / "x.txt")).is_success
    assert download(client, "workspace.sqlite").status_code == 404
    assert [path.name for path in tmp_path.iterdir()] == ["workspace"]


def test_corrections_outlive_a_restart_and_are_undone_one_by_one(connect, analyzer, news):
    original = analyzer(news[0])
    with connect() as client:
        upload(client, lines(news))
        finished(client)
        correct(client, 1, "sentence", start=original.sentences[2].start, label="negative")
        correct(client, 1, "attitude", subject="Перу", object="Чили", label=None)
        correct(client, 1, "attitude", subject="Перу", object="Мали", label="positive")
        assert correct(client, 1, "sentence", start=999, label="mixed").is_client_error
        assert correct(
            client, 1, "attitude", subject="Перу", object="Оман", label=None
        ).is_client_error
    with connect() as client:
        table = download(client, "corrected-sentences.csv").content.decode("utf-8-sig")
        assert table == "text,label\r\nИдёт дождь.,negative\r\n"
        (document,) = results(client, "corrected-attitudes.jsonl")
        assert pairs(document) == [("Мали", "Перу", "positive"), ("Перу", "Мали", "positive")]
        correct(client, 1, "reset")
        assert results(client)[0] == original
        undo(client)
        step = changes(client)["lastStep"]["step"]
        for _ in range(2):
            client.delete(f"/workbench/steps/{step}")
        assert pairs(results(client)[0]) == [("Мали", "Перу", "positive")]
        undo(client)
        undo(client)
        assert results(client)[0] == original


def test_tones_opinions_and_attitudes_stay_in_agreement(client):
    def told():
        document = results(client)[2]
        return (
            [a.label for a in document.attitudes],
            [o.label for o in document.opinions],
            document.entities[1].sentiment,
        )

    correct(client, 3, "attitude", subject="Лима", object="Чили", label="positive")
    assert told() == (["positive"], ["positive"], "positive")
    correct(client, 3, "opinion", expression=(5, 13), target=(14, 18), label="negative")
    assert told() == (["negative"], ["negative"], "negative")
    correct(client, 3, "tone", name="Чили", label="neutral")
    assert told()[1:] == ([], "neutral")
    correct(client, 3, "opinion", expression=(33, 36), target=(20, 32), label="negative")
    assert [o.topic for o in results(client)[2].opinions] == ["подробность"]


def test_a_name_is_merged_retyped_and_removed(client):
    position = changes(client)["position"]
    correct(client, None, "name", names=["Лима"], name="Перу")
    assert changes(client, since=position)["names"] == [["Лима", "Перу", "GEO", None]]
    assert "Перу,Чили,negative,3," in download(client, "graph.csv").text
    correct(client, 1, "name", names=["Мали"], name="Чили")
    first, second, *_ = results(client)
    assert pairs(first) == [("Перу", "Чили", "negative"), ("Чили", "Перу", "positive")]
    assert [len(e.mentions) for e in first.entities] == [2, 2]
    correct(client, None, "name", names=["Того"], name="Того", type="PRODUCT")
    assert pairs(results(client)[1]) == pairs(second)[:1]
    correct(client, None, "name", names=["Чили"], name=None)
    assert not any(d.attitudes or "Чили" in {o.topic for o in d.opinions} for d in results(client))
    undo(client)
    undo(client)
    assert results(client)[1] == second


def test_names_are_not_settled_again_after_a_restart(connect, news, monkeypatch):
    with connect() as client:
        upload(client, lines(news))
        finished(client)
        correct(client, None, "name", names=["Того"], name="Мали")
        names = sorted(changes(client)["names"])
    with monkeypatch.context() as patch:
        patch.setattr("ottenok.web.names.unify", None)
        with connect() as client:
            assert sorted(changes(client)["names"]) == names
    with connect() as client:
        undo(client)
        assert ["Того", "Того", "GEO", None] in changes(client)["names"]


def test_a_name_is_added_in_every_form_and_text_as_one_step(client):
    upload(
        client,
        lines([{"text": "Купили у Гранита."}, {"text": "Жалоб на «Гранит» нет."}]),
        "b.jsonl",
    )
    finished(client)
    assert correct(client, None, "entity", name="Мрамор", type="ORG").is_client_error
    correct(client, None, "entity", name="Гранит", type="ORG")
    found = [d.text[slice(*d.entities[0].mentions[0])] for d in results(client, upload=2)]
    assert found == ["Гранита", "Гранит"]
    undo(client)
    assert not any(document.entities for document in results(client, upload=2))


def test_the_pages_lists_apply_to_texts_already_there(client):
    correct(client, 1, "attitude", subject="Перу", object="Чили", label="positive")
    client.put("/workbench/lists/watchlist", json={"text": "дождь, ливень"})
    client.put("/workbench/lists/synonyms", json={"text": "Перу; Лима"})
    assert ["Лима", "Перу", "GEO", None] in finished(client)["names"]
    first, _, third, _ = results(client)
    assert first.entities[-1].name == "дождь"
    assert pairs(first)[0] == ("Перу", "Чили", "positive")
    assert pairs(third) == [("Перу", "Чили", "negative")]
    client.put("/workbench/lists/synonyms", json={"text": ""})
    assert ["Лима", "Лима", "GEO", "Перу"] in changes(client)["names"]
    assert pairs(results(client)[2]) == [("Лима", "Чили", "negative")]


def test_a_correction_follows_an_entity_that_a_new_analysis_renames(analyzer):
    from ottenok.web.names import Renaming
    from ottenok.web.workbench.corrections import Tone, corrected
    from ottenok.web.workbench.renaming import renamed

    document, tone = analyzer("Перу осуждает Чили."), Tone(name="Чили", label="positive")
    tone.anchors = tone.anchored(document)
    anew = renamed(document, {"Чили": Renaming("Республика Чили")})
    assert corrected(anew, [tone]).entities[1].sentiment == "positive"


def test_training_reads_the_corrections(client, tmp_path):
    from ottenok.train.own.attitudes import read_attitudes
    from ottenok.train.own.opinions import read_opinions
    from ottenok.train.own.sentences import read_labelled

    correct(client, 4, "sentence", start=20, label="negative")
    correct(client, 4, "attitude", subject="Перу", object="Чили", label="negative")
    correct(client, 3, "opinion", expression=(5, 13), target=(14, 18), label="positive")
    paths = [
        tmp_path / f"corrected-{name}"
        for name in ("sentences.csv", "attitudes.jsonl", "opinions.jsonl")
    ]
    for path in paths:
        path.write_bytes(download(client, path.name).content)
    assert [(d.text, d.sentiment) for d in read_labelled(paths[:1])] == [
        ("Споры позади.", "negative")
    ]
    assert [a.label for d in read_attitudes(paths[1:2]) for a in d.attitudes] == ["negative"]
    assert [o.label for d in read_opinions(paths[2:]) for o in d.opinions] == ["positive"]


def test_a_workspace_of_the_first_release_opens_with_its_corrections(connect, tmp_path):
    shutil.copytree(
        Path(__file__).parents[1] / "released" / "workspace-0.1.0", tmp_path / "workspace"
    )
    with connect() as client:
        state = finished(client)
        assert [(u["total"], u["broken"]) for u in state["uploads"]] == [(1, 0), (2, 1)]
        assert [row["corrected"] for row in state["documents"]] == [True, False, False]
        first, second, waited = results(client)
        assert [s.sentiment for s in first.sentences] == ["negative", "positive", "negative"]
        assert (first.sentiment, pairs(first)) == ("mixed", [("Канада", "Чили", "positive")])
        assert pairs(second) == [("Перу", "Канада", "positive")]
        assert pairs(waited) == [("Чили", "Перу", "positive")]
        assert client.get("/workbench/words?query=Канаде").json()[0]["keys"] == [1, 2]
        assert "2025-01-10" in download(client, "documents.csv").text
        assert client.post("/workbench/texts", content=waited.text).is_client_error
        undo(client)
        assert ("Мексика", "Перу", "positive") in pairs(results(client)[0])


def test_a_newer_workspace_is_refused(connect, tmp_path):
    with connect():
        pass
    with closing(sqlite3.connect(tmp_path / "workspace" / "workspace.sqlite")) as db:
        db.execute("PRAGMA user_version = 3")
    with pytest.raises(OttenokError, match="format version 3"):
        connect()


def test_a_second_server_is_refused_the_workspace(client, connect):
    with pytest.raises(OttenokError, match="another server is using"):
        connect()
