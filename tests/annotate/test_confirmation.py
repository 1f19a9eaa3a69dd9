import pytest

from ottenok import Entity
from ottenok.annotate.headlines import TitleReader
from ottenok.annotate.recogniser import Recogniser
from ottenok.record import Record
from ottenok.text.frames import Lexicon

CASES = {
    None: ["Канада осудила Чили", "«Рассвет» осудил Чили", "Канада осудила Чили. Что дальше?"],
    "a question or a condition": ["Канада осудит Чили?", "Если бы Канада осудила Чили"],
    "a common word for a name": ["Рассвет осудил Чили"],
    "the model does not confirm it": ["Канада вряд осудила Чили"],
}


@pytest.mark.parametrize(("reason", "title"), [(r, t) for r in CASES for t in CASES[r]])
def test_doubts(read_title, reason, title):
    assert list(read_title(title).pairs.values()) == [reason]


def test_the_shipped_model_confirms_only_what_a_title_states():
    model = Recogniser()
    reader = TitleReader(Lexicon.load(), model, model.analyze, True)
    entities = Entity("Канада", "GEO", ((0, 6),)), Entity("Франция", "GEO", ((16, 23),))
    stated, reversed = (
        reader(Record(title, entities=entities)).pairs["Канада", "Франция", "negative"]
        for title in ("Канада обвинила Францию в шпионаже", "Канаду обвинила Франция в шпионаже")
    )
    assert stated is None and reversed
