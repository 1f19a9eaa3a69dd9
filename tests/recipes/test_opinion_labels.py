from itertools import pairwise

import pytest

from ottenok.train.examples import WEAK
from recipes import opinion_labels as labels
from recipes.notation import KINDS, parse

FILES = sorted(path for path in labels.LABELS.glob("opinions/*.tsv") if path.stem != "verdicts")


def rows_of(path):
    return [line.split("\t") for line in path.read_text("utf-8").splitlines()]


def places_of(found):
    roles = (span for mark in found.marks for role in mark[2:] for span in role)
    return [*(name[:2] for name in found.names), *(m.expression for m in found.marks), *roles]


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_labels_lie_inside_their_sentence(path):
    for identifier, start, end, *cells in rows_of(path):
        found, place = labels.from_cells(*cells), (identifier, start)
        assert list(labels.to_cells(found)) == cells, place
        assert all(0 <= a < b <= int(end) - int(start) for a, b in places_of(found)), place
        assert all(one[1] <= other[0] for one, other in pairwise(found.names)), place
        assert {kind for _, _, kind in found.names} <= set(KINDS.values()), place


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_labels_fall_on_the_words_of_the_corpora(path, material):
    """A change in the masking of markup, or in a corpus's reader, would shift them."""
    rows, is_whole = rows_of(path)[::20], []
    known = [row for row in rows if row[0] in material.texts]
    for identifier, start, end, *cells in known:
        text = f" {material.texts[identifier][int(start) : int(end)]} "
        for a, b in places_of(labels.from_cells(*cells)):
            edges = text[a : a + 2], text[b : b + 2]
            is_whole.append(text[a + 1] != " " != text[b] and not any(map(str.isalpha, edges)))
    assert len(known) > 0.95 * len(rows)
    assert sum(is_whole) > 0.97 * len(is_whole)


def test_a_mutual_doubtful_mark_gives_a_weak_opinion_each_way():
    text = "Перу спорит с Чили."
    document = labels._document(text, parse(text, [], "N -?=спорит|Чили|Перу"), None)
    assert [(o.holder, o.target, o.confidence) for o in document.opinions] == [
        ((0, 4), (14, 18), WEAK),
        ((14, 18), (0, 4), WEAK),
    ]


def test_every_written_review_parses():
    signs = [opinion.label for document in labels.written() for opinion in document.opinions]
    assert min(signs.count("positive"), signs.count("negative")) > 1000


def test_verdicts_to_calibrate_on_are_not_trained_on():
    kept_back, taught = (labels.verdicts(for_calibration=flag) for flag in (True, False))
    assert 0 < len(kept_back) < len(taught)
    assert kept_back.keys().isdisjoint(taught)
