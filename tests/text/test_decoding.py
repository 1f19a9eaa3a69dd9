import pytest

from ottenok.errors import OttenokError
from ottenok.text.decoding import decode, find_encoding, read_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1251"])
@pytest.mark.parametrize(
    "text", ["", "МТС\nВТБ\nРЖД\n", "Да", "ООН;НАТО\r\n", "«Заря» — №1…", "так себе"]
)
def test_short_files(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["koi8-r", "cp866", "mac-cyrillic"])
@pytest.mark.parametrize(
    "text", ["Совет одобрил мост, но Сомов недоволен.", "ОТЛИЧНО", "Это супер!"]
)
def test_older_encodings(encoding, text):
    assert decode(text.encode(encoding)) == text


def test_a_stray_zero_byte_does_not_make_utf16():
    text = "id,text\n1,Номер чистый\0\n2,Завтрак холодный\n3,Вид на море.\n"
    assert decode(text.encode()) == text


def test_a_torn_letter_does_not_change_the_encoding():
    assert find_encoding("Номер чистый".encode() + b"\xd0, " + "вид на море".encode()) == "utf-8"


def test_what_cannot_be_told_is_refused_until_it_is_named():
    with pytest.raises(OttenokError, match="--encoding"):
        decode("я".encode("cp1251"))
    assert decode("я".encode("cp1251"), "cp1251") == "я"


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(OttenokError, match=r"absent\.txt"):
        read_text(tmp_path / "absent.txt")
