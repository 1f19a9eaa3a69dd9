import pytest

from ottenok.errors import OttenokError
from ottenok.text.names import Synonyms
from ottenok.text.names.lists import read_groups


@pytest.mark.parametrize(
    ("saved", "groups"),
    [
        (
            'Название;Синонимы\r\n"Рога, копыта и Ко";РКК\r\nСоюз ткачей, швей и портных;СТШП\r\n',
            "Рога, копыта и Ко|РКК / Союз ткачей, швей и портных|СТШП",
        ),
        ('"Заря, Тверь",ЗТ\nЛуч,"Рога, копыта и Ко"', "Заря, Тверь|ЗТ / Луч|Рога, копыта и Ко"),
        ("sep=;\nname;aliases\nСбербанк;Сбер, Sber", "Сбербанк|Сбер|Sber"),
        ('"ООО ""Заря""";"Зорька\nZarya"\nЛуч;;', "ООО Заря|Зорька|Zarya / Луч"),
        ('"Заря, ЗР\nЛуч, ЛЧ', "Заря|ЗР / Луч|ЛЧ"),
        ("Наши бренды;\n;\nБренд;Варианты;Ещё\nЛуч;ЛЧ", "Луч|ЛЧ"),
        ("Target\nМТС\t'@ru_mts", "Target / МТС|@ru_mts"),
    ],
)
def test_cells_are_read_as_a_spreadsheet_shows_them(tmp_path, saved, groups):
    path = tmp_path / "names.csv"
    path.write_bytes(saved.encode("utf-8-sig"))
    assert " / ".join(map("|".join, read_groups(path))) == groups


def test_a_mapping_serves_as_a_file():
    synonyms = Synonyms.load({"Заря": ["Вечерний завод"], "Луч": "ЛЧ"})
    assert [synonyms.find(n) for n in ("вечернего завода", "ЛЧ", "Л")] == ["Заря", "Луч", None]


@pytest.mark.parametrize("source", [["Заря"], 3, None, {"Заря": 1}, {"Заря": [1]}, {"": []}, "нет"])
def test_a_wrong_argument_is_named(source):
    with pytest.raises(OttenokError):
        Synonyms.load(source)
