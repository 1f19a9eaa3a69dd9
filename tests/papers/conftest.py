"""A toy language in which one verb decides the label, with vectors and an encoder for it."""

from itertools import permutations, product

import numpy as np
import pytest
from typer.testing import CliRunner

from ottenok.cli import build_app
from ottenok.corpora.labels import one_sentence
from ottenok.document import Attitude, Entity
from ottenok.text.words import split_words

NAMES = ["Канада", "Чили", "Перу", "Индия"]
VERBS = {"поддерживает": "positive", "осуждает": "negative", "упоминает": None}
PHRASES = {
    "очень хороший": "positive",
    "очень плохой": "negative",
    "стоит тут": "neutral",
    "хороший , но плохой": "mixed",
}
THINGS = ["дом", "стол", "чай", "сад", "мост", "суп", "кот", "лес"]


@pytest.fixture(scope="session")
def articles():
    documents = []
    for number, (pair, verb) in enumerate(product(permutations(NAMES, 2), VERBS)):
        text = f"{pair[0]} {verb} {pair[1]}."
        spans = [(text.index(name), text.index(name) + len(name)) for name in pair]
        entities = tuple(Entity(n, "GEO", (span,)) for n, span in zip(pair, spans, strict=True))
        attitudes = (Attitude(*pair, VERBS[verb]),) if VERBS[verb] else ()
        documents.append(one_sentence(text, id=number, entities=entities, attitudes=attitudes))
    return documents


@pytest.fixture(scope="session")
def reviews():
    pairs = product(THINGS, PHRASES.items())
    return [one_sentence(f"Этот {thing} {phrase}.", label) for thing, (phrase, label) in pairs]


@pytest.fixture(scope="session")
def resources(tmp_path_factory, articles, reviews):
    """Options for `Setup`."""
    import torch
    from tokenizers import Tokenizer, models, pre_tokenizers, processors
    from transformers import BertConfig, BertModel

    folder = tmp_path_factory.mktemp("resources")
    words = sorted({word.text for d in articles + reviews for word in split_words(d.text)})
    random = np.random.default_rng(0)
    rows = (" ".join([word, *map(str, random.normal(size=24))]) + "\n" for word in words)
    (folder / "words.vec").write_text(f"{len(words)} 24\n" + "".join(rows), "utf-8")
    (folder / "tones.txt").write_text("осуждать, Verb, осуждать, negative, fact\n", "utf-8")

    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "X", "Y", "E", *words]
    tokenizer = Tokenizer(models.WordLevel({p: i for i, p in enumerate(pieces)}, "[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    sizes = {"hidden_size": 64, "intermediate_size": 64, "num_attention_heads": 2}
    torch.manual_seed(0)
    config = BertConfig(vocab_size=len(pieces), num_hidden_layers=2, initializer_range=0.1, **sizes)
    BertModel(config).save_pretrained(folder / "encoder")
    tokenizer.save(str(folder / "encoder" / "tokenizer.json"))
    return {
        "vectors": folder / "words.vec",
        "encoder": str(folder / "encoder"),
        "lexicon": folder / "tones.txt",
    }


@pytest.fixture
def run():
    def run(*words):
        app = build_app(("train", "evaluate"))
        result = CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    return run
