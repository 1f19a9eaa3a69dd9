import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ottenok.corpora.labels import one_sentence
from ottenok.document import Attitude, Document, Entity, Evidence, Sentence
from ottenok.errors import OttenokError
from ottenok.papers.contexts import Context, contexts_of, distant_contexts, near_pairs
from ottenok.papers.terms import Lexicons, read_rusentilex
from ottenok.papers.vectors import WordVectors
from ottenok.papers.voting import signs_only, voted


def entities(text, **types):
    return tuple(
        Entity(name, kind, tuple(match.span() for match in re.finditer(name, text)))
        for name, kind in types.items()
    )


def test_a_sentence_becomes_terms(resources):
    text = "Чили не осуждает Перу за 5 дел."
    document = one_sentence(text, entities=entities(text, Чили="GEO", Перу="GEO"))
    context = contexts_of(document, Lexicons.load(None, resources["lexicon"]))[0]
    kinds = " ".join(term.kind for term in context.terms)
    assert kinds == "entity word frame entity word token word token"
    assert (context.terms[2].polarity, context.terms[2].tone) == (1, -1)
    assert context.masked("S", "O", "E")[:4] == ["S", "не", "осуждает", "O"]


@pytest.mark.parametrize(("evidence", "labelled"), [((), [0, 1]), ((Evidence(1),), [1])])
def test_evidence_narrows_a_label_to_its_sentences(evidence, labelled):
    text = "Чили и Перу. Чили против Перу."
    document = Document(
        text,
        sentences=(Sentence(0, 12), Sentence(13, len(text))),
        entities=entities(text, Чили="GEO", Перу="GEO"),
        attitudes=(Attitude("Чили", "Перу", "negative", 1.0, evidence),),
    )
    contexts = contexts_of(document, Lexicons.load())
    assert len(contexts) == 4
    assert [c.sentence for c in contexts if c.label == "negative"] == labelled


def test_a_distant_pair_is_neutral_only_before_a_mere_place():
    text = "Чили осуждает Перу за Анды."
    named = entities(text, Чили="GEO", Перу="LOC", Анды="LOC")
    document = one_sentence(text, entities=named, attitudes=(Attitude("Чили", "Перу", "negative"),))
    assert {(*c.pair, c.label) for c in distant_contexts(document, Lexicons.load())} == {
        ("Чили", "Перу", "negative"),
        ("Чили", "Анды", "neutral"),
        ("Перу", "Анды", "neutral"),
    }


@given(st.sets(st.integers(0, 60)), st.integers(1, 12))
def test_near_pairs_are_all_those_within_reach(positions, reach):
    places = dict(enumerate(sorted(positions)))
    expected = [(a, b) for a in places for b in places if 0 < abs(places[a] - places[b]) <= reach]
    assert sorted(near_pairs(places, reach)) == expected


def test_contexts_vote():
    contexts = [Context((), 0, 1, document=7, pair=(s, "x")) for s in "aaabbb"]
    sure, faint, none = [0, 1, 0], [0.4, 0.3, 0.3], [0.1, 0.2, 0.7]
    chances = np.array([sure, faint, faint, sure, none, none])
    assert voted(contexts, chances) == {7: [Attitude("a", "x", "positive", 2 / 3)]}
    assert voted(contexts, signs_only(chances))[7][1] == Attitude("b", "x", "negative")


def test_word2vec_is_read_as_text_and_as_binary(tmp_path):
    (tmp_path / "a.txt").write_text("2 3\nёж_NOUN 1 0 0\nдом 0 2 0\n", "utf-8")
    text = WordVectors(tmp_path / "a.txt")
    ((name, content),) = text.files().items()
    (tmp_path / name).write_bytes(content)
    for vectors in (text, WordVectors(tmp_path / name)):
        assert (vectors.of("Ежами") > 0).tolist() == [True, False, False]
        assert (vectors.of("еж дом") > 0).tolist() == [True, True, False]
        assert (vectors.of("кот") == text.of("кота")).all()


@pytest.mark.parametrize("name", ["a.tar", "a.bin", "a.vec", "a.vec.gz"])
@pytest.mark.parametrize("content", [b"", b"2 300\nno vectors here"])
def test_other_files_are_no_word_vectors(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(OttenokError, match="neither a navec archive"):
        WordVectors(tmp_path / name)


def test_a_word_with_senses_of_both_signs_has_none(tmp_path):
    lines = ["! a, b, c, d", "лихой, Adj, лихой, positive", "лихой, Adj, лихой, negative", "x"]
    (tmp_path / "words.txt").write_text("\n".join(lines), "cp1251")
    assert read_rusentilex(tmp_path) == {"лихой": 0}
