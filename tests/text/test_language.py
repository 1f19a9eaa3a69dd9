import pytest

from ottenok.text.language import is_foreign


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
    ],
)
def test_russian_or_unclear(text):
    assert not is_foreign(text)


def test_a_long_text_is_judged_as_a_whole():
    assert not is_foreign("An English preface. " * 1500 + "Дальше идёт русский текст. " * 9000)
