import random

import pytest

from ottenok.text.topics import topic_key, topic_of
from ottenok.text.words import split_words

CASES = """
    номера > номер; номерах > номер; еды > еда; бельё > белье; душ > душ; банка > банк
    полки > полка; динамики > динамик; динамика > динамика; суши > суши; слесарь > слесарь
    цены > цена; ценам > цена; денег > деньги; тормозов > тормоза; людей > люди
    отношением > отношение; отношениях > отношения
    выборов > выборы; выбор > выбор; часы > часы; часа > час; НОМЕР > номер
    службе поддержки > служба поддержки; коробкой передач > коробка передач
    горячей воды > горячая вода; ужасную пенсионную реформу > пенсионная реформа
    качеством сборки > качество сборки; качество предоставляемых услуг > качество услуг
    качество > качество; новой системой > система; тормозной системы > тормозная система
    внешних сил > внешние силы; видом из окон > вид из окна; скорость wi-fi > скорость Wi-Fi
    цена/качество > соотношение цены и качества; ванной комнате > ванная; столовые приборы > прибор
    Wi-Fi > Wi-Fi; вай-фаем > Wi-Fi; wifi в номере > Wi-Fi; акпп > АКПП; сми > СМИ; usb порт > порт
    ресепшене > ресепшен; теракоты > теракот; чайлдфри > чайлдфри; кофе-машина > кофемашина
    отличный завтрак > завтрак; очень грязные полотенца > полотенца; девушки на ресепшн > девушка
    отсутствие парковки > парковка; один из жителей > жители; обвиняемых > обвиняемый
    горячее > горячее; горячая > ; они > ; это > ; всё > ; вещь > ; отличный вариант > ; 5 > ; ! >
"""


@pytest.mark.parametrize("case", CASES.strip().replace("\n", ";").split(";"))
def test_topic(case):
    target, topic = map(str.strip, case.split(">"))
    assert topic_of([word.text for word in split_words(target)]) == (topic or None)


def test_a_topic_is_its_own_topic():
    for topic in filter(
        None, (c.split(">")[1].strip() for c in CASES.strip().replace("\n", ";").split(";"))
    ):
        assert topic_of([word.text for word in split_words(topic)]) == topic


def test_any_words_give_a_topic_or_none():
    chance = random.Random(0)
    words = [*CASES.split(), "", "_", "😀", "\ud800", "я" * 500, "https://a.ru/b", "İ", "-"]
    for _ in range(300):
        topic = topic_of(chance.choices(words, k=chance.randrange(5)))
        assert topic is None or topic == topic.strip() != ""


def test_the_key_ignores_the_number_of_a_complement():
    assert topic_key("размер номеров") == topic_key("Размер номера") != topic_key("размер")
    assert topic_key("выбор") != topic_key("выборы")
