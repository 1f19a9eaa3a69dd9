"""A model folder of format version 1: `base` as release 0.1.0 shipped it."""

import io
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest

from ottenok import Analyzer, OttenokError
from ottenok.corpora.labels import one_sentence
from ottenok.model.folder import FORMAT_VERSION, Folder
from ottenok.train import export
from ottenok.train.own.job import Job

TEXT = "Канада осудила Чили. Номер чистый, но шумный. Суп отличный."


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    command = ["git", "archive", "--format=zip", "-0", "6a7fa45:src/ottenok/models/base"]
    root = Path(__file__).parents[2]
    done = shutil.which("git") and subprocess.run(command, cwd=root, capture_output=True)
    if not done or done.returncode:
        pytest.skip("the checkout lacks the history of release 0.1.0")
    folder = tmp_path_factory.mktemp("released")
    zipfile.ZipFile(io.BytesIO(done.stdout)).extractall(folder)
    return folder


def attitudes_of(document):
    return [(a.subject, a.object, a.label) for a in document.attitudes]


def test_it_analyzes(released):
    document = Analyzer(released)(TEXT)
    assert Folder.open(released).version == 1
    assert attitudes_of(document) == [("Канада", "Чили", "negative")]
    assert [s.sentiment for s in document.sentences] == ["negative", "mixed", "positive"]


def test_it_is_restored_and_saved_anew_with_the_same_answers(released, tmp_path):
    folder = Folder.open(released)
    export.save(export.restore(folder), tmp_path, folder.settings, "A card")
    assert Folder.open(tmp_path).version == FORMAT_VERSION
    before, after = (Analyzer(model)(TEXT) for model in (released, tmp_path))
    assert attitudes_of(after) == attitudes_of(before)
    for old, new in zip(before.sentences, after.sentences, strict=True):
        assert new.scores == pytest.approx(old.scores, abs=0.02)


def test_it_can_be_adapted_but_not_to_opinions(released, tmp_path):
    documents = [one_sentence("Чай отличный.", "positive"), one_sentence("Чай плох.", "negative")]
    Job("sentences", str(released), epochs=1).run(documents * 8, tmp_path / "model", 0)
    document = Analyzer(tmp_path / "model")(TEXT)
    assert attitudes_of(document) == [("Канада", "Чили", "negative")]
    assert all(sentence.scores["mixed"] == 0 for sentence in document.sentences)
    with pytest.raises(OttenokError, match="finds no opinions"):
        Job("opinions", str(released)).run(documents, tmp_path / "other", 0)
