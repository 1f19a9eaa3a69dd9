import json
import shutil

import pytest

from ottenok import Analyzer, OttenokError
from ottenok.model import folder
from ottenok.model.folder import MANIFEST, MINILM, SHIPPED, Folder


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(SHIPPED / "base", tmp_path / "моя модель")


def test_a_folder_with_a_cyrillic_name_gives_the_same_result(copy):
    text = "Перу поблагодарило Чили."
    assert Analyzer(copy)(text) == Analyzer()(text)


@pytest.mark.parametrize("name", ["encoder.onnx", "pairs.onnx", "tokenizer.json"])
def test_a_truncated_or_missing_file_is_named(copy, name):
    (copy / name).write_bytes((copy / name).read_bytes()[:1000])
    with pytest.raises(OttenokError, match=f"{name} is truncated"):
        Analyzer(copy)
    (copy / name).unlink()
    with pytest.raises(OttenokError, match=f"{name} is missing"):
        Analyzer(copy)


@pytest.mark.parametrize("manifest", [None, "", "[]", '{"format": "other"}', '{"format": "ott'])
def test_a_foreign_folder_is_refused(tmp_path, manifest):
    if manifest is not None:
        (tmp_path / MANIFEST).write_text(manifest)
    with pytest.raises(OttenokError, match="not an Ottenok model folder"):
        Analyzer(tmp_path)


@pytest.mark.parametrize("change", [{"version": 3}, {"runtime": "quantum"}])
def test_a_folder_from_a_later_release_asks_for_an_upgrade(copy, change):
    manifest = json.loads((copy / MANIFEST).read_text("utf-8"))
    (copy / MANIFEST).write_text(json.dumps(manifest | change))
    with pytest.raises(OttenokError, match="upgrade ottenok"):
        Analyzer(copy)


def test_an_unknown_name_lists_the_shipped_models():
    with pytest.raises(OttenokError, match="base or large"):
        Analyzer("huge")


def test_saving_replaces_a_model_but_no_other_folder(tmp_path):
    for content in (b"first", b"second"):
        folder.save(
            tmp_path / "model", "onnx", MINILM, (), {"weights": content}, {"level": 1}, "A card"
        )
    saved = Folder.open(tmp_path / "model")
    assert (saved.read("weights"), saved.settings) == (b"second", {"level": 1})
    with pytest.raises(OttenokError, match="not a model folder"):
        folder.save(tmp_path, "onnx", MINILM, (), {}, {}, "A card")


@pytest.mark.parametrize("name", ["base", "large"])
def test_shipped_models_are_whole_and_within_45_mb(name):
    shipped = Folder.open(name)
    assert 0 < sum(len(shipped.read(file)) for file in shipped.checksums) < 45e6
