"""A bar marks each boundary between sentences."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ottenok.text import sentences
from ottenok.text.sentences import split_sentences

WRAPPED = (
    "Городской совет во вторник обсудил новый мост, который\n"
    "обещал построить ещё прошлой весной губернатор области\n"
    "Олег Сомов. |Решения нет."
)
CASES = [
    "Шёл дождь. |Мы ждали! |Кто придёт? |Никто… |Жаль.",
    "Доклад прочёл А. С. Белов. |Зал молчал.",
    "Доклад прочёл А.С.Белов из г. Твери.",
    "Это стоит 5 тыс. руб. за метр, т. е. дорого. |Мы ушли.",
    "Выступил проф. Белов, рост 2.5 процента.",
    "Он сказал: «Мы уходим». |Все встали.",
    "«Мы уходим!» — сказал он. |Все встали.",
    "Он сказал: «Мы уходим.» |Все встали.",
    "— Кто там? — спросил он.\n|— Свои.",
    "Плюсы:\n|- быстро\n|- дёшево",
    "Надо купить:\n|1. Хлеб\n|2) молоко\n|• соль",
    "Заголовок без точки\n\n|и текст после него",
    "Заголовок без точки\n|Текст после него.",
    "Первая строка,\r\nвторая строка.\r\n\r\n|Новый абзац",
    "Мы приехали в\nТверь.",
    "Одна\r\r|другая\u2029|третья",
    WRAPPED,
    WRAPPED.replace("\n", "\r\n"),
    "заказ пришёл быстро. |упаковка мятая! |больше не возьму",
    "всё супер!!! |спасибо продавцу",
    "ткань так себе... зато дёшево",
    "размер не мой. |цвет ок",
    "Отличный товар.|Доставка долгая.",
    "Пишите на сайт пример.рф или звоните.",
    "Всё понравилось! :)",
    "😡😡🤬",
    "Заказ пришёл. 😡😡 |Больше не приду.",
    "Заказ пришёл.😍 |Спасибо\n👍",
    "Заказ пришёл. |⚡️Новость дня",
    "Купил в Яндекс.Лавке и в «Заря.Экспресс».",
    "Дайте конт. телефон и почт. адрес.",
    "Отличный банк. |сотрудники вежливые",
    "Отказали в кредит. карте",
    "Живу в мкр. Южный, где ген. Белов.",
    "Приняла Белова Н.В. |Очередь шла быстро.",
    "Выступил директор Н.В. Волк.",
    "Городской совет во вторник обсудил новый мост, который\n"
    "обещал построить ещё прошлой весной губернатор области\n"
    "— человек занятой.\n\n"
    "|О сроках газете «Вечерний город» рассказал глава отдела\n"
    "Олег Сомов.",
]


@pytest.mark.parametrize("marked", CASES)
def test_boundaries(marked):
    text = marked.replace("|", "")
    found = [text[start:end] for start, end in split_sentences(text)]
    assert found == [part.strip() for part in marked.split("|")]


@pytest.mark.parametrize("text", ["", " \r\n ", "***", "… !!!\n\n—"])
def test_no_sentence_without_a_letter(text):
    assert split_sentences(text) == []


PIECES = ["Мы", "дом", "А.", "т.", "1.", ":)", *"еx-•«»().!?…,: \n\r\t\xa0\x1c\u2028\ufeff"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=40).map("".join))
def test_sentences_are_ordered_trimmed_and_lose_no_letter(text):
    spans = split_sentences(text)
    assert all(left[1] <= right[0] for left, right in pairwise(spans))
    parts = [text[start:end] for start, end in spans]
    assert all(part and part == part.strip() for part in parts)
    assert [c for c in "".join(parts) if c.isalnum()] == [c for c in text if c.isalnum()]


@pytest.mark.parametrize("unit", ["Шёл дождь. ", "А. ", "слово ", "!"])
def test_razdel_never_gets_a_long_stretch(monkeypatch, unit):
    sizes, sentenize = [], sentences._sentenize
    monkeypatch.setattr(sentences, "_sentenize", lambda s: sizes.append(len(s)) or sentenize(s))
    monkeypatch.setattr(sentences, "_LONGEST_STRETCH", 200)
    text = unit * 500
    spans = split_sentences(text)
    assert max(sizes) <= 200
    assert sum(sizes) <= 3 * len(text)
    if unit == "Шёл дождь. ":
        assert [text[start:end] for start, end in spans] == ["Шёл дождь."] * 500
