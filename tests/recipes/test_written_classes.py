from collections import Counter

import pytest

from ottenok.document import SENTIMENTS, Document
from ottenok.errors import OttenokError
from recipes.written_classes import joined, written

PARTS = {
    "positive": ["Суп вкусный.", "Чай отличный!"],
    "negative": ["Хлеб чёрствый.", "Кофе горький."],
    "neutral": ["Москва рядом.", "МФЦ напротив."],
}


def parts(domain=None):
    return [
        Document(f"{text[:-1]} {domain}{text[-1]}", meta={"domain": domain}, sentiment=sentiment)
        for sentiment, texts in PARTS.items()
        for text in texts
    ]


def test_written_sentences_are_distinct_and_balanced():
    documents = written()
    assert [text for text, n in Counter(d.text for d in documents).items() if n > 1] == []
    counts = Counter(d.sentiment for d in documents)
    assert all(0.18 < counts[sentiment] / len(documents) < 0.35 for sentiment in SENTIMENTS)
    for document in documents:
        assert document.sentence_text(0) == document.text
        assert document.sentences[0].sentiment == document.sentiment


def test_class_follows_from_the_parts():
    documents = list(joined(parts(), 400, seed=1))
    assert len(documents) == 400
    assert 160 < sum(d.sentiment == "mixed" for d in documents) < 240
    for document in documents:
        good = "вкусный" in document.text or "отличный" in document.text
        bad = "чёрствый" in document.text or "горький" in document.text
        assert document.sentiment == [["neutral", "negative"], ["positive", "mixed"]][good][bad]


def test_only_names_keep_their_capital():
    words = {word for d in joined(parts(), 200, seed=2) for word in d.text.split()[1:]}
    assert {"Москва", "МФЦ", "суп", "хлеб"} <= words
    assert not {"москва", "мФЦ", "Суп", "Хлеб"} & words


def test_domains_stay_apart_and_the_seed_decides():
    source = parts("cafe") + parts("inn")
    documents = list(joined(source, 50, seed=3))
    assert all(d.text.count(d.meta["domain"]) == 2 for d in documents)
    assert documents == list(joined(source, 50, seed=3)) != list(joined(source, 50, seed=4))


def test_one_sign_is_not_enough():
    with pytest.raises(OttenokError, match="no domain"):
        list(joined(parts()[:2], 1, seed=0))
