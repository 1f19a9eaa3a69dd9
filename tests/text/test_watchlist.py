"""Square brackets mark what must be found."""

import pickle
import re
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ottenok.errors import OttenokError
from ottenok.text.watchlist import Watchlist
from ottenok.text.words import split_words

NAMES = """МТС; Билайн; Альфа-Банк; Банк Москвы; Сбербанк; Теле2; МегаФон; Магнит; Озон;
Перекрёсток;
Яндекс; Яндекс.Маркет; Lamoda; KIA; ООО «Зюмбра»; Иван Белов; Анна Горская; Красное и белое; C++;
Рога, копыта и Ко"""
WATCHLIST = Watchlist([name.strip()] for name in NAMES.split(";"))


def marked(text, watchlist=WATCHLIST, tagged=()):
    words = split_words(text)
    for start, end, _ in reversed(watchlist.find(text, words, tagged)):
        left, right = words[start].start, words[end - 1].end
        text = f"{text[:left]}[{text[left:right]}]{text[right:]}"
    return text


@pytest.mark.parametrize(
    "text",
    [
        "у [мтс], [МТСа] и с [БИЛАЙНОМ]",
        "в [альфабанке], [Альфа банка], [альфа-банку] и [Альфа - Банк]",
        "из [Банка Москвы] в [сбер банк]",
        "[теле 2], [Теле-2] и [tele2], но не теле 25",
        "[MTS], [Beeline], [Alfa-Bank], [sberbank], [YandexGPT]",
        "заказ с [ламоды] для [Киа], а не для CIA",
        "[@ru_mts], [@MegaFonHelp], [@sberbankrussia], [@mtsbank], но не @warmtshirt",
        "#[мтс] #худший[билайн] #[сбербанкзюмбрит] #[озон] #магнитогорск",
        "[сбербанковская] карта",
        "на [Яндекс.Маркете] и в [Яндексе]",
        "у [Зюмбры] и [ООО «Зюмбра]»",
        "с [Иваном Беловым] и [Анной Горской], а Иван, Белов и другие ушли",
        "пишу на [C++], а не на C",
        "[Рога, копыта и Ко] или [Рога копыта и Ко]",
        "знакомтся о зоне",
    ],
)
def test_names_in_every_form(text):
    assert marked(re.sub(r"[\[\]]", "", text)) == text


@pytest.mark.parametrize(
    "text",
    [
        "Купил магнит на холодильник, доставка быстрая.",
        "Магнит притягивает железо.",
        "В верхних слоях много озона.",
        "АВАРИЯ НА ПЕРЕКРЁСТКЕ",
        "Он кричал в мегафон.",
        "Пили красное и белое.",
        "В [Сбербанке] подарили магнит.",
        "Вчера [Магнит] поднял цены.",
        "«[Магнит]» поднял цены.",
        "[Красное и белое] закрылось.",
        "заказал на [озоне] чайник",
        "кассир [перекрестка] нагрубил",
        "[магнит] или [Lamoda]",
        "[мегафон] совсем скатился",
    ],
)
def test_a_common_word_needs_evidence(text):
    assert marked(re.sub(r"[\[\]]", "", text)) == text


def test_the_taggers_word_is_evidence():
    assert marked("Магнит поднял цены", tagged=[(0, 1)]) == "[Магнит] поднял цены"


def test_a_match_has_its_groups_first_name_and_the_exact_form_wins():
    watchlist = Watchlist.load({"Он": "Зюмбров", "Она": ["Зюмброва"], "мтс": []})
    text = "Зюмброва, Зюмбровым, МТС"
    assert watchlist.find(text, split_words(text)) == [(0, 1, "Она"), (2, 3, "Он"), (4, 5, "мтс")]
    assert watchlist.groups == [["Он", "Зюмбров"], ["Она", "Зюмброва"], ["мтс"]]


def test_it_survives_pickling():
    assert marked("у билайна", pickle.loads(pickle.dumps(WATCHLIST))) == "у [билайна]"


@pytest.mark.parametrize("name", ["???", "а" * 300, "а б " * 40])
def test_a_name_that_cannot_be_found_is_refused(name):
    with pytest.raises(OttenokError, match=re.escape(name[:3])):
        Watchlist.load({name: []})


PIECES = [
    *[
        "мтс",
        "банк",
        "Альфа",
        "озон",
        "mts",
        "ь",
        "İ",
        "2",
        "теле",
        "#",
        "@",
        "_",
        "-",
        ".",
        ",",
        "«",
        "\u2060",
        "�",
    ],
    " ",
    " ",
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=20).map("".join))
def test_matches_are_ordered_ranges_of_words(text):
    words = split_words(text)
    found = WATCHLIST.find(text, words)
    assert all(0 <= start < end <= len(words) for start, end, _ in found)
    assert all(left[1] <= right[0] for left, right in pairwise(found))
