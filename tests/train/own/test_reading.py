import json

import pytest

from ottenok.document import Attitude, Evidence
from ottenok.errors import OttenokError
from ottenok.formats import read_records, write_table
from ottenok.train.own.attitudes import check_attitudes, read_attitudes
from ottenok.train.own.labels import classes_of
from ottenok.train.own.sentences import check_sentences, read_labelled

TEXTS = [f"Отзыв о покупке номер {number}." for number in range(24)]
RECORD = {
    "text": "Чили против Перу.",
    "entities": [
        {"name": "Чили", "type": "GEO", "mentions": [[0, 4]]},
        {"name": "Перу", "type": "GEO", "mentions": [[12, 16]]},
    ],
    "attitudes": [{"subject": "Чили", "object": "Перу", "label": "негативное"}],
}
STANDOFF = "T1\tCountry 6 10\tЧили\nT2\tGEO 18 22\tПеру\nT3\tDATE 0 4\tИтак\n"


def table(path, labels, texts=TEXTS):
    labels = labels * len(texts)
    write_table(
        path, ({"text": t, "label": label} for t, label in zip(texts, labels, strict=False))
    )
    return [path]


@pytest.mark.parametrize(
    "labels",
    [
        "Позитив НЕГАТИВ нейтрально смешанный",
        "положительная отрицательный Нейтральное. Смешанная",
        "pos NEG neu conflict",
        "+ − 0 +/-",
        "1.0 -1 0 ±",
    ],
)
def test_spellings_of_the_classes(labels):
    assert list(classes_of(labels.split()).values()) == ["positive", "negative", "neutral", "mixed"]


def test_zero_and_one_alone_need_a_key(tmp_path):
    paths = table(tmp_path / "a.xlsx", [0, 1])
    with pytest.raises(OttenokError, match=r'a\.xlsx, row 2: unknown label "0".*--labels'):
        read_labelled(paths)
    documents = read_labelled(paths, meanings="0=негатив, 1=positive")
    assert [document.sentiment for document in documents[:2]] == ["negative", "positive"]


def test_a_table_as_people_save_it_reads_like_a_clean_one(tmp_path):
    clean = read_labelled(table(tmp_path / "clean.csv", ["positive", "negative"]))
    rows = [f"{text};{' Позитив' if n % 2 == 0 else 'негатив'}" for n, text in enumerate(TEXTS)]
    lines = ["Выгрузка за март", "", "Отзыв;Итог", *rows[:5], ";", "Без метки.;", *rows[5:]]
    (tmp_path / "messy.csv").write_text("\r\n".join(lines), "cp1251")
    assert read_labelled([tmp_path / "messy.csv"]) == clean
    records = (json.dumps({"text": d.text, "sentiment": d.sentiment}) for d in clean)
    (tmp_path / "a.jsonl").write_text("\n".join(records), "utf-8")
    assert read_labelled([tmp_path / "a.jsonl"]) == clean


def test_pros_and_cons_are_read_as_analyze_reads_them(tmp_path):
    rows = ["Комментарий;Минусы;Плюсы;Оценка", "Беру ещё.;Нет;Лёгкий;5", ";Сильно шумит;;1"]
    (path := tmp_path / "a.csv").write_text("\n".join(rows), "utf-8")
    texts = [d.text for d in read_labelled([path], meanings="1=neg,5=pos")]
    assert texts == [record.text for record in read_records(path)]
    assert texts == ["Лёгкий\n\nБеру ещё.", "Сильно шумит"]


def test_text_columns_repeat_and_an_encoding_can_be_named(tmp_path):
    (path := tmp_path / "a.csv").write_text("a,b,label\nДа,Ёж,pos\n", "mac-cyrillic")
    [document] = read_labelled([path], ["b", "a"], encoding="mac-cyrillic")
    assert document.text == "Ёж\n\nДа"
    with pytest.raises(OttenokError, match='no column "c"'):
        read_labelled([path], ["a", "c"], encoding="mac-cyrillic")
    with pytest.raises(OttenokError, match="unknown encoding"):
        read_labelled([path], encoding="runes")


@pytest.mark.parametrize(
    ("labels", "texts", "message"),
    [
        (["pos", "neg", "супер"], TEXTS, 'line 4: unknown label "супер"'),
        (["pos"], TEXTS, "needs two classes"),
        (["pos", "neg"], TEXTS[:12], "too few distinct labelled texts: 12"),
        (["pos", "neg"], TEXTS[:2] * 12, "class positive has too few distinct texts: 1"),
        (["mixed", *["pos", "neg"] * 12], ["", *TEXTS], "class mixed is empty"),
        (["pos", "neg"], [f"A review of purchase {n}." for n in range(24)], "not in Russian"),
        ([""], TEXTS, "no row has both"),
    ],
)
def test_a_table_unfit_for_training_is_refused(tmp_path, labels, texts, message):
    with pytest.raises(OttenokError, match=message):
        check_sentences(read_labelled(table(tmp_path / "a.csv", labels, texts)))


def test_an_input_record_with_attitudes(tmp_path):
    (tmp_path / "a.jsonl").write_text(json.dumps(RECORD), "utf-8")
    (document,) = read_attitudes([tmp_path / "a.jsonl"])
    assert document.attitudes == (Attitude("Чили", "Перу", "negative"),)
    with pytest.raises(OttenokError, match="too few positive attitudes"):
        check_attitudes([document] * 9)


@pytest.mark.parametrize(
    ("attitudes", "message"),
    [
        (None, "a record needs"),
        (["Чили"], "must be an object"),
        ([{"subject": "Чили", "object": "Куба", "label": "pos"}], "names 'Куба'"),
        ([{"subject": "Чили", "object": "Перу", "label": "так"}], "unknown label"),
    ],
)
def test_a_bad_record_is_refused_with_its_line(tmp_path, attitudes, message):
    lines = map(json.dumps, [RECORD, RECORD | {"attitudes": attitudes}])
    (tmp_path / "a.jsonl").write_text("\n".join(lines), "utf-8")
    with pytest.raises(OttenokError, match=f"a.jsonl, line 2: .*{message}"):
        read_attitudes([tmp_path / "a.jsonl"])


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_brat_relations_are_attitudes(tmp_path, line_end):
    (tmp_path / "a.txt").write_bytes(f"Итак.{line_end}Чили против Перу.".encode())
    (tmp_path / "a.ann").write_text(f"{STANDOFF}R1\tNEGATIVE_TO Arg1:T1 Arg2:T2\n", "utf-8")
    (document,) = read_attitudes([tmp_path])
    assert document.attitudes == (Attitude("Чили", "Перу", "negative", 1.0, (Evidence(1),)),)


def test_opinion_files_name_entities_through_synonyms(tmp_path):
    (tmp_path / "a.txt").write_text("Итак.\nЧили против Перу.", "utf-8")
    (tmp_path / "a.ann").write_text(STANDOFF, "utf-8")
    with pytest.raises(OttenokError, match=r"has no attitudes.*DATE"):
        read_attitudes([tmp_path])
    (tmp_path / "a.opin.txt").write_text("сантьяго, перу, neg, current\n", "utf-8")
    (tmp_path / "synonyms.txt").write_text("Чили, Сантьяго\n", "utf-8")
    assert read_attitudes([tmp_path])[0].attitudes == (Attitude("Чили", "Перу", "negative"),)
    (tmp_path / "a.txt").write_text("Ну, итак.\nЧили против Перу.", "utf-8")
    with pytest.raises(OttenokError, match=r"a\.ann, line 1: .*not at its offsets"):
        read_attitudes([tmp_path])


def test_rusentrels_test_articles_are_not_read_for_training(shared_data):
    assert max(document.id for document in read_attitudes([shared_data / "rusentrel"])) == 45
