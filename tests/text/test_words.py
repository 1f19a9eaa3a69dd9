from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ottenok.text.words import normalise, split_words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Премьер-министр ушёл...", "Премьер-министр|ушел|..."),
        ("Россия-НАТО: 2,5", "Россия|-|НАТО|:|2,5"),
        ("Росси\u0301я\xa0пере\xadшла", "Россия|перешла"),
        ("#худшийоператор #ВернитеДеньги", "худший|оператор|Верните|Деньги"),
        ("#всё_плохо #МегаФон #зюмбрел #мтсужасен #1", "все|плохо|МегаФон|зюмбрел|мтс|ужасен|#|1"),
        ("@ru_mts, a@b", "@ru_mts|,|a|@|b"),
        ("да:)) нет(( ну :-( 👍🏻😡😡 🇷🇺", "да|:))|нет|((|ну|:-(|👍|😡😡|🇷🇺"),
        ("Кухня-прекрасная, вид-сказка", "Кухня|-|прекрасная|,|вид|-|сказка"),
        ("бизнес-класс, темно-синий", "бизнес-класс|,|темно-синий"),
        ("итог:(два)", "итог|:|(|два|)"),
    ],
)
def test_words(text, words):
    assert [word.text for word in split_words(text)] == words.split("|")


@given(st.text("аЁй1#_@ -.\u0301\xad\n") | st.text())
def test_offsets_point_into_the_original(text):
    words = split_words(text)
    assert all(left.end <= right.start for left, right in pairwise(words))
    assert all(word.text == normalise(text[word.start : word.end]) for word in words)
