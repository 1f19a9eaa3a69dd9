"""What the shipped model reports must hang together, whatever the text."""

import csv
import json
from pathlib import Path

import pytest

import ottenok
from ottenok import Analyzer, Document
from ottenok.document import PARTY_TYPES, SIGNS

SAMPLES = Path(__file__).resolve().parents[2] / "samples"


@pytest.fixture(scope="module")
def documents():
    articles = map(json.loads, (SAMPLES / "articles.jsonl").read_text("utf-8").splitlines())
    with (SAMPLES / "reviews.csv").open(encoding="utf-8-sig", newline="") as file:
        reviews = [max(row, key=len) for row in csv.reader(file)]
    return list(Analyzer().map([*articles, *reviews]))


def words(document, span):
    return span and document.text[span[0] : span[1]]


def test_an_opinion_has_its_parts():
    doc = ottenok.analyze("Канада осудила Чили за пошлины. Номер чистый, но кровать ужасная.")
    found = [
        (o.label, *(words(doc, span) for span in (o.holder, o.expression, o.reason)), o.topic)
        for o in doc.opinions
    ]
    assert found == [
        ("negative", "Канада", "осудила", "за пошлины", "Чили"),
        ("positive", None, "чистый", None, "номер"),
        ("negative", None, "ужасная", None, "кровать"),
    ]
    [[evidence]] = [attitude.evidence for attitude in doc.attitudes]
    spans = evidence.subject, evidence.object, evidence.expression, evidence.reason
    assert [words(doc, span) for span in spans] == ["Канада", "Чили", "осудила", "за пошлины"]


def test_one_expression_may_have_several_targets():
    doc = ottenok.analyze("Понравились бассейн и завтрак.")
    assert [(o.topic, o.label) for o in doc.opinions] == [
        ("бассейн", "positive"),
        ("завтрак", "positive"),
    ]


def test_synonyms_join_topics():
    doc = Analyzer(synonyms={"Сотрудники": ["персонал"]})("Персонал грубый.")
    assert [opinion.topic for opinion in doc.opinions] == ["Сотрудники"]


def test_a_state_acts_through_its_adjective():
    doc = ottenok.analyze("Турецкие войска обстреляли Сирию. Турецкий чай стоит на полке.")
    assert [(a.subject, a.object, a.label) for a in doc.attitudes] == [
        ("Турция", "Сирия", "negative")
    ]
    assert ottenok.analyze("Турецкий чай стоит на полке.").entities == ()


@pytest.mark.parametrize(
    ("text", "state"),
    [
        ("Об этом заявил президент Чили Олег Сомов.", "Чили"),
        ("Об этом заявил французский министр Олег Сомов.", "Франция"),
        ("Об этом заявил бывший президент Чили Олег Сомов.", None),
        ("Об этом заявил житель Чили Олег Сомов.", None),
    ],
)
def test_an_official_speaks_for_a_state(text, state):
    assert [e.speaks_for for e in ottenok.analyze(text).entities if e.type == "PER"] == [state]


def test_a_listed_name_is_scored_like_any_other():
    doc = Analyzer(targets={"Зелёнофон": []})("зеленофон опять не работает, ужас")
    assert [(e.name, e.sentiment) for e in doc.entities] == [("Зелёнофон", "negative")]


def test_a_mixed_sentence_shows_both_signs(documents):
    signs = [
        {o.label for o in document.opinions if o.sentence == index}
        for document in documents
        for index, sentence in enumerate(document.sentences)
        if sentence.sentiment == "mixed"
    ]
    assert signs and all(found == set(SIGNS) for found in signs)


def test_tones_rest_on_opinions_and_agree_with_their_scores(documents):
    toned = [(d, e) for d in documents for e in d.entities if e.sentiment != "neutral"]
    assert toned
    for document, entity in toned:
        shown = {o.label for o in document.opinions if o.topic == entity.name}
        assert shown >= (set(SIGNS) if entity.sentiment == "mixed" else {entity.sentiment})
        assert entity.scores[entity.sentiment] == max(entity.scores.values())


def test_attitudes_rest_on_opinions_between_parties(documents):
    assert any(document.attitudes for document in documents)
    for document in documents:
        opinions = {(o.holder, o.target, o.expression, o.label) for o in document.opinions}
        parties = {entity.name for entity in document.entities if entity.type in PARTY_TYPES}
        for attitude in document.attitudes:
            assert {attitude.subject, attitude.object} <= parties
            for e in attitude.evidence:
                assert (e.subject, e.object, e.expression, attitude.label) in opinions


def test_expressions_lie_in_their_sentences_and_records_read_back(documents):
    for document in documents:
        assert Document.from_dict(json.loads(json.dumps(document.to_dict()))) == document
        for opinion in document.opinions:
            sentence = document.sentences[opinion.sentence]
            assert sentence.start <= opinion.expression[0] < opinion.expression[1] <= sentence.end


def test_implied_attitudes_come_on_top_of_stated_ones(documents):
    broad = Analyzer(implied=True).map(document.text for document in documents)
    for strict, wide in zip(documents, broad, strict=True):
        assert set(strict.attitudes) <= set(wide.attitudes)
