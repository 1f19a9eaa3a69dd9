import pytest

from ottenok.errors import OttenokError
from ottenok.text.decoding import decode, read_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1251"])
@pytest.mark.parametrize("text", ["", "я", "Да", "ООН;НАТО\r\n", "«Заря» — №1…", "так себе"])
def test_short_files(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["koi8-r", "cp866", "mac-cyrillic"])
@pytest.mark.parametrize("text", ["Совет одобрил мост, но Сомов недоволен.", "ОТЛИЧНО", "супер!"])
def test_older_encodings(encoding, text):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1251"])
def test_a_stray_zero_byte_does_not_make_utf16(encoding):
    text = "id,text\n1,Номер чистый\0\n2,Завтрак холодный\n3,Вид на море.\n"
    assert decode(text.encode(encoding)) == text


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(OttenokError, match=r"absent\.txt"):
        read_text(tmp_path / "absent.txt")
