import gzip
import io
import json
import tarfile
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ottenok.corpora import (
    brat,
    factrueval,
    leaks,
    nerel,
    news,
    opensentiment,
    romip,
    ruopinionne,
    rusentne,
    semeval,
)
from ottenok.corpora.mentions import CorpusName, named_document
from ottenok.corpora.splits import SPLITS, hashed_split, sentence_key
from ottenok.errors import OttenokError


def everything(reader, folder):
    return [document for split in SPLITS for document in reader.read(folder, split)]


def surfaces(document):
    return {
        (e.name, e.type): [document.text[a:b] for a, b in e.mentions] for e in document.entities
    }


def test_copies_of_a_sentence_share_a_key_and_a_split():
    assert sentence_key("Ёж — в 5_м лесу!") == "ежв5млесу"
    for n in range(50):
        assert hashed_split(f"Ёж {n}.", dev=0.3, test=0.3) == hashed_split(
            f"еж{n}", dev=0.3, test=0.3
        )


def test_opensentiment_merges_its_two_files(tmp_path):
    (tmp_path / opensentiment.ALL_MARKS).write_text(
        "Sentence,Mark #1,Mark #2,Mark #3,Evaluator #1\n"
        "Всё плохо.,negative,doubrful,mixed,1\n"
        "Ничего не ясно.,doubrful,doubrful,,2\n"
        + "".join(f"Спорно {n}.,neutral,positive,positive,3\n" for n in range(40)),
        "utf-8",
    )
    (tmp_path / opensentiment.MAJORITY).write_text(
        "Sentence,Sentiment\nВсе плохо.,mixed\nЧай остыл.,neutral\n", "utf-8"
    )
    found = {d.text: d for d in everything(opensentiment, tmp_path)}
    assert len(found) == 42
    merged = found["Всё плохо."].sentences[0]
    assert merged.sentiment == "mixed"
    assert merged.scores == {"positive": 0, "negative": 0.5, "neutral": 0, "mixed": 0.5}
    assert found["Чай остыл."].sentences[0].scores["neutral"] == 1
    disputed = [d for d in opensentiment.read(tmp_path, "train") if not d.meta["majority"]]
    assert [d.sentiment for d in disputed] == ["positive"] * 40


def test_romip_is_in_windows_1251(tmp_path):
    (tmp_path / "train.xml").write_text(
        '<?xml version="1.0" encoding="windows-1251"?><document><sentence id="0">'
        "<speech>\n Дёшево, но шумно.\n</speech>"
        "<evaluation>\n+-\n</evaluation></sentence></document>",
        "cp1251",
    )
    (document,) = everything(romip, tmp_path)
    assert (document.sentence_text(0), document.sentiment) == ("Дёшево, но шумно.", "mixed")


@pytest.mark.parametrize("name", ["dev.xml", "Restaurants_Test_Gold.xml"])
@pytest.mark.parametrize(
    ("polarities", "expected"),
    [
        ("", "neutral"),
        ("positive neutral", "positive"),
        ("negative negative", "negative"),
        ("positive negative", "mixed"),
        ("conflict", "mixed"),
    ],
)
def test_semeval_opinions_give_the_class(tmp_path, name, polarities, expected):
    opinions = "".join(f'<Opinion polarity="{p}"/>' for p in polarities.split())
    (tmp_path / name).write_text(
        f"<s><sentence><text>Суп.</text><Opinions>{opinions}</Opinions></sentence>"
        '<sentence OutOfScope="TRUE"><text>Чай.</text></sentence></s>',
        "utf-8",
    )
    assert [d.sentiment for d in semeval.read(tmp_path, "test")] == [expected]


def write_rusentne(folder):
    header = "sentence\tentity\tentity_tag\tentity_pos_start_rel\tentity_pos_end_rel\tlabel\n"
    text = '"Мэр ""Б"" и Мэр из Чили"'
    rows = f"{text}\tМэр\tPROFESSION\t0\t3\t-1\n{text}\tМэр\tPERSON\t10\t13\t1\n"
    rows += f"{text}\tЧили\tCOUNTRY\t17\t21\t0\n"
    for name in (rusentne.TRAIN, rusentne.TEST):
        (folder / name).write_text(header + rows, "utf-8")


def test_rusentne_rows_become_entities_of_one_sentence(tmp_path):
    write_rusentne(tmp_path)
    (document,) = rusentne.read(tmp_path, "test")
    assert surfaces(document) == {
        ("Мэр", "PER"): ["Мэр"],
        ("Мэр (2)", "PER"): ["Мэр"],
        ("Чили", "GEO"): ["Чили"],
    }
    assert [e.sentiment for e in document.entities] == ["negative", "positive", "neutral"]
    assert document.meta["tags"]["Мэр"] == "PROFESSION"


def test_held_out_keys_cover_the_corpora_that_are_there(tmp_path):
    assert leaks.held_out_keys(tmp_path) == set()
    (folder := tmp_path / "rusentne-2023").mkdir()
    write_rusentne(folder)
    assert leaks.held_out_keys(tmp_path) == {leaks.sentence_key("мэр Б и мэр из Чили!")}


def test_ruopinionne_unnamed_holders_only_set_the_tone(tmp_path):
    target = [["Перу"], ["12:16"]]
    opinions = [
        {
            "Source": [["Чили"], ["0:4"]],
            "Target": target,
            "Polar_expression": [["x"], ["5:9"]],
            "Polarity": "POS",
        },
        {
            "Source": [["Чили"], ["0:4"]],
            "Target": target,
            "Polar_expression": [["x"], ["5:9"]],
            "Polarity": "POS",
        },
        {
            "Source": [["AUTHOR"], ["NULL"]],
            "Target": target,
            "Polar_expression": [["x"], ["5:9"]],
            "Polarity": "NEG",
        },
        {
            "Source": [["NULL"], ["0:0"]],
            "Target": [["Чили"], ["0:4"]],
            "Polar_expression": [["x"], ["5:9"]],
            "Polarity": "NEG",
        },
    ]
    row = {"sent_id": 7, "text": "Чили хвалит Перу.", "opinions": opinions}
    (tmp_path / ruopinionne.TEST).write_text(json.dumps(row))
    (document,) = ruopinionne.read(tmp_path, "test")
    assert [(a.subject, a.object, a.label) for a in document.attitudes] == [
        ("Чили", "Перу", "positive")
    ]
    assert {e.name: e.sentiment for e in document.entities} == {"Чили": "negative", "Перу": "mixed"}


def test_brat_reads_fragments_links_and_relations():
    parsed = brat.parse(
        "T1\tCITY 0 4;8 9\tТула а\r\nR1\tPART Arg1:T1 Arg2:T2\t\r\n"
        "N1\tReference T1 Wikidata:Q1\tТула\r\nN2\tReference T2 Wikidata:Q2\t\r\n"
    )
    assert parsed.mentions == {"T1": ("CITY", ((0, 4), (8, 9)))}
    assert parsed.relations == [("PART", "T1", "T2")]
    assert parsed.links == {"T1": ("Wikidata:Q1", "Тула"), "T2": ("Wikidata:Q2", "")}


@pytest.mark.parametrize("packed", [False, True])
def test_nerel_keeps_the_outermost_proper_names(tmp_path, packed):
    text = "Полиция ждёт МИД Перу. Чилийский флот, президент Чили и «Заря» в музее Арт."
    marks = [
        ("ORGANIZATION", "Полиция"),
        ("ORGANIZATION", "МИД Перу"),
        ("COUNTRY", "Перу"),
        ("COUNTRY", "Чилийский"),
        ("ORGANIZATION", "флот"),
        ("PROFESSION", "президент Чили"),
        ("ORGANIZATION", "«Заря»"),
        ("FACILITY", "музее Арт"),
    ]
    lines = [
        f"T{n}\t{kind} {text.index(name)} {text.index(name) + len(name)}\t{name}"
        for n, (kind, name) in enumerate(marks)
    ]
    start = text.index("Чили и")
    lines += [
        f"T20\tCOUNTRY {start} {start + 4}\tЧили",
        "N1\tReference T20 Wikidata:Q1\tРеспублика",
    ]
    files = {"dev/1.txt": text.encode(), "dev/1.ann": "\n".join(lines).encode()}
    if packed:
        with tarfile.open(tmp_path / "nerel.tar.gz", "w:gz") as archive:
            for name, data in files.items():
                member = tarfile.TarInfo(name)
                member.size = len(data)
                archive.addfile(member, io.BytesIO(data))
    else:
        (tmp_path / "dev").mkdir()
        for name, data in files.items():
            (tmp_path / name).write_bytes(data)
    (document,) = nerel.read(tmp_path, "test")
    assert len(document.sentences) == 2
    assert surfaces(document) == {
        ("МИД Перу", "ORG"): ["МИД Перу"],
        ("Республика", "LOC"): ["Чили"],
        ("Заря", "ORG"): ["Заря"],
    }


def test_factrueval_joins_parts_and_chains(tmp_path):
    files = {
        "txt": "Анну Рой звал город Тула, мэрия Орла, улица Мира. Рой ушла.",
        "spans": "1 name 0 4\n2 surname 5 3 # x\n3 loc_descr 14 5\n4 loc_name 20 4\n"
        "5 org_descr 26 5\n6 loc_name 32 4\n7 loc_descr 38 5\n8 loc_name 44 4\n9 surname 50 3\n",
        "objects": "1 Person 1 2\n2 Location 4 3\n3 Org 6 5\n4 LocOrg 6\n"
        "5 Location 7 8\n6 Person 9",
        "coref": "1 1 6\nfirstname Анна\nlastname Рой\n\n2 2\nname Тула\n",
    }
    for part in ("devset", "testset"):
        (tmp_path / part).mkdir()
        for suffix, content in files.items():
            (tmp_path / part / f"book_1.{suffix}").write_text(content, "utf-8")
    (document,) = everything(factrueval, tmp_path)
    assert surfaces(document) == {
        ("Анна Рой", "PER"): ["Анну Рой", "Рой"],
        ("Тула", "LOC"): ["Тула"],
        ("мэрия Орла", "ORG"): ["мэрия Орла"],
    }


@given(st.text('Аа «»". ', min_size=1, max_size=20), st.data())
def test_flat_names_never_overlap_or_leave_the_text(text, data):
    offset = st.integers(0, len(text))
    spans = data.draw(st.lists(st.tuples(offset, offset).map(sorted), max_size=6))
    document = named_document("1", text, [CorpusName(a, b, "ORG", str(a)) for a, b in spans])
    found = sorted(span for entity in document.entities for span in entity.mentions)
    edges = [0, *(edge for span in found for edge in span), len(text)]
    assert edges == sorted(edges)
    assert all("А" in text[start:end] for start, end in found)
    assert len({entity.name for entity in document.entities}) == len(document.entities)


def test_news_has_stable_ids_and_no_duplicates(tmp_path):
    with gzip.open(tmp_path / "telegram-2019.jsonl.gz", "wt") as file:
        file.write((json.dumps({"title": "a", "text": "b"}) + "\n") * 2)
    with zipfile.ZipFile(tmp_path / "russia_today_0.jsonlines.zip", "w") as archive:
        archive.writestr("russia_today_0.jsonlines", json.dumps({"title": "", "content": "abc"}))
    first, second = news.read(tmp_path)
    assert (first.text, first.meta["source"]) == ("a\n\nb", "telegram")
    assert (second.id, second.meta["source"]) == ("a9993e3647", "rt")
    assert (news.split_of("14"), news.split_of("10")) == ("test", "train")


def test_errors_name_the_cause(tmp_path):
    with pytest.raises(OttenokError, match=r"train\.xml is missing"):
        romip.read(tmp_path, "train")
    (tmp_path / "train.xml").write_text("<a>")
    with pytest.raises(OttenokError, match=r"train\.xml is not in the corpus's format"):
        romip.read(tmp_path, "train")
    with pytest.raises(OttenokError, match="no split 'valid'"):
        romip.read(tmp_path, "valid")
