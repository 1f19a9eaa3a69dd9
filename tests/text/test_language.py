import pytest

from ottenok.text.language import foreign_sentences, is_foreign
from ottenok.text.sentences import split_sentences


@pytest.mark.parametrize(
    "text",
    [
        "The hotel was clean and the staff were kind.",
        "酒店很干净",
        "Уряд ухвалив рішення про підвищення пенсій.",
        "Дуже гарний товар, рекомендую",
        "Урад прыняў рашэнне аб павышэнні пенсій.",
        "Това е най-добрият хотел в България.",
        "Үкімет зейнетақыны көтеру туралы шешім қабылдады.",
        "Влада је донела одлуку о повећању пензија.",
    ],
)
def test_other_languages(text):
    assert is_foreign(text)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "12345",
        "ок",
        "Samsung Galaxy S24 Ultra Black супер",
        "Подъезд чистый, объём большой.",
        "Об этом пишет издание «Українська правда» со ссылкой на источник.",
        "Ссылка https://example.org/a/very/long/path/of/many/words",
        "ваще норм тавар спс",
        "😡 :D",
        "Спасибо, рәхмәт!",
        "Объслуживание",
        "Зюмбренко заявил: «Ми її не забудемо і не пробачимо».",
    ],
)
def test_russian_or_unclear(text):
    assert not is_foreign(text)


@pytest.mark.parametrize(
    ("text", "verdicts"),
    [
        ("Уряд ухвалив рішення. Польша поддержала Украину.", [True, False]),
        ("Уряд ухвалив рішення про підвищення пенсій. Так. 2024.", [True, True, False]),
        ("iPhone 15 Pro. Всем доволен. The box was badly torn.", [False, False, True]),
        ("Very good. Thanks.", [True, True]),
    ],
)
def test_a_short_sentence_follows_its_text(text, verdicts):
    assert foreign_sentences(text, split_sentences(text)) == verdicts


def test_a_long_text_is_judged_as_a_whole():
    assert not is_foreign("An English preface. " * 1500 + "Дальше идёт русский текст. " * 9000)
