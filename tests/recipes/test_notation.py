import pytest

from ottenok.errors import OttenokError
from recipes.notation import parse, with_brackets
from recipes.opinion_labels import from_cells, to_cells

NEWS = "Перу осудила Боливию за закрытие границы, сообщает Reuters."
NAMES = [(0, 4, "LOC"), (13, 20, "LOC"), (51, 58, "ORG")]


def words(text, line, names=()):
    return [
        (mark.sign, *("&".join(text[a:b] for a, b in s) for s in ([mark.expression], *mark[2:])))
        for mark in parse(text, names, line).marks
    ]


def test_names_are_shown_with_their_letters():
    assert with_brackets(NEWS, NAMES) == (
        "[a:L Перу] осудила [b:L Боливию] за закрытие границы, сообщает [c:O Reuters]."
    )


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("0", []),
        (
            "N -осудила|b|a|за закрытие границы",
            [("-", "осудила", "Боливию", "Перу", "за закрытие границы")],
        ),
        ("N -?=осудила|b&c|a", [("-?=", "осудила", "Боливию&Reuters", "Перу", "")]),
        ("N -за..границы|[b:L Боливию]", [("-", "за закрытие границы", "Боливию", "", "")]),
        (
            "M -ОСУДИЛА; +сообщает||c",
            [("-", "осудила", "", "", ""), ("+", "сообщает", "", "Reuters", "")],
        ),
    ],
)
def test_a_line_points_at_its_words(line, expected):
    assert words(NEWS, line, NAMES) == expected
    labels = parse(NEWS, NAMES, line)
    assert from_cells(*to_cells(labels)) == labels


def test_repeated_words_go_to_the_nearest_free_place():
    marks = parse("Кран течёт, и душ течёт.", [], "N -течет|душ; -течет|кран").marks
    assert [(m.expression, m.targets) for m in marks] == [
        ((18, 23), [(14, 17)]),
        ((5, 10), [(0, 4)]),
    ]


def test_a_whole_word_comes_before_a_part_of_one():
    assert parse("Кран цел, экран треснул.", [], "N -треснул|кран").marks[0].targets == [(0, 4)]


def test_fixes_retype_drop_and_add_names():
    labels = parse(NEWS, NAMES, "0 {O:a} {X:c} {E:закрытие границы}")
    assert labels.names == [(0, 4, "ORG"), (13, 20, "LOC"), (24, 40, "EVENT")]


@pytest.mark.parametrize(
    ("line", "message"),
    [("-осудила", "no class"), ("N осудила|b", "no sign"), ("N -хвалит|b", "not in the sentence")],
)
def test_a_wrong_line_is_refused(line, message):
    with pytest.raises(OttenokError, match=message):
        parse(NEWS, NAMES, line)
