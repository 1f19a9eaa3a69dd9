import re

import pytest

from ottenok.model.outputs import IMPLIED, TONE
from ottenok.train.examples import WEAK, examples_of
from ottenok.train.mixture import Dataset
from recipes import attitude_labels as labels

FILES = sorted(labels.LABELS.glob("attitudes/*.tsv"))
TEXT = "Перу упрекнуло Чили и Кубу."
MENTIONS = "0-4:LOC 15-19:LOC 22-26:LOC"


def example(classes, marks=""):
    document = labels._document(TEXT, MENTIONS, classes, marks)
    [found] = examples_of(document, ("sentiment", "implied", "tone"))
    return found


def test_doubtful_labels_are_shared_out():
    found = example("negative neutral", "a-b a-c? b- c-?")
    assert found.sentiment == pytest.approx([0, WEAK, 1 - WEAK, 0])
    assert found.relations[0, :, IMPLIED, 1] == pytest.approx([0, 1, WEAK])
    assert found.relations[..., TONE, 1].diagonal() == pytest.approx([0, 1, WEAK])
    assert found.relations[..., TONE, 2].diagonal() == pytest.approx([1, 0, 1 - WEAK])


def test_a_picked_source_keeps_the_frequencies_of_its_model():
    natural = Dataset([example("neutral")] * 9 + [example("mixed")])
    picked = Dataset([example("mixed")], modelled_on=natural)
    assert picked.log_prior == pytest.approx(natural.log_prior)


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_labels_point_at_mentions_inside_their_sentence(path):
    for line in path.read_text("utf-8").splitlines():
        _, start, end, mentions, classes, marks = line.split("\t")
        ends = [int(offset) for offset in re.findall(r"-(\d+):", mentions)]
        assert all(offset <= int(end) - int(start) for offset in ends), line
        assert all(ord(letter) - ord("a") < len(ends) for letter in re.findall(r"\w", marks)), line
        assert set(classes.split()) <= {"positive", "negative", "neutral", "mixed"}, line


def test_each_word_has_known_marks():
    rows = labels.connotations().decode().splitlines()
    assert len(rows) > 10_000
    assert [row for row in rows if not re.fullmatch(r"\S+\t[PpNnfar]{1,3}", row)] == []
