import numpy as np
import pytest

from ottenok.model.outputs import TAGS
from ottenok.model.tags import decode_names

COLUMNS = ".PpOoLlTtEe"  # A capital letter opens a name.


@pytest.mark.parametrize(
    ("sentence", "tags", "expected"),
    [
        ("глава Перу Анна Лис", ".LPp", ["LOC Перу", "PER Анна Лис"]),
        ("сказал Лис", ".p", ["PER Лис"]),
        ("Банк Южного Перу", "Ool", ["ORG Банк Южного Перу"]),
        ("« Заря » ,", "Oooo", ["ORG Заря"]),
        ("завод « Заря » стоит", "Ooo..", ["ORG завод « Заря »"]),
        ('завод " Заря " стоит', "Ooo..", ['ORG завод " Заря "']),
        ("Лис А . молчит", "Ppp.", ["PER Лис А ."]),
        ("— да", "P.", []),
        ("в ФСБ и суде", ".Oo.", ["ORG ФСБ"]),
        ("ООО закрыто", "O.", []),
        ("@zarya_bank , верните", "O..", ["ORG @zarya_bank"]),
        ("ТЭЦ встала", "O.", []),
        ("Южная ТЭЦ встала", "Oo.", ["ORG Южная ТЭЦ"]),
        ("взял Рено Логан", ".Tt", ["PRODUCT Рено Логан"]),
        ("Анна Ивановна Скрипка", "Ppp", ["PER Анна Ивановна Скрипка"]),
        ("Завод « Заря » стоит", "O.O..", ["ORG Заря"]),
    ],
)
def test_names(sentence, tags, expected):
    words = sentence.split()
    names = decode_names(words, np.eye(TAGS)[[COLUMNS.index(tag) for tag in tags]])
    assert [f"{kind} {' '.join(words[start:end])}" for start, end, kind in names] == expected


def test_doubt_between_types_loses_no_name():
    assert decode_names(["Ростов"], np.array([[0.36, 0, 0, 0.34, 0, 0.3, 0]]))[0].type == "ORG"


@pytest.mark.parametrize(
    ("sentence", "index", "is_name"),
    [("Совет закрыт", 0, False), ("закрыт Совет", 1, True), ("« Совет » закрыт", 1, True)],
)
def test_a_lone_common_word_needs_more_than_a_fair_chance(sentence, index, is_name):
    chances = np.eye(TAGS)[[0] * len(sentence.split())]
    chances[index, :4] = [0.3, 0, 0, 0.7]
    assert bool(decode_names(sentence.split(), chances)) == is_name
