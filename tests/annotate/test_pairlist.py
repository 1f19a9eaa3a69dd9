import pytest
from hypothesis import given
from hypothesis import strategies as st

from ottenok.errors import OttenokError
from ottenok.formats.pairs import Pair, read_pairs, trusted_signs, write_pairs


@pytest.mark.parametrize(
    ("positive", "negative", "sign"),
    [(3, 0, "positive"), (1, 3, "negative"), (2, 0, None), (2, 3, None), (0, 0, None)],
)
def test_trust_needs_a_count_and_a_difference(positive, negative, sign):
    assert Pair("А", "Б", positive, negative).judged(3, 0.5).sign == sign


def test_a_tie_is_never_trusted_and_cannot_be_accepted():
    assert Pair("А", "Б", 2, 2).judged(1, 0).sign is None
    with pytest.raises(OttenokError, match="write positive or negative"):
        Pair("А", "Б", 2, 2).decided("accept")


names = st.text("аБz=+-@'\",;\t 1", min_size=1, max_size=8).map(str.strip).filter(bool)
counts = st.integers(0, 10**7)
decisions = st.sampled_from([None, "positive", "negative", "reject"])


@given(st.lists(st.builds(Pair, names, names, counts, counts, decision=decisions), max_size=4))
def test_round_trip(tmp_path_factory, pairs):
    pairs = [pair.judged() for pair in pairs]
    for name in ("pairs.tsv", "pairs.csv"):
        path = tmp_path_factory.getbasetemp() / name
        write_pairs(path, pairs)
        assert list(read_pairs(path)) == pairs


def test_a_list_as_excel_saves_it(tmp_path):
    text = (
        "Мои пары;;;;;\r\n\r\nSubject;Object;Positive;Negative;Automatic;Решение\r\n"
        "РФ;Чили;1 200;3,0;positive;\r\nПеру;Куба;0;1;; Да \r\nКуба;Перу;0;9;negative;REJECT\r\n"
        "Чили;Перу;0;9;positive;\r\n;;;;;\r\n"
    )
    (tmp_path / "pairs.csv").write_text(text, "cp1251", newline="")
    assert trusted_signs(tmp_path / "pairs.csv") == {
        ("россия", "чили"): "positive",
        ("перу", "куба"): "negative",
        ("чили", "перу"): "positive",
    }


def test_trusted_signs_hold_for_synonyms(tmp_path):
    (tmp_path / "pairs.tsv").write_text("subject\tobject\tlabel\nКанада\tЧили\tneg\n", "utf-8")
    (tmp_path / "pairs.synonyms.csv").write_text("Канада,Оттава\n", "utf-8")
    assert trusted_signs(tmp_path / "pairs.tsv").keys() == {("канада", "чили"), ("оттава", "чили")}


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("А\tБ\t1\tможет быть\t1", "line 2: the decision"),
        ("А\tБ\tмного\t\t1", 'line 2: "positive" must be a whole number'),
        ("А\t\t1\t\t1", "line 2: a pair needs"),
        ("А\tБ\t1\t\t2", "format version 2"),
    ],
)
def test_a_faulty_row_is_named(tmp_path, row, message):
    path = tmp_path / "pairs.tsv"
    path.write_text(f"subject\tobject\tpositive\tdecision\tversion\n{row}\n", "utf-8")
    with pytest.raises(OttenokError, match=message):
        list(read_pairs(path))


def test_a_folder_is_no_pair_list():
    with pytest.raises(OttenokError, match="is a folder"):
        trusted_signs(".")
