import json
import subprocess
import sys
from itertools import cycle
from pathlib import Path

import psutil
import pytest

from ottenok import Analyzer, processes

ARTICLES = Path(__file__).parents[1] / "samples" / "articles.jsonl"
TEXTS = [json.loads(line)["text"][:400] for line in ARTICLES.read_text("utf-8").splitlines()[:6]]
ENOUGH = 50_000
UNGUARDED_SCRIPT = """
import itertools, ottenok, ottenok.processes as processes
processes._TRIAL_SECONDS, processes._MOST_WAITING = 0, -1
print("started", flush=True)
ask = processes._Process.ask
def told(process, message):
    answer = ask(process, message)
    if answer:
        print(process._child.pid, flush=True)
    return answer
processes._Process.ask = told
for _ in ottenok.Analyzer(workers=2).map(itertools.repeat("Хорошо.")):
    pass
"""


@pytest.fixture
def answered(monkeypatch):
    """Starts processes at once, and lists the one behind each answer."""
    monkeypatch.setattr(processes, "_TRIAL_SECONDS", 0)
    monkeypatch.setattr(processes, "_MOST_WAITING", -1)
    answered, ask = [], processes._Process.ask

    def noted(process, message):
        if answer := ask(process, message):
            answered.append(process._child)
        return answer

    monkeypatch.setattr(processes._Process, "ask", noted)
    return answered


def until(is_done):
    for number, text in zip(range(ENOUGH), cycle(TEXTS)):
        if is_done():
            return
        yield {"id": number, "text": text, "unpicklable": lambda: None}


def test_a_process_gives_the_same_results_with_the_lists_as_they_were_loaded(answered, tmp_path):
    names = tmp_path / "names.txt"
    names.write_text("Наш завод, Гранит\n", "utf-8")
    analyzer = Analyzer(targets=names, synonyms=names, workers=2)
    names.unlink()
    alone = [analyzer(text).to_dict() for text in TEXTS]
    assert "Наш завод" in [entity["name"] for entity in alone[0]["entities"]]
    for number, document in enumerate(analyzer.map(until(lambda: answered))):
        assert document.id == number and callable(document.meta["unpicklable"])
        assert document.to_dict() | {"id": None, "meta": {}} == alone[number % len(TEXTS)]
    assert answered and answered[0].poll() is not None


def test_a_killed_process_loses_nothing(answered):
    drawn_later = []

    def kill():
        if answered:
            answered[0].kill()
            drawn_later.append(True)
        return len(drawn_later) > 60

    documents = list(Analyzer(workers=2, only_sentiment=True).map(until(kill)))
    assert answered and [d.id for d in documents] == [*range(len(documents))]
    assert all(d.text == text and d.sentences for d, text in zip(documents, cycle(TEXTS)))


def test_a_short_run_starts_no_process(monkeypatch):
    monkeypatch.setattr(processes, "_Process", lambda: pytest.fail("a process was started"))
    assert list(processes.spread_map(abs, range(-50, 0), 4)) == [*range(50, 0, -1)]


def test_a_script_needs_no_guard_and_its_processes_die_with_it(tmp_path):
    (tmp_path / "script.py").write_text(UNGUARDED_SCRIPT, "utf-8")
    with subprocess.Popen([sys.executable, tmp_path / "script.py"], stdout=subprocess.PIPE) as run:
        try:
            assert run.stdout.readline().strip() == b"started"
            child = psutil.Process(int(run.stdout.readline()))
        finally:
            run.kill()
    for _ in range(300):
        try:
            if child.status() == psutil.STATUS_ZOMBIE:
                return
            child.wait(0.1)
        except psutil.NoSuchProcess:
            return
        except psutil.TimeoutExpired:
            pass
    pytest.fail("the process outlived its script")
