from datetime import date, datetime

import pytest

from ottenok.errors import OttenokError
from ottenok.formats.dates import document_date, parse_date


@pytest.mark.parametrize(
    "value",
    [
        *("2024-03-05", "2024-03-05T23:30:00+03:00", "2024/3/5", "20240305", "05.03.2024"),
        *("5.3.24 10:15", "10:15, 05.03.2024", "5 марта 2024", "«5» Марта 2024 г.", "5-мар-24"),
        *("вторник, 5 мар. 2024, 10:15", "March 5, 2024", "Tue, 05 Mar 2024 10:15:00 +0300"),
        *("Tue Mar 05 10:15:00 +0000 2024", 1709633700, "1709633700000", 45356, "45356,43"),
        datetime(2024, 3, 5, 10),
    ],
)
def test_spellings(value):
    assert parse_date(value) == date(2024, 3, 5)


def test_an_ambiguous_date_is_not_guessed():
    with pytest.raises(OttenokError, match="day or the month"):
        parse_date("01/02/2024")
    assert parse_date("01/02/2024", day_first=True) == date(2024, 2, 1)
    assert parse_date("01/02/2024", day_first=False) == date(2024, 1, 2)
    assert parse_date("31/12/2024") == parse_date("12/31/2024") == date(2024, 12, 31)


@pytest.mark.parametrize("value", ["вчера", "31.02.2024", "2024", "март 2024", "5 марта", True])
def test_what_is_not_a_day_is_refused(value):
    with pytest.raises(OttenokError, match="cannot read"):
        parse_date(value)


def test_keys():
    assert document_date({"date": "", "Дата_публикации": "9 мая 2024"}) == date(2024, 5, 9)
    assert document_date({"когда": "2024-05-09"}, key="Когда") == date(2024, 5, 9)
    assert document_date({"site": "a"}) is None
    assert document_date({"Время": "10:15"}) is None
