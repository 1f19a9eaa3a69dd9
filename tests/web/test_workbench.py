import json
import sqlite3
import time
from contextlib import closing

import pytest

from ottenok import Document, OttenokError
from ottenok.annotate.workspace import Workspace as PairList
from ottenok.formats.pairs import read_pairs


def lines(records):
    return "".join(f"{json.dumps(record)}\n" for record in records)


def upload(client, content, name="news.jsonl", to="uploads"):
    return client.post(f"/workbench/{to}", params={"name": name}, content=content)


def wait(client, path, is_ready):
    for _ in range(3000):
        if is_ready(state := client.get(f"/workbench/{path}").json()):
            return state
        time.sleep(0.01)
    pytest.fail(f"still {state}")


def finished(client):
    return wait(client, "status", lambda s: all(u["done"] == u["total"] for u in s["uploads"]))


def download(client, name):
    return client.get(f"/workbench/downloads/{name}").content.decode("utf-8-sig")


def test_texts_that_waited_are_analyzed_after_a_restart(connect, analyzer, news):
    upload(connect(), lines(news) + "{oops\n")  # Outside `with` the worker does not run.
    with connect() as client:
        (state,) = finished(client)["uploads"]
        assert (state["done"], state["broken"]) == (4, 1)
        assert "news.jsonl, line 5" in state["problems"][0]
        results = list(map(json.loads, download(client, "results.jsonl").splitlines()))
        assert results == [analyzer(record).to_dict() for record in news]


def test_every_download_works_and_removal_empties_them(connect, news):
    with connect() as client:
        key = upload(client, lines(news)).json()["key"]
        for names in finished(client)["downloads"].values():
            for name in names:
                assert client.get(f"/workbench/downloads/{name}").status_code == 200
        assert "Перу,Чили,negative,2," in download(client, "graph.csv")
        assert len(client.get("/workbench/contents").json()["documents"]) == 4
        client.delete(f"/workbench/uploads/{key}")
        assert client.get("/workbench/contents").json()["documents"] == []


def test_a_name_is_never_a_path(connect, tmp_path, news):
    with connect() as client:
        for place in "uploads", "desk/news":
            assert upload(client, lines(news), str(tmp_path / "x.jsonl"), place).is_success
        wait(client, "desk", lambda state: state["ready"])
        assert client.get("/workbench/downloads/workspace.sqlite").status_code == 404
    assert [path.name for path in tmp_path.iterdir()] == ["workspace"]


def test_an_unreadable_file_is_refused_with_the_cause(connect):
    response = upload(connect(), b"%PDF", "scan.pdf")
    assert response.status_code == 422
    assert "scan.pdf: this format is not read" in response.json()["detail"]


@pytest.mark.parametrize(
    ("limit", "status"), [("RECORDS", 413), ("UNPACKED", 413), ("BROKEN", 422)]
)
def test_an_upload_past_a_limit_stores_nothing(connect, news, monkeypatch, limit, status):
    monkeypatch.setattr(f"ottenok.web.uploads.MAX_{limit}", 2)
    client = connect()
    assert upload(client, lines(news) + "{oops\n" * 3).status_code == status
    assert client.get("/workbench/status").json()["uploads"] == []


def test_corrections_outlive_a_restart_and_export_for_training(connect, news):
    path = "/workbench/documents/1"
    with connect() as client:
        upload(client, lines(news))
        finished(client)
        client.put(f"{path}/sentence", json={"index": 2, "label": "negative"})
        for subject, target, label in ("Перу", "Чили", None), ("Перу", "Мали", "positive"):
            body = {"subject": subject, "object": target, "label": label}
            assert client.put(f"{path}/attitude", json=body).is_success
        assert client.put(f"{path}/sentence", json={"index": 9, "label": "mixed"}).is_client_error
        assert client.put(f"{path}/attitude", json=body | {"object": "Оман"}).is_client_error
    client = connect()
    assert download(client, "corrected-sentences.csv") == "text,label\r\nИдёт дождь.,negative\r\n"
    document = Document.from_dict(json.loads(download(client, "corrected-attitudes.jsonl")))
    assert [(a.subject, a.object, a.evidence[0].sentence) for a in document.attitudes] == [
        ("Мали", "Перу", 1),
        ("Перу", "Мали", 1),
    ]
    client.delete(f"{path}/corrections")
    assert download(client, "corrected-attitudes.jsonl") == ""


def test_training_reads_the_corrections(connect, news, tmp_path):
    from ottenok.train.own.attitudes import read_attitudes
    from ottenok.train.own.sentences import read_labelled

    with connect() as client:
        upload(client, lines(news))
        finished(client)
        body = {"index": 1, "subject": "Перу", "object": "Чили", "label": "negative"}
        for part in "sentence", "attitude":
            client.put(f"/workbench/documents/4/{part}", json=body)
        paths = [tmp_path / f"corrected-{name}" for name in ("sentences.csv", "attitudes.jsonl")]
        for path in paths:
            path.write_bytes(client.get(f"/workbench/downloads/{path.name}").content)
    assert [(d.text, d.sentiment) for d in read_labelled(paths[:1])] == [
        ("Споры позади.", "negative")
    ]
    assert [a.label for d in read_attitudes(paths[1:]) for a in d.attitudes] == ["negative"]


def test_a_newer_workspace_is_refused(connect, tmp_path):
    connect()
    with closing(sqlite3.connect(tmp_path / "workspace" / "workspace.sqlite")) as db:
        db.execute("PRAGMA user_version = 2")
    with pytest.raises(OttenokError, match="format version 2"):
        connect()


def test_the_desk_works_on_the_files_of_annotate(connect, analyzer, news, tmp_path):
    (tmp_path / "news.jsonl").write_text(lines(news))
    path = tmp_path / "pairs.tsv"
    with PairList(path, create=True) as pair_list:
        pair_list.collect([tmp_path / "news.jsonl"], find_entities=analyzer.find_entities)
    client, desk = connect(pair_list=path), "/workbench/desk"

    def saved():
        return [(p.subject, p.positive, p.negative, p.sign) for p in read_pairs(path)]

    client.post(f"{desk}/synonyms", json={"group": ["Перу", "Лима"]})
    client.put(f"{desk}/thresholds", json={"min_count": 2, "min_difference": 0.5})
    assert saved() == [("Перу", 1, 3, "negative")]
    corpus = client.get(f"{desk}/downloads/corpus.jsonl").text.splitlines()
    assert [json.loads(line)["id"] for line in corpus] == ["n1", "n2", "n3"]
    client.put(f"{desk}/decision", json={"subject": "Перу", "object": "Чили", "decision": "reject"})
    assert saved() == [("Перу", 1, 3, None)]
    assert client.put(f"{desk}/thresholds", json={"min_count": 0}).status_code == 422
    assert upload(client, lines(news), to="desk/news").status_code == 422
