"""The recipes from end to end, with narrow random encoders and a few texts of each source."""

import copy
from dataclasses import replace
from functools import cache

import pytest
import torch
from safetensors.torch import save_file
from transformers import BertConfig, BertModel

from ottenok import Analyzer, OttenokError
from ottenok.model.folder import Folder
from ottenok.model.sessions import vocabulary_of
from ottenok.nn.encoders import base as hub
from ottenok.nn.heads import HEADS
from recipes.build import Build
from recipes.sources import CORPORA, SOURCES, Material
from recipes.stages import RECIPES, SHARES, TAUGHT

TEXT = "Канада осудила Чили. Номер чистый, но шумный."
SIZES = "vocab_size", "hidden_size", "num_hidden_layers", "num_attention_heads", "intermediate_size"


@pytest.fixture(scope="module", autouse=True)
def tiny_hub(tmp_path_factory):
    folder, tokenizer = tmp_path_factory.mktemp("hub"), vocabulary_of(Folder.open("base")).tokenizer
    tokenizer.save(str(folder / "tokenizer.json"))
    for recipe, layers, positions in ((RECIPES["base"], 12, 512), (RECIPES["large"], 24, 514)):
        torch.manual_seed(0)
        sizes = tokenizer.get_vocab_size(), 48, layers, 4, 4 * 48
        config = BertConfig(
            **dict(zip(SIZES, sizes, strict=True)), max_position_embeddings=positions
        )
        save_file(BertModel(config).state_dict(), folder / recipe.encoder.kind)

    def find(spec, name):
        return str(folder / (name if name == "tokenizer.json" else spec.kind))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(hub, "_hub_file", find)
        yield


def short(recipe, **changes):
    stages = (
        stage._replace(schedule=replace(stage.schedule, steps=2, **changes), batch_size=8)
        for stage in recipe.stages
    )
    return recipe._replace(stages=tuple(stages))


@pytest.fixture(scope="module")
def built(material, tmp_path_factory):
    """Gives a recipe's model, and its steps. `large` teaches `base`."""

    @cache
    def built(name):
        output, steps = tmp_path_factory.mktemp(name) / name, []
        build = Build(short(RECIPES[name]), material, output, progress=lambda *s: steps.append(s))
        if name == "base":
            build.teacher = str(built("large")[0].path)
        build.run()
        return Folder.open(output), steps

    return built


@pytest.mark.parametrize("name", RECIPES)
def test_a_recipe_builds_a_calibrated_model(name, built):
    recipe, (folder, steps) = RECIPES[name], built(name)
    assert [done for done, _, _ in steps] == [1, 2] * len(recipe.stages)
    assert all(0 < loss < 1000 for _, _, loss in steps)
    assert (folder.encoder, folder.heads) == (recipe.encoder, tuple(HEADS))
    assert folder.runtime == {"base": "onnx", "large": "adapter"}[name]
    document = Analyzer(folder.path, implied=True)(TEXT)
    assert len(document.sentences) == 2
    assert sum(document.scores.values()) == pytest.approx(1, abs=0.001)


def test_only_the_same_settings_and_data_resume(material, tmp_path, monkeypatch):
    monkeypatch.setattr("recipes.build.Calibration.run", lambda _: {})
    recipe = short(RECIPES["large"]._replace(stages=2 * RECIPES["large"].stages, heads_from=None))

    def build(recipe=recipe, material=material):
        steps = []
        Build(recipe, material, tmp_path / "m", progress=lambda *step: steps.append(step)).run()
        return len(steps), Folder.open(tmp_path / "m").checksums

    steps, weights = build()
    assert steps == 4
    assert build() == (0, weights)
    other = short(recipe, rate=1e-3)
    assert build(recipe._replace(stages=(recipe.stages[0], other.stages[1])))[0] == 2
    assert build(recipe._replace(stages=(other.stages[0], recipe.stages[1])))[0] == 4

    changed, reviews = copy.copy(material), material.dataset("review opinions")
    relabelled = [replace(reviews.examples[0], expressions=None), *reviews.examples[1:]]
    changed._datasets = material._datasets | {
        "review opinions": replace(reviews, examples=relabelled)
    }
    assert build(material=changed)[0] == 4


def test_every_source_has_its_shares():
    assert SHARES.keys() == {*SOURCES, TAUGHT}


def test_a_missing_corpus_is_named(tmp_path):
    for name in set(CORPORA) - {"cedr", "nerel"}:
        (tmp_path / name).mkdir()
    with pytest.raises(OttenokError, match="has no folder nerel, cedr"):
        Material(tmp_path)
    for name in ("cedr", "nerel"):
        (tmp_path / name).mkdir()
    with pytest.raises(OttenokError, match="romip-2012 is not a folder with the files"):
        Material(tmp_path).dataset("ROMIP")
