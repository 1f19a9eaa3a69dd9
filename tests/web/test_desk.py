import json
import time

import pytest

from ottenok.annotate.workspace import Workspace
from ottenok.formats.pairs import read_pairs

DESK = "/workbench/desk"


def lines(records):
    return "".join(f"{json.dumps(record)}\n" for record in records)


@pytest.fixture
def path(analyzer, news, tmp_path):
    (tmp_path / "news.jsonl").write_text(lines(news))
    with Workspace(tmp_path / "pairs.tsv", create=True) as desk:
        desk.collect(
            [tmp_path / "news.jsonl"], find_entities=analyzer.find_entities, analyze=analyzer
        )
        desk.set_synonyms([])
    return tmp_path / "pairs.tsv"


def decisions(path):
    return {pair.subject: pair.decision for pair in read_pairs(path)}


def test_the_desk_works_on_the_files_of_annotate(connect, news, path):
    client = connect(pair_list=path)

    def corpus():
        found = client.get(f"{DESK}/downloads/corpus.jsonl").text.splitlines()
        assert client.get(f"{DESK}/pairs").json()["corpus"] == len(found)
        return [json.loads(line)["id"] for line in found]

    client.post(f"{DESK}/synonyms", json={"group": ["Перу", "Лима"]})
    client.put(f"{DESK}/thresholds", json={"min_count": 2, "min_difference": 0.5})
    assert [(p.subject, p.positive, p.negative, p.sign) for p in read_pairs(path)] == [
        ("Перу", 1, 3, "negative")
    ]
    assert corpus() == ["n1", "n2", "n3"]
    (pair,) = client.get(f"{DESK}/pairs").json()["pairs"]
    assert pair["effects"] == {"auto": 0, "negative": 0, "positive": -2, "reject": -3}
    client.put(
        f"{DESK}/decision", json={"subject": "Перу", "object": "Чили", "decision": "positive"}
    )
    assert corpus() == ["n4"]
    assert client.put(f"{DESK}/thresholds", json={"min_count": 0}).status_code == 422
    assert client.post(f"{DESK}/news?name=a.jsonl", content=lines(news)).status_code == 422


def test_a_decision_and_an_earlier_group_survive_a_merge_and_a_split(path):
    with Workspace(path) as desk:
        desk.merge(["Лима", "Куско"])
        desk.decide("Лима", "Чили", "reject")
        desk.merge(["Перу", "Лима"])
        assert decisions(path) == {"Перу": "reject"}
    with Workspace(path) as desk:
        desk.trust()
        desk.split("Перу")
        assert desk.synonyms() == [["Лима", "Куско"]]
        assert decisions(path) == {"Перу": None, "Лима": "reject"}


def test_a_decision_on_a_merged_pair_overrules_those_of_its_parts(path):
    with Workspace(path) as desk:
        desk.decide("Лима", "Чили", "reject")
        desk.merge(["Перу", "Лима"])
        desk.decide("Перу", "Чили", "positive")
        desk.split("Перу")
    assert decisions(path) == {"Перу": "positive", "Лима": "positive"}


def test_a_wrong_file_is_removed_and_decisions_stay(connect, news):
    client = connect()

    def settled():
        while (state := client.get(DESK).json())["reading"]:
            time.sleep(0.01)
        return state

    for name, records in ("good.jsonl", news[:2]), ("wrong.jsonl", news[2:]):
        client.post(f"{DESK}/news?name={name}", content=lines(records))
        settled()
    client.put(f"{DESK}/decision", json={"subject": "Перу", "object": "Чили", "decision": "reject"})
    good, wrong = settled()["files"]
    assert wrong["name"] == "wrong.jsonl"
    client.delete(f"{DESK}/news/{wrong['key']}")
    (pair,) = client.get(f"{DESK}/pairs").json()["pairs"]
    assert (pair["positive"], pair["negative"], pair["decision"]) == (0, 2, "reject")
    client.delete(f"{DESK}/news/{good['key']}")
    assert not settled()["ready"]
