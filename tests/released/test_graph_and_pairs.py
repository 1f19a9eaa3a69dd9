"""A graph, and a pair list with its store, that release 0.1.0 saved from the samples."""

import gzip
import json
import shutil
from pathlib import Path

import pytest

from ottenok.annotate.workspace import Workspace
from ottenok.errors import OttenokError
from ottenok.formats import read_results
from ottenok.formats.pairs import Pair, read_pairs, write_pairs
from ottenok.graph import Graph
from ottenok.summary import Summary

HERE = Path(__file__).parent


def test_a_graph_opens_whole(tmp_path):
    graph = Graph.load(HERE / "graph-0.1.0.json")
    graph.save(tmp_path / "new.json")
    old, new = (
        json.loads(p.read_bytes()) for p in (HERE / "graph-0.1.0.json", tmp_path / "new.json")
    )
    for sighting in (s for edge in new["edges"] for s in edge["sightings"]):
        assert sighting.pop("quotation") == ""
    assert new["edges"] == old["edges"]
    assert list(graph.nodes) == [node["name"] for node in old["nodes"]]
    rebuilt = Graph.from_documents(read_results(HERE / "results-0.1.0.jsonl"))
    assert [edge.count for edge in (graph | rebuilt).edges] == [edge.count for edge in graph.edges]


@pytest.mark.filterwarnings("ignore:documents that are empty")
def test_results_give_a_summary():
    documents = list(read_results(HERE / "results-0.1.0.jsonl"))
    pairs = Summary.from_documents(documents, "pair").rows
    assert len(pairs) == sum(len(document.attitudes) for document in documents)
    assert all(row["quotation"] for row in pairs + Summary.from_documents(documents).rows)
    with pytest.warns(match="analyze the texts again"):
        assert Summary.from_documents(documents, "topic").rows == []


@pytest.fixture
def pair_list(tmp_path):
    shutil.copytree(HERE / "pairs-0.1.0", tmp_path, dirs_exist_ok=True)
    packed = (tmp_path / "p.work.sqlite.gz").read_bytes()
    (tmp_path / "p.work.sqlite").write_bytes(gzip.decompress(packed))
    return tmp_path / "p.tsv"


def test_a_pair_list_opens_whole_and_its_titles_get_confirmed(pair_list):
    saved = list(read_pairs(pair_list))
    with Workspace(pair_list) as workspace:
        workspace.trust()
        assert list(read_pairs(pair_list)) == saved
        assert workspace.counts().articles == 18
        assert len(list(workspace.documents(keep_doubtful=True, workers=1))) == 14
        assert 0 < len(list(workspace.documents(workers=1))) <= 14


def test_a_store_that_two_lists_shared_goes_to_the_one_that_it_counted(pair_list):
    other = pair_list.with_suffix(".xlsx")
    write_pairs(other, [Pair("Перу", "Чили", 3)])
    with pytest.raises(OttenokError, match=r"p\.xlsx\.work\.sqlite is missing"):
        Workspace(other)
    with Workspace(pair_list) as workspace:
        assert workspace.store_path.name == "p.work.sqlite"
