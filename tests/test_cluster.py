import json
import os
import signal
from importlib.util import find_spec
from pathlib import Path

import pytest
from typer.testing import CliRunner

import ottenok
from ottenok import cluster
from ottenok.cli.analyze import app
from ottenok.formats import write_table


# Ray reads its settings on import, so the command must be the first to import it.
@pytest.mark.skipif(not find_spec("ray"), reason="needs the ray extra")
def test_ray_gives_the_local_results_though_a_worker_is_killed(tmp_path, monkeypatch):
    records = [{"id": n, "text": f"Канада осудила Чили в {n}-й раз."} for n in range(24)]
    shards, killed = tmp_path / "shards", tmp_path / "killed"
    write_table(shards / "part-2.parquet", records[12:])
    (shards / "part-1.jsonl").write_text("\n".join(map(json.dumps, records[:12])))
    (tmp_path / "names.txt").write_text("Соседи, Чили", "utf-8")
    monkeypatch.chdir(tmp_path)
    given = [str(shards), "--targets", "names.txt", "--implied"]
    local = CliRunner().invoke(app, given, catch_exceptions=False)

    def mortal(*arguments, **options):
        from ottenok import Analyzer

        def analyze(record):
            if record.id == 9 and not killed.exists():
                killed.touch()
                os.kill(os.getpid(), signal.SIGKILL)
            return analyzer(record)

        Path(tmp_path, f"built-{os.getpid()}").touch(exist_ok=False)
        analyzer = Analyzer(*arguments, **options)
        return analyze

    monkeypatch.setattr(ottenok, "Analyzer", mortal)
    monkeypatch.setattr(cluster, "_TASK_ITEMS", 2)
    monkeypatch.setattr(cluster, "_TASKS_PER_CORE", 4)
    monkeypatch.delenv("RAY_ADDRESS", raising=False)
    arguments = [*given, "--engine", "ray", "--workers", "2"]
    spread = CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert killed.exists()
    assert "Соседи" in spread.stdout
    assert spread.stdout == local.stdout
    assert [json.loads(line)["id"] for line in spread.stdout.splitlines()] == [*range(24)]
