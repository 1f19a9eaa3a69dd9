"""The command as a real process, with the real model: signals, pipes and a full disk."""

import json
import os
import select
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

resource = pytest.importorskip("resource")

COMMAND = [sys.executable, "-m", "ottenok", "analyze"]
TO_FILE = [*COMMAND, "in.jsonl", "-o", "out.jsonl", "--only-sentiment"]
COUNT = 150
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


@pytest.fixture(autouse=True)
def workplace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # The filler makes the results overflow a pipe's buffer.
    records = ({"id": n, "text": f"Дом {n} хорош.", "filler": "x" * 2000} for n in range(COUNT))
    Path("in.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))


def test_a_run_survives_a_full_disk_ctrl_c_and_a_kill():
    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, 10_000))

    def stop_with(number):
        size = partial.stat().st_size
        with subprocess.Popen([*TO_FILE, "--resume"], **PIPES, preexec_fn=heed_ctrl_c) as process:
            while process.poll() is None and partial.stat().st_size < size + 5000:
                time.sleep(0.001)
            process.send_signal(number)
            assert b"Traceback" not in process.communicate()[1]
        assert process.returncode != 0

    def heed_ctrl_c():
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # A background job starts with it ignored.

    output, partial = Path("out.jsonl"), Path("out.jsonl.partial")
    output.write_text("earlier")
    full = subprocess.run(TO_FILE, **PIPES, preexec_fn=fill_disk)
    assert full.returncode == 1
    assert b"--resume" in full.stderr
    assert b"Traceback" not in full.stderr
    stop_with(signal.SIGINT)
    stop_with(signal.SIGKILL)
    assert output.read_text() == "earlier"
    subprocess.run([*TO_FILE, "--resume"], check=True)
    assert [json.loads(line)["id"] for line in output.read_bytes().splitlines()] == [*range(COUNT)]


def test_a_closed_pipe_ends_the_run_quietly():
    with subprocess.Popen([*COMMAND, "in.jsonl"], **PIPES) as process:
        assert json.loads(process.stdout.readline())["id"] == 0
        process.stdout.close()
        assert process.stderr.read() == b""


def test_a_plain_run_imports_no_heavy_library_and_needs_no_utf8_locale():
    Path("in.jsonl").write_text('{"text": "Всё хорошо."}', "utf-8")
    settings = {"PYTHONPROFILEIMPORTTIME": "1", "PYTHONIOENCODING": "ascii"}
    command = [*COMMAND, "in.jsonl", "--text", "Всё плохо."]
    run = subprocess.run(command, **PIPES, env=os.environ | settings, check=True)
    texts = [json.loads(line)["text"] for line in run.stdout.splitlines()]
    assert texts == ["Всё плохо.", "Всё хорошо."]
    imported = {line.rpartition("|")[2].strip() for line in run.stderr.decode().splitlines()}
    assert "onnxruntime" in imported
    assert not imported & {
        *("polars", "trafilatura", "docx", "xlsxwriter", "python_calamine", "chardet"),
        *("rich", "networkx", "ray", "torch"),
    }


def test_a_run_does_not_read_its_own_standard_output():
    with Path("in.jsonl").open("ab") as file:
        run = subprocess.run(
            [*COMMAND, "in.jsonl"], stdout=file, stderr=subprocess.PIPE, timeout=60
        )
    assert b"also an input" in run.stderr


def test_a_pipe_gets_utf8_whatever_the_code_page():
    command = [*COMMAND[:-1], "frames", "validate"]
    run = subprocess.run(command, **PIPES, env=os.environ | {"PYTHONIOENCODING": "cp1251"})
    assert "A0→A1" in run.stdout.decode()


@pytest.mark.parametrize(
    ("line", "options"), [('{"text": "%s"}\n', []), ("%s\n", ["--input-format", "lines"])]
)
def test_a_line_on_standard_input_is_answered_at_once(line, options):
    command = [*COMMAND, "--workers", "2", *options]
    with subprocess.Popen(command, stdin=subprocess.PIPE, **PIPES) as process:
        for text in ("Всё хорошо.", "Всё плохо."):
            process.stdin.write((line % text).encode())
            process.stdin.flush()
            assert select.select([process.stdout], [], [], 60)[0]
            assert json.loads(process.stdout.readline())["text"] == text
        process.terminate()  # While it waits for a third line.
        assert (process.wait(60), process.stderr.read()) == (128 + signal.SIGTERM, b"")
