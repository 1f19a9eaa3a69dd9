"""Results that release 0.1.0 wrote, for some of the samples and an English text."""

import json
from pathlib import Path

from ottenok.cli.view import render
from ottenok.formats import read_results, read_table, write_results

SAVED = Path(__file__).with_name("results-0.1.0.jsonl")


def holds(new, old):
    if isinstance(old, dict):
        return all(holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def test_they_open_whole():
    documents = list(read_results(SAVED))
    saved = list(map(json.loads, SAVED.read_bytes().splitlines()))
    assert holds([doc.to_dict() for doc in documents], saved)
    assert [doc.id for doc in documents] == [None, "a01", "a02", "r01", "r02"]
    assert all((doc.opinions, doc.scores) == ((), {}) for doc in documents)


def test_they_make_tables_and_a_view(tmp_path):
    documents, path = list(read_results(SAVED)), tmp_path / "a.xlsx"
    with path.open("wb") as file:
        write_results(documents, file, "xlsx")
    classes = [row["sentiment"] for row in read_table(path, ["praised"])]
    assert classes == ["", *(doc.sentiment for doc in documents[1:])]
    attitudes = list(read_table(path, ["subject", "reason"]))
    assert len(attitudes) == sum(len(doc.attitudes) for doc in documents) > 0
    assert attitudes[0]["date"] == "2025-01-14"
    assert f"{attitudes[0]['subject']} → {attitudes[0]['object']}" in render(documents[1])
