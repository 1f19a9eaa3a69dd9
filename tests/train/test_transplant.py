import torch

from ottenok.model.folder import Folder
from ottenok.nn.network import Network
from ottenok.nn.runtime import TorchRuntime
from ottenok.text.words import split_words
from ottenok.train import export
from ottenok.train.synthetic.attitudes import generate
from ottenok.train.transplant import transplant_heads


def test_fresh_heads_answer_as_the_donor_does():
    torch.manual_seed(0)
    donor = export.restore(Folder.open("base"))
    model = donor._replace(network=Network(donor.network.encoder))
    sentences = [tuple(word.text for word in split_words(d.text)) for d in generate(200, 0)]
    unseen = [donor.vocabulary.encode(words) for words in sentences[170:]]

    def classes(model):
        return [row["sentiment"].argmax() for row in TorchRuntime(model.network).encode(unseen)]

    def agreement():
        return sum(a == b for a, b in zip(classes(donor), classes(model), strict=True)) / 30

    assert agreement() < 0.7
    transplant_heads(donor, model, sentences[:170])
    assert agreement() > 0.9
