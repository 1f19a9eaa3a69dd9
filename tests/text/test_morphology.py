import pytest

from ottenok.text.characters import without_yo
from ottenok.text.morphology import lemma, lemmas, nominative_of, parses


@pytest.mark.parametrize(
    ("word", "expected"),
    [("осудила", "осудить"), ("РОССИИ", "россия"), ("ёлками", "елка"), ("елками", "елка")],
)
def test_lemma(word, expected):
    assert lemma(word) == expected


def test_an_ambiguous_word_has_each_lemma_once():
    assert sorted(lemmas("стали")) == ["сталь", "стать"]


@pytest.mark.parametrize(
    "word", ["", "-", "x1", "\ud800", "\0", "ы" * 5000, "а-" * 500, "\U000e0fff"]
)
def test_junk_has_a_reading(word):
    assert parses(word)


def test_long_words_keep_their_own_lemmas():
    assert lemma("а" + "о" * 50) != lemma("у" + "о" * 50)


def test_the_nominative_is_the_dictionarys_own():
    text = "столами стволами людей детей отцов котёнка ребёнка лучшего худшего зюмбрами Льва пне"
    for parse in (parse for word in text.split() * 2 for parse in parses(word)):
        inflected = parse.inflect({"nomn"}) or parse
        assert nominative_of(parse) == without_yo(inflected.word)
