import random
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest

from ottenok.annotate.groups import Groups, Name
from ottenok.annotate.pairlist import Thresholds
from ottenok.annotate.workspace import Workspace
from ottenok.errors import OttenokError
from ottenok.formats import read_table, write_table
from ottenok.formats.pairs import read_pairs
from ottenok.text.frames import Lexicon

FEUD = ["Канада осудила Чили", "Канада обвинила Чили", "Канада пригрозила Чили"]


def prose(seed):
    return " ".join(f"дом{n}" for n in random.Random(seed).sample(range(1000), 120))


def signs(workspace):
    return {(pair.subject, pair.object): pair.sign for pair in read_pairs(workspace.path)}


def test_aliases_and_a_surname_with_one_bearer_are_one_group(collect):
    titles = ["РФ осудила Чили", "Россия похвалила Чили", "Олег Дронов хвалит Перу"]
    titles += ["Дронов ругает Перу", "Дронов любит Перу"]
    assert collect(titles) == {("Россия", "Чили"): (1, 1), ("Дронов", "Перу"): (2, 1)}


def test_a_surname_with_two_bearers_stays_alone(collect):
    titles = ["Олег Белов хвалит Перу", "Иван Белов любит Перу", "Белов ругает Перу"]
    assert len(collect(titles)) == 3


def test_names_join_as_in_a_graph(collect, workspace):
    titles = [f"Олег Белов хвалит Перу {number} раз" for number in range(4)]
    collect([*titles, "Иван Белов любит Перу", "Белов ругает Перу"])
    assert workspace.synonyms() == [["Олег Белов", "Белов"]]
    people = [Name("Орлов", "орел", "PER", 1), Name("Орёл", "орел", "GEO", 2)]
    assert Groups([], people).title("Орлов") == "Орлов"
    assert (
        Groups([["Москва", "РФ"]], [Name("Россия", "россия", "GEO", 1)]).title("Россия") == "Москва"
    )


def test_a_thesaurus_joins_names_that_have_one_meaning(collect):
    meanings = {"заря": ["1"], "рассвет": ["1"], "ромашка": ["1", "2"]}
    thesaurus = SimpleNamespace(
        get_synsets=lambda lemma: [SimpleNamespace(id=id) for id in meanings.get(lemma.lower(), ())]
    )
    titles = ["«Заря» хвалит Перу", "«Рассвет» любит Перу", "«Ромашка» ругает Перу"]
    found = collect(titles, thesaurus=thesaurus)
    assert found == {("Заря", "Перу"): (2, 0), ("Ромашка", "Перу"): (0, 1)}


def test_reprints_count_once(collect, workspace):
    news = [
        ("Канада осудила Чили", prose(1)),
        ("Канада  осудила «Чили»!", "Кратко."),
        ("Канада осудила Чили — Портовый вестник", ""),
        ("Канада резко раскритиковала Чили", f"Сообщает вестник. {prose(1)}"),
        ("Канада обвинила Чили", prose(2)),
        ("Канада пригрозила Чили", "Кратко."),
    ]
    assert collect(news) == {("Канада", "Чили"): (0, 3)}
    first, *_ = titles = workspace.titles("Канада", "Чили")
    assert [title.copies for title in titles] == [4, 1, 1]
    assert (first.subject, first.frames, first.object) == ((0, 6), ((7, 14),), (15, 19))


def test_decisions_and_notes_outlive_new_news_and_thresholds(collect, workspace):
    collect([*FEUD, "Перу хвалит Кубу", "Куба хвалит Перу", "Чили любит Перу"])
    typed = {"Канада": "reject", "Перу": "accept", "Куба": "negative", "Чили": "accept"}
    rows = [row.cells for row in read_table(workspace.path)]
    write_table(workspace.path, [r | {"decision": typed[r["subject"]], "кто": "я"} for r in rows])
    collect([*FEUD, "Перу ругает Кубу", "Перу осуждает Кубу", "Куба хвалит Перу"])
    workspace.trust(Thresholds(1, 0))
    assert signs(workspace) == {
        ("Канада", "Чили"): None,
        ("Перу", "Куба"): "positive",
        ("Куба", "Перу"): "negative",
        ("Чили", "Перу"): "positive",
    }
    assert all(pair.notes == {"кто": "я"} for pair in read_pairs(workspace.path))
    assert workspace.decide("Канада", "Чили", None).sign == "negative"


def test_a_merge_recounts_and_carries_decisions_along(collect, workspace):
    collect([*FEUD[:2], "Оттава ругает Чили", "Оттава поддержала Канаду"])
    workspace.decide("Оттава", "Чили", "positive")
    workspace.merge(["Канада", "Оттава"])
    (pair,) = workspace.pairs()
    assert (pair.subject, pair.negative, pair.sign) == ("Канада", 3, "positive")


def test_a_merge_of_opposite_decisions_changes_nothing(collect, workspace):
    collect([FEUD[0], "Оттава ругает Чили"])
    workspace.decide("Оттава", "Чили", "reject")
    workspace.decide("Канада", "Чили", "accept")
    with pytest.raises(OttenokError, match="clear one"):
        workspace.merge(["Канада", "Оттава"])
    assert workspace.synonyms() == [] and len(list(workspace.pairs())) == 2


def test_a_suggested_group_stays_removed(collect, workspace):
    titles = ["Олег Дронов хвалит Перу", "Дронов ругает Перу"]
    assert len(collect(titles)) == 1
    workspace.synonyms_path.write_text("Канада;Оттава;;\r\n", "utf-16")
    assert len(collect(titles)) == 2


def test_nothing_is_analysed_twice(workspace, write_news, recognise):
    first = write_news([(title, "Канада недовольна Чили.") for title in FEUD])

    def run(*files, **options):
        recognise.seen.clear()
        workspace.collect(files, find_entities=recognise, workers=1, **options)
        return len(list(workspace.documents(find_entities=recognise, workers=1)))

    assert (run(first), len(recognise.seen)) == (3, 6)
    workspace.merge(["Канада", "Оттава"])
    assert (run(first), recognise.seen) == (3, [])
    second = write_news(["Оттава ругает Чили"], "more.jsonl")
    assert (run(first, second), recognise.seen) == (4, ["Оттава ругает Чили"])
    assert (run(second), run(first), recognise.seen) == (1, 3, [])
    fewer = Lexicon(Lexicon.load().frames[:1])
    assert (run(first, lexicon=fewer), recognise.seen[0]) == (1, FEUD[0])


def test_a_stopped_run_goes_on(workspace, write_news, recognise):
    def stopping(text):
        if text == FEUD[2]:
            raise KeyboardInterrupt
        return recognise(text)

    news = write_news(FEUD)
    with pytest.raises(KeyboardInterrupt):
        workspace.collect([news], find_entities=stopping, workers=1)
    workspace.collect([news], find_entities=recognise, workers=1)
    assert recognise.seen == FEUD and workspace.counts() == (3, 3, 3, 3, 3)


def test_a_foreign_file_is_not_overwritten(collect, workspace):
    workspace.path.write_text("имя\tцена\nчай\t5\n", "utf-8")
    with pytest.raises(OttenokError, match="no column"):
        collect(FEUD)
    assert "чай" in workspace.path.read_text("utf-8")


def test_a_store_from_a_later_release_or_a_damaged_one_is_refused(tmp_path):
    with closing(sqlite3.connect(tmp_path / "new.work.sqlite")) as database:
        database.executescript("CREATE TABLE t (x); PRAGMA user_version = 99")
    (tmp_path / "bad.work.sqlite").write_text("not a database" * 100)
    for name, message in (("new", "format version 99"), ("bad", "not a database")):
        with pytest.raises(OttenokError, match=message):
            Workspace(tmp_path / f"{name}.tsv")
