"""Awkward files through the whole analysis."""

from pathlib import Path

import pytest

from ottenok import Analyzer, analyze

INPUTS = Path(__file__).with_name("inputs")


def findings(document):
    return (
        [sentence.sentiment for sentence in document.sentences],
        [(entity.name, entity.type, entity.sentiment) for entity in document.entities],
        [(a.subject, a.object, a.label, a.confidence) for a in document.attitudes],
    )


@pytest.mark.parametrize(
    ("name", "clean", "written"),
    [
        ("html", 'Канада осудила Чили.\nКомпания «Заря» обвинила банк "Восток" в обмане.', "Чили"),
        ("markdown", "Канада осудила Чили.", "Чили"),
        ("quoted", "Канада резко осудила Венесуэлу.", "Венесуэлу"),
        ("hyphen", "Канада резко осудила Венесуэлу.", "Вене-\nсуэлу"),
    ],
)
def test_markup_gives_the_result_of_the_clean_text(name, clean, written):
    text = (INPUTS / f"{name}.txt").read_text("utf-8")
    document = analyze(text)
    assert document.text == text
    assert document.attitudes
    assert findings(document) == findings(analyze(clean))
    assert text[slice(*document.entities[1].mentions[0])] == written


def test_russian_beside_another_language_is_read():
    documents = list(map(analyze, (INPUTS / "other.txt").read_text("utf-8").splitlines()))
    thanks, complaint, news, emoji = documents
    assert {document.language for document in documents} == {"ru"}
    assert (thanks.sentiment, complaint.sentiment) == ("positive", "negative")
    assert ("Польша", "Украина") in {(a.subject, a.object) for a in news.attitudes}
    assert [(s.text, s.sentiment) for s in emoji.sentences] == [("😡😡🤬", "negative")]


def test_a_watched_name_becomes_an_entity():
    document = Analyzer(targets={"МТС": []})("@ru_mts опять списал деньги #мтс")
    assert [(e.name, e.mentions) for e in document.entities] == [("МТС", ((0, 7), (29, 32)))]
