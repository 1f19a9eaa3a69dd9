from random import Random

import pytest
import torch

from ottenok.model.folder import MINILM, Folder
from ottenok.model.outputs import VECTORS, rows_of, softmax
from ottenok.model.sessions import Sessions, vocabulary_of
from ottenok.nn.encoders import MiniLm
from ottenok.nn.network import Model, Network
from ottenok.nn.runtime import TorchRuntime
from ottenok.train import export
from ottenok.train.quantisation import round_at_random


def saved(model, path):
    export.save(model, path, {}, "A card")
    return Folder.open(path)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A narrow random network with every head."""
    torch.manual_seed(0)
    vocabulary = vocabulary_of(Folder.open("base"))
    network = Network(MiniLm(vocabulary.tokenizer.get_vocab_size(), 48))
    return saved(Model(network, vocabulary, MINILM), tmp_path_factory.mktemp("model"))


def test_the_graphs_answer_as_the_restored_network_does(folder):
    network, vocabulary, _ = export.restore(folder)
    inputs = vocabulary.encode(["Вчера", "Перу", "и", "Новая", "Зеландия", "осудили", "Чили"])
    spans, answers = rows_of([(1, 2), (3, 5), (6, 7)]), []
    for runtime in (Sessions(folder), TorchRuntime(network)):
        [outputs] = runtime.encode([inputs])
        asked = {head: runtime.ask(head, outputs[VECTORS], spans) for head in ("pairs", "roles")}
        answers.append({**outputs, **asked})
    for head in folder.heads:
        assert softmax(answers[0][head]) == pytest.approx(softmax(answers[1][head]), abs=0.02)


def test_a_change_smaller_than_int8s_step_survives_saving(folder, tmp_path):
    model, name = export.restore(folder), "encoder.blocks.7.expand.weight"
    before = model.network.get_parameter(name).detach().clone()
    change = torch.randn_like(before) * before.abs().max() / 640
    change[before.abs() > 0.99 * before.abs().amax(1, keepdim=True)] = 0  # These set the step.
    model.network.get_parameter(name).data += change
    round_at_random(model.network, 0)
    kept = export.restore(saved(model, tmp_path)).network.get_parameter(name).detach() - before
    assert float((kept * change).sum() / change.square().sum()) == pytest.approx(1, abs=0.1)


def test_a_windows_result_does_not_depend_on_its_batch(folder):
    runtime, vocabulary, random = Sessions(folder), vocabulary_of(folder), Random(0)
    words = ["Перу", "осудило", "достопримечательности", ",", "😡", "iPhone", "не", "2024"]
    windows = [vocabulary.encode(random.choices(words, k=random.randint(1, 80))) for _ in range(30)]
    windows += [vocabulary.encode(random.choices(words, k=n % 9 + 1)) for n in range(40)]
    for window, together in zip(windows, runtime.encode(windows), strict=True):
        [alone] = runtime.encode([window])
        assert all((alone[name] == together[name]).all() for name in alone)
