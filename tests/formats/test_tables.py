import csv
from datetime import date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ottenok.errors import OttenokError
from ottenok.formats import excel, read_table, write_table
from ottenok.storage.atomic import atomic

CELLS = st.text("аб '\"=+-@,;\t\r\n1.", max_size=6)


@pytest.mark.parametrize("suffix", ["csv", "tsv"])
@given(st.lists(st.tuples(CELLS, CELLS), max_size=5))
def test_round_trip_is_exact(tmp_path_factory, suffix, cells):
    path = tmp_path_factory.getbasetemp() / f"trip.{suffix}"
    rows = [{"n": str(n), "a": a, "b": b} for n, (a, b) in enumerate(cells)]
    write_table(path, rows, ["n", "a", "b"])
    assert [row.cells for row in read_table(path, ["n", "a", "b"])] == rows


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "parquet"])
def test_typed_cells_come_back_as_text(tmp_path, suffix):
    path = tmp_path / f"a.{suffix}"
    row = {"a": "=1+1", "b": "007", "c": 10**17 + 1, "d": date(2024, 3, 5), "e": -0.5, "f": None}
    write_table(path, [row, {"d": datetime(2024, 3, 5, 10), "g": ["я"]}])
    first, second = read_table(path)
    assert [first[name] for name in "abcef"] == ["=1+1", "007", "100000000000000001", "-0.5", ""]
    assert (second["d"], second["g"]) == ("2024-03-05T10:00:00", '["я"]')


def test_csv_is_safe_for_excel(tmp_path):
    path = tmp_path / "a.csv"
    write_table(path, [{"=a": cell} for cell in ["=1", "+1", "-1+1", "@a", "\t=1", "-1"]])
    with path.open(encoding="utf-8", newline="") as file:
        cells = [cell for (cell,) in csv.reader(file)]
    assert cells == ["\ufeff'=a", "'=1", "'+1", "'-1+1", "'@a", "'\t=1", "-1"]


def test_excel_limits_lose_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(excel, "MAX_ROWS", 3)
    path, text = tmp_path / "a.xlsx", "я" * 32_766 + "🙂" + " ю" * 20_000
    write_table(path, [{"text": text, "n": n} for n in range(5)])
    rows = list(read_table(path, ["text", "n"]))
    assert [row["n"] for row in rows] == list("01234")
    assert rows[4]["text"] + rows[4]["text (2)"] + rows[4]["text (3)"] == text


def test_columns_are_found_by_any_of_their_names(tmp_path):
    path = tmp_path / "a.csv"
    path.write_text("Список пар\n\nКТО;Object\nПеру;Чили\n", encoding="cp1251")
    (row,) = read_table(path, {"subject": ["кто"], "object": []}, ["label"])
    assert (row.line, row.cells) == (4, {"subject": "Перу", "object": "Чили"})
    with pytest.raises(OttenokError, match='no column "label" among "КТО", "Object"'):
        list(read_table(path, ["label"]))


def test_a_failed_write_leaves_the_earlier_file(tmp_path):
    path = tmp_path / "a.txt"
    path.write_text("earlier")
    with pytest.raises(KeyError), atomic(path) as temporary:
        temporary.write_text("half")
        raise KeyError
    assert [file.read_text() for file in tmp_path.iterdir()] == ["earlier"]
