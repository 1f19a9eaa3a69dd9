import numpy as np
import pytest
import torch

from ottenok.analyzer import Analyzer
from ottenok.document import SENTIMENTS
from ottenok.errors import OttenokError
from ottenok.model.folder import Folder
from ottenok.model.reading import Mention
from ottenok.papers import ARCHITECTURES, BERTS, CLASSICAL, CONTEXT_NETWORKS, saving
from ottenok.papers.contexts import LABELS, contexts_of
from ottenok.papers.learning import Learner
from ottenok.papers.setup import Setup
from ottenok.papers.terms import Lexicons
from ottenok.pipeline.loading import load_reader
from ottenok.text.words import split_words


@pytest.fixture(scope="module")
def contexts(articles):
    return [context for d in articles for context in contexts_of(d, Lexicons.load())]


@pytest.fixture(scope="module")
def rows(reviews):
    return [(tuple(word.text for word in split_words(d.text)), d.sentiment) for d in reviews]


def reloaded(path, setup, classifier):
    saving.save(path, setup, classifier, "")
    return saving.restore(Folder.open(path))[0]


def test_there_are_sixteen_and_five():
    assert [len(set(names)) for names in ARCHITECTURES.values()] == [16, 5]


@pytest.mark.parametrize("name", ARCHITECTURES["attitudes"])
def test_a_context_classifier_learns_and_survives_saving(name, contexts, resources, tmp_path):
    setup = Setup(name, epochs=120 if name in BERTS else 40, **resources)
    classifier = Learner(setup).contexts(contexts)
    chances = classifier.chances(contexts)
    right = [LABELS[guess] == c.label for guess, c in zip(chances.argmax(1), contexts, strict=True)]
    assert np.mean(right) > 0.95
    assert reloaded(tmp_path, setup, classifier).chances(contexts) == pytest.approx(
        chances, abs=1e-3
    )


@pytest.mark.parametrize("name", ARCHITECTURES["sentences"])
def test_a_sentence_classifier_learns_and_survives_saving(name, rows, resources, tmp_path):
    setup = Setup(name, epochs=200 if name in BERTS else 60, **resources)
    network = Learner(setup).sentences(rows)
    sentences = [words for words, _ in rows]
    chances = network.chances(sentences)
    assert [SENTIMENTS[guess] for guess in chances.argmax(1)] == [label for _, label in rows]
    assert reloaded(tmp_path, setup, network).chances(sentences) == pytest.approx(chances, abs=1e-3)


@pytest.mark.parametrize("name", [*CONTEXT_NETWORKS, "bert-qa"])
def test_padding_changes_nothing(name, contexts, resources):
    network = Learner(Setup(name, epochs=1, **resources)).contexts(contexts)
    longer = contexts[0]._replace(terms=contexts[0].terms * 2)
    with torch.no_grad():
        assert torch.allclose(network([contexts[1], longer])[0], network([contexts[1]])[0], 0, 1e-4)


def test_an_absent_class_is_never_predicted(rows, resources):
    signed = [row for row in rows if row[1] in ("positive", "negative")]
    network = Learner(Setup("dual-att-gru", epochs=2, **resources)).sentences(signed)
    assert not network.chances([words for words, _ in rows])[:, 2:].any()


def test_an_interrupted_run_resumes_to_the_same_model(contexts, resources, tmp_path, monkeypatch):
    monkeypatch.setattr("ottenok.train.trainer._SECONDS_BETWEEN_CHECKPOINTS", -1)
    setup = Setup("cnn", epochs=3, supervision="pretrain", **resources)

    def interrupt(done, steps, loss):
        if done == 4:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Learner(setup, tmp_path, interrupt).contexts(contexts, contexts[::2])
    steps = []
    learner = Learner(setup, tmp_path, lambda done, *_: steps.append(done))
    resumed = learner.contexts(contexts, contexts[::2]).chances(contexts)
    assert steps == [4, 5, 6]
    assert (resumed == Learner(setup).contexts(contexts, contexts[::2]).chances(contexts)).all()


@pytest.mark.parametrize("supervision", ["joint", "pretrain"])
def test_distant_supervision_teaches_what_the_corpus_lacks(contexts, resources, supervision):
    def reworded(context):
        verbs = {"positive": "хороший", "negative": "плохой", "neutral": context.terms[1].text}
        verb = context.terms[1]._replace(text=verbs[context.label])
        return context._replace(terms=(context.terms[0], verb, *context.terms[2:]))

    distant = [reworded(context) for context in contexts if context.label != "neutral"]
    setup = Setup("cnn", epochs=15, supervision=supervision, **resources)
    chances = Learner(setup).contexts(contexts, distant * 40).chances(distant)[:, :2]
    assert [LABELS[guess] for guess in chances.argmax(1)] == [c.label for c in distant]
    assert (chances.max(1) > 4 * chances.min(1)).all()


def test_the_bert_variants_share_one_pretraining(contexts, resources, tmp_path):
    for name in ("bert", "bert-qa"):
        setup = Setup(name, epochs=1, supervision="pretrain", **resources)
        Learner(setup, tmp_path, keeps_last_stage=False).contexts(contexts, contexts)
    assert len(list(tmp_path.iterdir())) == 1


def test_a_grid_search_picks_a_working_model(contexts):
    chances = Learner(Setup("svm", grid=True)).contexts(contexts).chances(contexts)
    assert [LABELS[guess] for guess in chances.argmax(1)] == [c.label for c in contexts]


@pytest.mark.parametrize("name", CLASSICAL)
def test_a_classical_model_with_no_neutral_contexts_survives_saving(name, contexts, tmp_path):
    classifier = Learner(Setup(name)).contexts([c for c in contexts if c.label != "neutral"])
    saved = reloaded(tmp_path, Setup(name), classifier)
    assert saved.chances(contexts) == pytest.approx(classifier.chances(contexts), abs=1e-3)


def test_a_saved_model_gives_a_stance_for_every_context(contexts, tmp_path):
    setup = Setup("random-forest")
    saving.save(tmp_path, setup, Learner(setup).contexts(contexts), "")
    names = Mention(0, 1, "LOC"), Mention(2, 3, "LOC")
    reader = load_reader(Folder.open(tmp_path))
    reading = reader.read(*reader.encode([("Чили", "осуждает", "Перу", ".")]), names)
    assert [(s.subject, s.object, s.negative > 0.5) for s in reading.implied] == [
        (0, 1, True),
        (1, 0, False),
    ]
    found = Analyzer(tmp_path)("Канада осуждает Чили.").attitudes
    assert [(a.subject, a.object, a.label) for a in found] == [("Канада", "Чили", "negative")]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"architecture": "cnn"}, "needs word vectors"),
        ({"architecture": "bert", "grid": True}, "grid search is for"),
        ({"architecture": "svm", "supervision": "pretrain"}, "cannot be pre-trained"),
    ],
)
def test_options_that_do_not_fit_are_refused(options, message):
    with pytest.raises(OttenokError, match=message):
        Setup(**options)


def test_a_folder_without_an_encoder_is_refused(contexts, tmp_path):
    with pytest.raises(OttenokError, match="cannot load the encoder"):
        Learner(Setup("bert", encoder=str(tmp_path))).contexts(contexts)
