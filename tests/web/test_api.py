import json
import re
import socket
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

RECORD = {"id": 7, "text": "Перу осуждает Чили.", "source": "лента"}


def test_one_record_and_a_batch(connect, analyzer):
    client, expected = connect(), analyzer(RECORD).to_dict()
    assert client.post("/api/analyze", json=RECORD).json() == expected
    results = client.post("/api/batch", json=[{"text": ""}, RECORD, "Текст"]).json()
    assert [result["text"] for result in results] == ["", RECORD["text"], "Текст"]
    assert client.get("/api/health").json()["status"] == "ok"


def test_openapi_describes_what_is_answered(connect, analyzer):
    text = connect().get("/openapi.json").text
    described = json.loads(text)
    schemas = described["components"]["schemas"]
    assert set(described["paths"]) == {"/api/analyze", "/api/batch", "/api/health"}
    result = analyzer(RECORD).to_dict()
    parts = {name: result[f"{name.lower()}s"][0] for name in ("Sentence", "Opinion", "Attitude")}
    parts |= {"ResultRecord": result, "Entity": result["entities"][0]}
    for name, part in (parts | {"Evidence": parts["Attitude"]["evidence"][0]}).items():
        assert set(schemas[name]["properties"]) == set(part)
    assert set(re.findall(r'"\$ref":"#/components/schemas/(\w+)', text)) == set(schemas)


@pytest.mark.parametrize(
    ("path", "body", "message"),
    [
        ("analyze", b"{oops", "not valid JSON"),
        ("analyze", b"", "not valid JSON"),
        ("analyze", '{"text": "Да"}'.encode("cp1251"), "UTF-8"),
        ("analyze", b"[" * 5000, "nested deeper"),
        ("analyze", b'{"path": "notes.txt"}', 'no "text"'),
        ("analyze", b'{"text": 5}', "must be a string"),
        ("analyze", b'[{"text": ""}]', "/api/batch"),
        ("batch", b'{"text": ""}', "a list"),
        ("batch", b'[{"text": ""}, 5]', "record 2"),
    ],
    ids=range(9),
)
def test_a_bad_body_gets_422_and_the_cause(connect, path, body, message):
    response = connect().post(f"/api/{path}", content=body)
    assert response.status_code == 422
    assert message in response.json()["detail"]


def test_odd_json_values_come_back_as_valid_json(connect):
    result = connect().post("/api/analyze", content=rb'{"text": "a\ud800", "score": NaN}').json()
    assert (result["text"], result["meta"]) == ("a\ufffd", {"score": None})


def test_too_much_gets_413(connect):
    client, large = connect(), b" " * (5 * 2**20 + 1)
    assert "5 MB" in client.post("/api/analyze", content=large).json()["detail"]
    assert client.post("/api/analyze", content=iter([large])).status_code == 413
    assert client.post("/api/batch", json=[""] * 1001).status_code == 413
    assert client.put("/workbench/desk/decision", content=large).status_code == 413


def test_a_full_queue_gets_429_and_the_queued_are_answered(connect, analyzer):
    analyzer.gate.clear()
    with connect(max_queue=2) as client, ThreadPoolExecutor(2) as pool:
        queued = [pool.submit(client.post, "/api/analyze", json=RECORD) for _ in range(2)]
        while client.get("/api/health").json()["queue"] < 2 and not queued[0].done():
            time.sleep(0.01)
        refused = client.post("/api/analyze", json=RECORD)
        analyzer.gate.set()
        assert (refused.status_code, refused.headers["retry-after"]) == (429, "1")
        assert [future.result().status_code for future in queued] == [200, 200]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:8000", "Origin": "http://localhost:8000"}, 200),
        ({"Host": "[::1]:8000"}, 200),
        ({"Host": "Desk.test", "Origin": "https://desk.test"}, 200),
        ({"Host": "other.test:8000"}, 400),
        ({"Host": "localhost.other.test"}, 400),
        ({"Host": "[oops"}, 400),
        ({"Origin": "http://other.test"}, 403),
        ({"Origin": "http://127.0.0.1:9000"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
    ],
)
def test_other_hosts_and_sites_are_refused(connect, headers, status):
    client = connect(hosts=["desk.test"])
    assert client.post("/api/analyze", json=RECORD, headers=headers).status_code == status
    assert client.get("/workbench/changes", headers=headers).status_code == status


@pytest.mark.parametrize(("given", "status"), [("", 401), ("Bearer no", 401), ("bearer key", 200)])
def test_a_token_guards_all_data(connect, given, status):
    client, headers = connect(token="key"), {"Authorization": given}
    assert client.post("/api/analyze", json=RECORD, headers=headers).status_code == status
    assert client.get("/workbench/downloads/results.jsonl", headers=headers).status_code == status
    assert client.get("/api/health", headers=headers).status_code == 200


@pytest.mark.parametrize(
    "sent",
    [
        b"",
        b"POST /api/analyze HTTP/1.1\r\nHost: local",
        b"PUT /workbench/lists/synonyms HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{",
    ],
    ids=["silent", "headers", "body"],
)
def test_a_stalled_client_is_dropped(serve, monkeypatch, sent):
    monkeypatch.setattr("ottenok.web.connections.STALL_SECONDS", 0.1)
    with socket.create_connection(("127.0.0.1", serve()), timeout=20) as client:
        client.sendall(sent)
        assert client.recv(100) == b""
