"""The real command, with the shipped model."""

import json
import os
import re
import socket
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection

import pytest
from typer.testing import CliRunner

import ottenok
from ottenok.cli.serve import app

pytest.importorskip("uvicorn")


def test_it_answers_as_the_library_does(tmp_path):
    (targets := tmp_path / "targets.txt").write_text("Ромашка, romashka", "utf-8")
    command = [sys.executable, "-m", "ottenok", "serve", "--port", "0", "--implied"]
    command += ["--targets", str(targets)]
    variables = os.environ | {"OTTENOK_WORKSPACE": str(tmp_path), "OTTENOK_TOKEN": ""}
    record = {"id": 1, "text": "Канада осудила Чили. Спасибо, @romashka!", "source": "лента"}
    with subprocess.Popen(command, env=variables, stderr=subprocess.PIPE, text=True) as server:
        try:
            port = next(m[1] for line in server.stderr if (m := re.search(r"0\.1:(\d+)", line)))
            with closing(HTTPConnection("127.0.0.1", int(port), timeout=60)) as client:
                client.request("POST", "/api/analyze", json.dumps(record))
                expected = ottenok.Analyzer(targets=targets, implied=True)(record)
                assert "Ромашка" in [entity.name for entity in expected.entities]
                assert json.load(client.getresponse()) == expected.to_dict()
                client.request("POST", "/api/analyze", b" " * 20_000_000, {"Connection": "close"})
                assert client.getresponse().status == 413
        finally:
            server.terminate()


def test_an_open_address_needs_a_token(monkeypatch):
    monkeypatch.delenv("OTTENOK_TOKEN", raising=False)
    # Should the check fail, this stops the command before it opens a socket.
    monkeypatch.setattr(ottenok, "Analyzer", None)
    assert "OTTENOK_TOKEN" in str(CliRunner().invoke(app, ["--host", "0.0.0.0"]).exception)


def test_a_busy_port_is_explained():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = CliRunner().invoke(app, ["--api-only", "--port", str(taken.getsockname()[1])])
    assert "try another --port" in str(result.exception)
