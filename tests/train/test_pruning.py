from itertools import islice

import torch

from ottenok.model.folder import MINILM, Folder
from ottenok.model.outputs import VECTORS
from ottenok.model.sessions import vocabulary_of
from ottenok.nn.encoders import MiniLm
from ottenok.nn.network import Model, Network, pad_inputs
from ottenok.train import export
from ottenok.train.augment import Augmenter
from ottenok.train.examples import examples_of
from ottenok.train.mixture import Dataset, Mixture
from ottenok.train.pruning import prune
from ottenok.train.synthetic.attitudes import generate


def test_idle_heads_and_neurons_go_first_and_the_smaller_model_can_be_saved(tmp_path):
    torch.manual_seed(0)
    vocabulary = vocabulary_of(Folder.open("base"))
    network = Network(MiniLm(vocabulary.tokenizer.get_vocab_size(), 96))
    idle = network.encoder.blocks[2]
    idle.mix.weight.data[:, 8:32] = idle.reduce.weight.data[:, 100:228] = 0
    examples = [e for d in generate(160, 0) for e in examples_of(d, ["names", "stated"])]
    mixture = Mixture([Dataset(examples)], vocabulary, Augmenter(examples), 16, 0)
    inputs = pad_inputs([vocabulary.encode(["Перу", "осудило", "Чили"])])
    before = network(*inputs)[VECTORS]

    prune(network, list(islice(mixture.batches(0), 8)), 0.03)
    assert (idle.mix.in_features, idle.reduce.in_features) == (72, 256)
    assert torch.allclose(network(*inputs)[VECTORS], before, atol=1e-4)

    export.save(Model(network, vocabulary, MINILM), tmp_path, {}, "A card")
    restored = export.restore(Folder.open(tmp_path)).network
    assert torch.allclose(restored(*inputs)[VECTORS], before, atol=0.1)
