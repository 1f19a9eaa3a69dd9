import gzip
import json

import pytest
from typer.testing import CliRunner

from ottenok.cli import build_app
from ottenok.corpora.news import text_id
from ottenok.document import Attitude, Document, Entity
from ottenok.errors import OttenokError
from ottenok.evaluate.whole_texts import read_labels, score

TEXT = "Канада осудила Чили. Перу молчит."
SPANS = {"Канада": (0, 6), "Чили": (15, 19), "Перу": (21, 25)}
LABELS = {
    "parties": [[span] for span in SPANS.values()],
    "required": [[0, 1, "negative"], [2, 1, "positive"]],
    "acceptable": [[1, 0, "negative"]],
    "judged": [[2, 0, "negative"]],
}


def write(folder, *records):
    (folder / "labels.jsonl").write_text("\n".join(map(json.dumps, records)))
    return folder / "labels.jsonl"


def scored(folder, *attitudes, spans=SPANS):
    entities = tuple(Entity(name, "GEO", (span,)) for name, span in spans.items())
    found = Document(TEXT, entities=entities, attitudes=tuple(Attitude(*a) for a in attitudes))
    return score(read_labels(write(folder, LABELS | {"text": TEXT}), {}), [found])


def test_acceptable_attitudes_add_to_precision_and_not_to_recall(tmp_path):
    pairs = ("Канада", "Чили"), ("Чили", "Канада"), ("Перу", "Канада"), ("Перу", "Чили")
    scores = scored(tmp_path, *((*pair, "negative") for pair in pairs))
    assert (scores.precision, scores.blind_precision, scores.recall) == (0.75, 0.5, 0.5)
    assert (scores.reported, scores.required, scores.f1) == (4, 2, pytest.approx(0.6))


def test_parties_match_by_overlap_and_an_attitude_is_recalled_once(tmp_path):
    spans = {"а": (0, 3), "б": (3, 6), "в": (7, 19), "г": (26, 32)}
    scores = scored(tmp_path, *((name, "в", "negative") for name in "абг"), spans=spans)
    assert (scores.precision, scores.recall) == pytest.approx((2 / 3, 0.5))


def test_silence_scores_nothing(tmp_path):
    assert scored(tmp_path).f1 == 0


@pytest.mark.parametrize(
    ("record", "message"),
    [
        (LABELS | {"id": "abc"}, "abc is in none of the folders"),
        ({"text": TEXT}, "not a labelled text"),
        (LABELS | {"text": TEXT, "required": [[0, 1]]}, "not a labelled text"),
    ],
)
def test_a_bad_record_is_refused_with_its_line(tmp_path, record, message):
    with pytest.raises(OttenokError, match=f"labels.jsonl, line 2: .*{message}"):
        read_labels(write(tmp_path, LABELS | {"text": TEXT}, record), {})


def test_the_command_finds_texts_by_their_ids(tmp_path):
    (tmp_path / "a.jsonl.gz").write_bytes(gzip.compress(json.dumps({"text": TEXT}).encode()))
    labels = write(tmp_path, LABELS | {"id": text_id(TEXT)})
    words = ["evaluate", "whole-texts", str(labels), "--texts", str(tmp_path), "--json"]
    output = CliRunner().invoke(build_app(("evaluate",)), words, catch_exceptions=False).stdout
    assert (json.loads(output)["precision"], json.loads(output)["recall"]) == (1, 0.5)
