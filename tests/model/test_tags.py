import numpy as np
import pytest

from ottenok.model.outputs import TAGS
from ottenok.model.tags import decode_names

COLUMNS = ".PpOoLl"  # A capital letter opens a name.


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
    ],
)
def test_names(sentence, tags, expected):
    words = sentence.split()
    names = decode_names(words, np.eye(TAGS)[[COLUMNS.index(tag) for tag in tags]])
    assert [f"{kind} {' '.join(words[start:end])}" for start, end, kind in names] == expected


def test_doubt_between_types_loses_no_name():
    assert decode_names(["Зенит"], np.array([[0.4, 0, 0, 0.35, 0, 0.25, 0]])) == ((0, 1, "ORG"),)
