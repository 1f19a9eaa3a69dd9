import json
from itertools import product

import pytest
from typer.testing import CliRunner

from ottenok import Analyzer, OttenokError
from ottenok.cli import build_app
from ottenok.document import Opinion
from ottenok.train.own.opinions import read_opinions

THINGS = "дом стол чай сад мост суп кот лес зал шкаф двор нож сыр плащ зонт".split()  # noqa: SIM905
COLOURS = {"зеленый": "позитив", "синий": "негатив"}
TEXT = "Въехали в среду. Кран течёт, и душ течёт."
LEAK = {"label": "negative", "expression": [22, 27], "target": "Кран"}


def train(*words):
    words = ["train", "opinions", *map(str, words)]
    return CliRunner().invoke(build_app(("train",)), words, catch_exceptions=False).stdout


def write(path, *records, encoding="utf-8"):
    path.write_text("\n".join(json.dumps(r, ensure_ascii=False) for r in records), encoding)
    return path


@pytest.fixture
def colours(tmp_path):
    """A field in which green is good and blue is bad, which `base` cannot know."""
    records = (
        {
            "text": f"Этот {thing} {colour}.",
            "opinions": [{"label": COLOURS[colour], "expression": colour, "target": thing}],
        }
        for thing, colour in product(THINGS, COLOURS)
    )
    return write(tmp_path / "colours.jsonl", *records)


def test_base_learns_new_opinions_and_keeps_its_attitudes(colours, tmp_path):
    report = json.loads(train(colours, "-o", tmp_path / "model", "--json"))
    assert (report["trained_on"], report["held_out"]) == (24, 6)
    assert report["after"]["f1"] > max(0.7, report["before"]["f1"])
    analyzer = Analyzer(tmp_path / "model")
    [opinion] = analyzer("Этот забор синий.").opinions
    assert (opinion.label, opinion.topic, opinion.expression) == ("negative", "забор", (11, 16))
    [attitude] = analyzer("Канада осудила Чили.").attitudes
    assert (attitude.subject, attitude.object, attitude.label) == ("Канада", "Чили", "negative")


def test_words_and_offsets_name_the_same_places(tmp_path):
    second = {"label": "-", "expression": [35, 40], "target": "душ", "holder": None, "reason": ""}
    [document] = read_opinions(
        [write(tmp_path / "a.jsonl", {"text": TEXT, "opinions": [LEAK, second]})]
    )
    assert document.opinions == (
        Opinion(1, "negative", 1.0, None, (17, 21), (22, 27)),
        Opinion(1, "negative", 1.0, None, (31, 34), (35, 40)),
    )


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("Кран новый, а старый кран течёт, как и тот кран.", (21, 25)),
        ("Мой кран, где экран, течёт.", (4, 8)),
    ],
)
def test_a_target_is_the_nearest_whole_word(tmp_path, text, target):
    opinion = {"label": "negative", "expression": "течёт", "target": "кран"}
    [document] = read_opinions([write(tmp_path / "a.jsonl", {"text": text, "opinions": [opinion]})])
    assert document.opinions[0].target == target


def test_a_result_of_analyze_reads_back(tmp_path):
    result = Analyzer()("Канада осудила Чили за пошлины. Номер грязный.")
    [document] = read_opinions([write(tmp_path / "a.jsonl", result.to_dict())])
    read, found = (
        [(o.sentence, o.label, o.holder, o.target, o.expression, o.reason) for o in d.opinions]
        for d in (document, result)
    )
    assert read == found != []


@pytest.mark.parametrize(
    ("opinions", "message"),
    [
        (None, 'a record needs "opinions"'),
        (["течёт"], "must be an object"),
        ([{"label": "negative"}], "must be an object"),
        ([LEAK | {"label": "neutral"}], "unknown label 'neutral'"),
        ([LEAK | {"expression": "течёт"}], "stands 2 times"),
        ([LEAK | {"target": "ванна"}], "'ванна' is not in the text"),
        ([LEAK | {"target": [30, 99]}], "is not a span"),
        ([LEAK | {"holder": [4, 4]}], "is not a span"),
        ([LEAK | {"reason": 5}], "is not a span"),
    ],
)
def test_a_bad_record_is_refused_with_its_line(tmp_path, opinions, message):
    records = ({"text": TEXT, "opinions": given} for given in ([LEAK], opinions))
    with pytest.raises(OttenokError, match=f"a.jsonl, line 2: .*{message}"):
        train(write(tmp_path / "a.jsonl", *records), "-o", tmp_path / "model")
    assert [path.name for path in tmp_path.iterdir()] == ["a.jsonl"]


def test_a_broken_line_is_named(colours, tmp_path):
    colours.write_text(colours.read_text("utf-8") + '\n{"text": "Обрыв', "utf-8")
    with pytest.raises(OttenokError, match=r"colours\.jsonl, line 31"):
        train(colours, "-o", tmp_path / "model")


def test_a_named_encoding_is_obeyed(tmp_path):
    path = write(tmp_path / "a.jsonl", {"text": TEXT, "opinions": [LEAK]}, encoding="cp866")
    assert read_opinions([path], encoding="cp866")[0].text == TEXT
    with pytest.raises(OttenokError, match=r"a\.jsonl, line 1: .*encoding"):
        train(path, "-o", tmp_path / "model", "--encoding", "utf-8")


def test_a_table_is_refused(tmp_path):
    (tmp_path / "a.csv").write_text("text,label\nКран течёт.,negative\n", "utf-8")
    with pytest.raises(OttenokError, match=r"a\.csv: opinions are read from JSONL"):
        train(tmp_path / "a.csv", "-o", tmp_path / "model")


def test_one_sign_is_not_enough(tmp_path):
    path = write(tmp_path / "a.jsonl", *[{"text": TEXT, "opinions": [LEAK]}] * 9)
    with pytest.raises(OttenokError, match="too few positive opinions"):
        train(path, "-o", tmp_path / "model")
