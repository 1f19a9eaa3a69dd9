import gzip
import io
import json
import random
import re
import zipfile
from datetime import date
from itertools import islice

import pytest

from ottenok.document import Document
from ottenok.errors import OttenokError
from ottenok.formats import read_records, read_results, read_upload, sources

GOOD, BAD = "Номер чистый, вид на море.", "Завтрак холодный; не вернёмся."
SENTENCE = {"start": 0, "end": len(GOOD)}
OPINION = {"sentence": 0, "label": "positive", "confidence": 0.9, "expression": [6, 12]}
OPINION |= {"holder": None, "target": [0, 5]}


def read(name, data, **options):
    errors = []
    data = data.encode() if isinstance(data, str) else data
    records = list(read_upload(name, data, on_error=errors.append, **options))
    return records, [str(error) for error in errors]


def texts(name, data, **options):
    records, errors = read(name, data, **options)
    assert errors == []
    return [record.text for record in records]


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return buffer.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", f'id,text\r\n1,"{GOOD}"\r\n2,{BAD}\r\n'),
        ("a.csv", f'Отзывы;\nЗа март, все;\n;\n№;Текст\n1;{GOOD}\n;\n2;"{BAD}"\n'),
        ("a.csv", f'Отзывы\n\nОценка;Что написали\n5;{GOOD}\n2;"{BAD}"\n'),
        ("a.csv", f"sep=|\nid|text\n1|{GOOD}\n2|{BAD}\n"),
        ("a.csv", f'id, text\n1, "{GOOD}"\n2, {BAD}\n'),
        ("a.csv", f"text\n{GOOD}\n{BAD}\n"),
        ("a.csv", f"{GOOD}\n{BAD}\n"),
        ("a.csv", f'5,"{GOOD}"\n2,{BAD}\n'),
        ("a.csv", f"Тип\tЧто написали\nотзыв\t{GOOD}\nпост\t{BAD}"),
        ("a.txt", f"Номер\tТекст\r\n1\t{GOOD}\r\n2\t{BAD}\r\n"),
        ("stdin", f'id,text\n1,"{GOOD}"\n2,{BAD}\n'),
        ("a.csv", f'id,comment,Описание\n1,,"{GOOD}"\n2,,{BAD}\n'),
        ("a.json", f'{{"message": "ok", "data": [{{"text": "{GOOD}"}}, {{"text": "{BAD}"}}]}}'),
        ("a.json", f'{{"id": {{"0": 1, "1": 2}}, "text": {{"0": "{GOOD}", "1": "{BAD}"}}}}'),
        ("a.json", f'{{"texts": ["{GOOD}", "{BAD}"]}}'),
        ("a.TSV", f"ID\tTEXT\r1\t{GOOD}\r2\t{BAD}\r"),
        ("a.jsonl", f'{{"text": "{GOOD}"}}\n\n{{"Content": "{BAD}"}}'),
        ("a.json", f'{{"text": "{GOOD}"}}\n{{"text": "{BAD}"}}\n'),
        ("a.json", f'["{GOOD}", {{"text": "{BAD}"}}]'),
        ("a.json", f'{{"total": 2, "items": [{{"text": "{GOOD}"}}, {{"text": "{BAD}"}}]}}'),
        ("stdin", f'[\n{{"text": "{GOOD}"}},\n{{"text": "{BAD}"}}\n]'),
        ("stdin", f'{{"text": "{GOOD}"}}\n{{"text": "{BAD}"}}\n'),
    ],
)
def test_files_as_people_save_them(name, content, encoding):
    assert texts(name, content.encode(encoding)) == [GOOD, BAD]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "koi8-r", "cp866"])
def test_rarer_encodings(encoding):
    assert texts("a.tsv", f"id\ttext\n1\t{GOOD}\n2\t{BAD}\n".encode(encoding)) == [GOOD, BAD]


@pytest.mark.parametrize(
    "content",
    [
        "Отличный чайник\nТечёт крышка\n",
        "Анна;Отличный чайник\nОлег;Течёт крышка\n",
        "positive,Отличный чайник\nnegative,Течёт крышка\n",
        "Мнение клиента\nОтличный чайник\nТечёт крышка\n",
        "Звёзды;Слова\n5;Отличный чайник\n2;Течёт крышка\n",
        "Автор;Тип;Описание\nАнна;отзыв;Отличный чайник\nОлег;жалоба;Течёт крышка\n",
    ],
)
def test_a_short_text_is_not_taken_for_the_header(content):
    assert texts("a.csv", content) == ["Отличный чайник", "Течёт крышка"]


def test_one_column_keeps_a_comma_that_every_row_has():
    assert texts("a.csv", "Текст\n" + "Весит 1,5 кило\n" * 12) == ["Весит 1,5 кило"] * 12


@pytest.mark.parametrize("name", ["stdin", "a.txt"])
def test_prose_is_not_taken_for_a_table(name):
    prose = "Отзыв, который я пишу\nбудет коротким."
    assert texts(name, prose) == [prose]


@pytest.mark.parametrize("name", ["stdin", "a.jsonl"])
@pytest.mark.parametrize("first", ["oops", '{"text": "a",', '{"text": "a", "tags": ['])
def test_a_broken_first_line_costs_only_itself(name, first):
    records, errors = read(name, first + '\n{"text": "b"}\n{"text": "c"}\n')
    assert [record.text for record in records] == ["b", "c"]
    assert [error.split(":")[0] for error in errors] == [f"{name}, line 1"]


def test_a_title_may_be_a_number():
    assert texts("a.jsonl", '{"title": 1984, "text": "Роман."}') == ["1984\n\nРоман."]


def test_a_table_row_becomes_a_record():
    records, _ = read("a.csv", "ИД,Заголовок,Текст,Индекс\n007,Отель,Тихо.,01234\n,,,5\n")
    assert [(r.id, r.text, r.meta["Индекс"]) for r in records] == [
        ("007", "Отель\n\nТихо.", "01234"),
        ("a.csv:3", "", "5"),
    ]


def test_two_prose_columns_need_a_choice():
    table = f'До,После,Оценка\n"{GOOD}",{BAD},3\n'
    assert read("a.csv", table)[1] == [
        'a.csv: cannot tell which column holds the text; pick from "До", "После" with --text-column'
    ]
    assert texts("a.csv", table, text_column="после") == [BAD]


def test_a_guessed_column_is_named(caplog):
    assert texts("guess.csv", f'Оценка,Слова\n3,"{GOOD}"\n') == [GOOD]
    assert "'Слова' is read" in caplog.text


def test_unquoted_tsv_keeps_its_quotes():
    lines = ['"Маяк" закрылся.', '"Без пары.', "Последняя."]
    assert texts("a.tsv", "id\ttext\n" + "".join(f"1\t{line}\n" for line in lines)) == lines


def test_broken_rows_cost_only_themselves():
    records, errors = read("a.csv", 'id,text\n1,"Две\nстроки"\n2,раз,два\n3,"Обрыв\n4,Цел\n')
    assert [record.id for record in records] == ["1", "4"]
    assert sorted(error.split(":")[0] for error in errors) == ["a.csv, line 4", "a.csv, line 5"]


@pytest.mark.parametrize(
    "line",
    [
        b'{"text": ',
        b'{"text": 5}',
        b'{"other": 1}',
        b"17",
        b'{"text": "\xd0"}',
        b"[" * 100_000,
        b'{"text": "", "a": ' + b"[" * 200 + b"]" * 200 + b"}",
        b'{"text": "", "a": ' + b"9" * 5000 + b"}",
    ],
    ids=lambda line: line[:22].decode("latin-1"),
)
def test_a_broken_line_is_named(line):
    good = json.dumps({"text": GOOD}, ensure_ascii=False).encode()
    records, errors = read("a.jsonl", b"\n".join([good, line, good]))
    assert [(r.id, r.text) for r in records] == [("a.jsonl:1", GOOD), ("a.jsonl:3", GOOD)]
    assert [error.split(":")[0] for error in errors] == ["a.jsonl, line 2"]


def test_values_that_json_cannot_hold_are_mended():
    (record,), _ = read("a.jsonl", '{"text": "Ой \\ud83d", "score": NaN}')
    assert (record.text, record.meta) == ("Ой \ufffd", {"score": None})


@pytest.mark.parametrize(
    "suffix", ["txt", "csv", "jsonl", "json", "xlsx", "docx", "parquet", "html", "zip", "gz", "bin"]
)
def test_binary_junk_is_refused(suffix):
    records, errors = read(f"a.{suffix}", random.Random(0).randbytes(5000))
    assert records == []
    assert [error.split(":")[0] for error in errors] == [f"a.{suffix}"]


def test_archives_that_unpack_too_far_are_refused(monkeypatch):
    monkeypatch.setattr(sources, "MAX_UNPACKED", 10_000)
    filler = b" " * 1_000_000
    for name, data in [
        ("a.zip", zipped({"a.txt": filler})),
        ("a.docx", zipped({"word/document.xml": filler})),
        ("a.txt.gz", gzip.compress(filler)),
    ]:
        with pytest.raises(OttenokError, match="past the limit"):
            list(read_upload(name, data))


def test_a_cut_gzip_file_gives_what_it_has():
    lines = "".join(json.dumps({"text": str(n)}) + "\n" for n in range(200))
    records, errors = read("a.jsonl.gz", gzip.compress(lines.encode())[:-20])
    assert len(records) > 100
    assert len(errors) == 1


def test_folders_and_archives(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in").mkdir()
    files = {
        "10.txt": b"ten",
        "2.txt.gz": gzip.compress(b"two"),
        "3.zip": zipped({"б.txt": "three", "__MACOSX/._б.txt": "\0", "c.zip": "", "d.png": ""}),
        "4.pdf": b"",
        ".hidden.txt": b"",
        "photo.jpg": b"",
    }
    for name, data in files.items():
        (tmp_path / "in" / name).write_bytes(data)
    errors = []
    assert [(r.id, r.text) for r in read_records("in", on_error=errors.append)] == [
        ("in/2.txt.gz", "two"),
        ("in/3.zip/б.txt", "three"),
        ("in/10.txt", "ten"),
    ]
    assert [str(error).split(":")[0] for error in errors] == ["in/3.zip/c.zip", "in/4.pdf"]


@pytest.mark.parametrize("whole_account", [False, True])
def test_telegram_export(whole_account):
    messages = [
        {"id": 1, "type": "service", "text": ""},
        {"id": 2, "type": "message", "text": "", "photo": "a.jpg"},
        {
            "id": 3,
            "type": "message",
            "date": "2024-03-05T10:00:00",
            "text": ["Мост ", {"type": "bold", "text": "открыт"}, "."],
        },
    ]
    chat = {"name": "Вести", "type": "public_channel", "id": 77, "messages": messages}
    export = {"chats": {"list": [chat]}} if whole_account else chat
    (record,), _ = read("result.json", json.dumps(export, indent=1))
    assert (record.id, record.text) == ("77/3", "Мост открыт.")
    assert record.meta == {"chat": "Вести", "date": "2024-03-05T10:00:00"}


def test_workbook(caplog):
    from xlsxwriter import Workbook

    buffer = io.BytesIO()
    with Workbook(buffer, {"default_date_format": "dd.mm.yyyy"}) as book:
        book.add_worksheet("Справка").write_column("A1", ["О файле", "Собран за весь март."])
        book.add_worksheet("Пусто")
        sheet = book.add_worksheet("Март")
        sheet.write("B2", "Отзывы")
        sheet.write_row("B4", ["Дата", "Отзыв", "Оценка"])
        sheet.write_row("B5", [date(2024, 3, 5), GOOD, 5])
    (record,), errors = read("a.xlsx", buffer.getvalue())
    assert (record.id, record.text, errors) == ("a.xlsx[Март]:5", GOOD, [])
    assert record.meta == {"Дата": "2024-03-05", "Оценка": 5}
    assert "'a.xlsx[Справка]' has no column" in caplog.text


def test_docx_paragraphs_and_tables():
    import docx

    document, buffer = docx.Document(), io.BytesIO()
    document.add_paragraph(GOOD)
    document.add_table(1, 1).cell(0, 0).text = BAD
    document.save(buffer)
    assert texts("a.docx", buffer.getvalue()) == [f"{GOOD}\n\n{BAD}"]


def test_a_docx_text_box_is_read_once():
    import docx
    from docx.oxml import parse_xml
    from docx.oxml.ns import nsdecls

    box = f"<w:txbxContent><w:p><w:r><w:t>{BAD}</w:t></w:r></w:p></w:txbxContent>"
    both = f'<w:r {nsdecls("w")} xmlns:mc="mc"><mc:Choice>{box}</mc:Choice>'
    both += f"<mc:Fallback>{box}</mc:Fallback></w:r>"
    document, buffer = docx.Document(), io.BytesIO()
    document.add_paragraph(GOOD)._p.append(parse_xml(both))
    document.save(buffer)
    assert texts("a.docx", buffer.getvalue()) == [f"{GOOD}\n\n{BAD}"]


def test_a_short_page_loses_its_menu_too():
    menu = "<nav><ul><li><a href='/'>Главная</a></li><li><a href='/'>Спорт</a></li></ul></nav>"
    page = f"<html><body>{menu}<h1>Отель</h1><p>{GOOD}</p></body></html>"
    assert texts("a.html", page) == [f"Отель\n\n{GOOD}"]


def test_html_gives_the_article():
    body = [
        f"В {n}-м квартале города открыли мост, и жители рады короткому пути." for n in range(6)
    ]
    page = (
        "<html><head><title>Мосты</title></head><body><nav><a href='/'>Главная</a></nav>"
        f"<article><h1>Мосты</h1><p>{'</p><p>'.join(body)}</p></article>"
        "<footer>Все права защищены</footer></body></html>"
    )
    assert texts("a.html", page.encode("cp1251")) == ["\n\n".join(["Мосты", *body])]


def test_results_are_read_back(tmp_path):
    path, document = tmp_path / "a.jsonl", Document(GOOD, "a")
    document = Document.from_dict(
        document.to_dict() | {"sentences": [SENTENCE], "opinions": [OPINION]}
    )
    path.write_text(json.dumps(document.to_dict()) + '\n{"text": ""}\n')
    results = read_results([path])
    assert next(results) == document
    with pytest.raises(OttenokError, match="line 2: not a result"):
        next(results)


@pytest.mark.parametrize(
    "change",
    [
        {"meta": None},
        {"text": None},
        {"sentiment": "good"},
        {"language": "fr"},
        {"scores": {"positive": "high"}},
        {"sentences": [SENTENCE], "opinions": [OPINION | {"label": "mixed"}]},
        {"sentences": [SENTENCE], "opinions": [OPINION | {"sentence": 1}]},
        {"sentences": [SENTENCE], "opinions": [OPINION | {"target": [0, 999]}]},
        {"sentences": [SENTENCE], "opinions": [OPINION | {"reason": [3]}]},
        {"sentences": [SENTENCE], "opinions": [OPINION | {"expression": None}]},
        {"sentences": [SENTENCE], "opinions": [OPINION | {"topic": 5}]},
        {"entities": [{"name": "А", "type": "PER", "mentions": [], "speaks_for": 1}]},
        {"sentences": [{"start": "0", "end": 1}]},
        {"entities": [{"name": "А", "type": "CAT", "mentions": []}]},
        {"attitudes": [{"subject": "А", "object": "Б", "label": "neutral", "evidence": []}]},
        {
            "attitudes": [
                {"subject": "А", "object": "Б", "label": "negative", "evidence": [{"sentence": 3}]}
            ]
        },
    ],
)
def test_a_spoilt_result_costs_only_itself(tmp_path, change):
    path, document, errors = tmp_path / "a.jsonl", Document(GOOD, "a"), []
    path.write_text(f"{json.dumps(document.to_dict() | change)}\n{json.dumps(document.to_dict())}")
    assert list(read_results(path, on_error=errors.append)) == [document]
    assert re.search("line 1: the result (a|record) is malformed", str(errors[0]))


def test_public_news(shared_data):
    for path in (shared_data / "news").iterdir():
        for record in islice(read_records(path), 2):
            assert record.text.startswith(record.meta["title"] + "\n\n")
