import pickle

import pytest

from ottenok.annotate.headlines import TitleReader
from ottenok.record import Record
from ottenok.text.frames import Lexicon


@pytest.fixture
def pairs(read_title):
    return lambda title, **more: [f"{s}>{o}:{x[:3]}" for s, o, x in read_title(title, **more).pairs]


def test_the_earlier_entity_is_the_subject(pairs):
    assert pairs("Канада осудила Чили") == ["Канада>Чили:neg"]
    assert pairs("Канада и Перу поддержали Чили") == ["Канада>Чили:pos", "Перу>Чили:pos"]


def test_synonyms_make_no_pair(pairs):
    assert pairs("Россия поддержала РФ") == []


def test_both_are_people_organisations_or_states(pairs):
    assert pairs("Дронов похвалил «Ромашку»") == ["Дронов>Ромашка:pos"]
    assert pairs("Дронов защитил Байкал") == pairs("Урал поддержал Дронова") == []


def test_a_product_is_no_party(pairs):
    assert pairs("Дронов похвалил «Сапсан»") == pairs("«Сапсан» помог Дронову") == []


def test_so_is_every_entity_between(pairs):
    assert "Дронов>Ромашка:neg" in pairs("Дронов из Канады осудил «Ромашку»")
    assert pairs("Дронов с Урала осудил «Ромашку»") == []


def test_a_frame_lies_between(pairs):
    assert pairs("Канада и Чили осудили решение") == pairs("Осуждены Канада и Чили") == []


def test_every_frame_between_has_a_polarity(pairs):
    assert pairs("Канада после паузы осудила Чили") == ["Канада>Чили:neg"]
    assert pairs("Канада после провала осудила Чили") == []


def test_negation_flips_a_frame(pairs):
    assert pairs("Канада не поддержала Чили") == ["Канада>Чили:neg"]
    assert pairs("Канада не осудила Чили") == ["Канада>Чили:pos"]


@pytest.mark.parametrize(
    "title",
    [
        "В Канаде осудили Чили",
        "Канада осудила выборы в Чили",
        "Канада надавила на Чили",
        "Дронов осудил кражи в «Ромашке»",
    ],
)
def test_neither_follows_a_preposition_of_place(pairs, title):
    assert pairs(title) == []


def test_a_pair_is_positive_only_if_all_its_frames_are(pairs):
    assert pairs("Канада похвалила и поддержала Чили") == ["Канада>Чили:pos"]
    assert pairs("Канада отказалась поддержать Чили") == ["Канада>Чили:neg"]


def test_a_frame_inside_a_name_does_not_count(pairs):
    given = [
        {"name": "Перу", "type": "GEO", "mentions": [[0, 4]]},
        {"name": "Защита", "type": "ORG", "mentions": [[7, 13]]},
        {"name": "Чили", "type": "GEO", "mentions": [[17, 21]]},
    ]
    assert pairs("Перу, «Защита» и Чили", entities=given) == []


def test_given_entities_replace_the_model_and_a_given_place_may_be_a_state(pairs, recognise):
    given = [
        {"name": "Непал", "type": "LOC", "mentions": [[0, 5]]},
        {"name": "Икс", "type": "ORG", "mentions": [[13, 17]]},
    ]
    assert pairs("Непал хвалит Чили", entities=given) == ["Непал>Икс:pos"]
    assert recognise.seen == []


@pytest.mark.parametrize(
    "title", ["Канада и Чили сыграют завтра", "Канада осудила решение", "Почему осудили Чили"]
)
def test_the_model_is_spared_a_title_that_cannot_have_a_pair(read_title, recognise, title):
    assert read_title(title, text="Канада осудила Чили.").pairs == {}
    assert recognise.seen == []


def test_the_first_line_is_a_title_only_when_asked(recognise):
    record = Record("\nКанада осудила Чили\r\nПеру хвалит Кубу.")
    assert TitleReader(Lexicon.load(), recognise, recognise.analyze)(record).title is None
    assert TitleReader(Lexicon.load(), recognise, recognise.analyze, True)(record).pairs == {
        ("Канада", "Чили", "negative"): None
    }


def test_an_endless_title_is_none(read_title):
    assert read_title("Канада осудила Чили " * 100).title is None


def test_a_reader_and_its_result_can_cross_processes(recognise):
    lexicon = pickle.loads(pickle.dumps(Lexicon.load()))
    headline = TitleReader(lexicon, recognise, recognise.analyze, True)(
        Record("Канада осудила Чили")
    )
    assert headline.pairs and pickle.loads(pickle.dumps(headline)) == headline
