from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from ottenok.corpora.labels import one_sentence
from ottenok.document import SENTIMENTS, Attitude, Document, Entity, Sentence
from ottenok.errors import OttenokError
from ottenok.evaluate import cases, entities, pairs, sentences, tone
from ottenok.evaluate.folds import k_folds

LABEL = st.sampled_from(SENTIMENTS)


def test_sentence_measures_on_a_worked_example():
    scores = sentences.score_labels(
        [("positive", "positive")] * 6
        + [
            ("positive", "mixed"),
            ("positive", "negative"),
            ("mixed", "mixed"),
            ("mixed", "neutral"),
        ]
    )
    assert scores.accuracy == 0.7
    assert scores.classes["positive"].f1 == approx(6 / 7)
    assert scores.f1 == approx(0.8 * 6 / 7 + 0.2 * 0.5)
    assert scores.balanced_classes["mixed"].precision == approx(0.5 / (0.5 + 0.125))
    assert scores.balanced_mixed_f1 == approx(8 / 13)
    assert scores.balanced_f1 == approx((6 / 7 + 8 / 13) / 2)
    assert (scores.adjacent_errors, scores.opposite_errors) == approx((1 / 3, 1 / 3))
    assert scores.confusion["mixed"]["neutral"] == 1
    assert scores.calibration_error is None


@given(st.lists(st.tuples(LABEL, LABEL), min_size=1), LABEL)
def test_balanced_f_ignores_the_size_of_a_class(labels, grown):
    more = labels + [pair for pair in labels if pair[0] == grown] * 2
    assert sentences.score_labels(more).balanced_f1 == approx(
        sentences.score_labels(labels).balanced_f1
    )


def test_an_item_cut_in_several_takes_the_documents_class():
    gold = [one_sentence(text, "mixed") for text in ("Да. Нет.", "Так.", "Вот.")]
    parts = (Sentence(0, 3, "positive", {"positive": 1.0}), Sentence(4, 8, "negative"))
    found = [
        Document("Да. Нет.", sentiment="mixed", sentences=parts),
        one_sentence("Так.", "mixed", {"mixed": 0.9}),
        one_sentence("Вот.", "neutral", {"neutral": 1.0}),
    ]
    scores = sentences.score(gold, found)
    assert scores.accuracy == approx(2 / 3)
    assert scores.calibration_error == approx(0.95 - 0.5)


@pytest.mark.parametrize("texts", [["а"], ["а", "в"], ["а", "б", "в"]])
def test_predictions_must_line_up_with_the_gold(texts):
    with pytest.raises(OttenokError, match="part at document"):
        entities.score(map(Document, "аб"), map(Document, texts))


def test_folds_are_stratified_and_keep_copies_together():
    documents = [one_sentence(f"Текст {n}", SENTIMENTS[n % 4]) for n in range(32)]
    documents += [one_sentence(d.text.upper() + "!", d.sentiment) for d in documents]
    folds = k_folds(documents)
    assert sorted(d.text for _, test in folds for d in test) == sorted(d.text for d in documents)
    for train, test in folds:
        assert Counter(d.sentiment for d in test) == dict.fromkeys(SENTIMENTS, 4)
        assert len(train) == 48
        assert not {d.text.lower().strip("!") for d in test} & {d.text.lower() for d in train}
    with pytest.raises(OttenokError, match="4 folds of 2"):
        k_folds(documents[:2])


def named(*found, attitudes=()):
    return [Document("x" * 40, entities=found, attitudes=attitudes)]


def test_entities_need_the_exact_span_and_type():
    gold = named(Entity("a", "LOC", ((0, 2), (3, 5))), Entity("b", "PER", ((6, 9),)))
    found = named(Entity("c", "GEO", ((0, 2), (3, 4))), Entity("b", "ORG", ((6, 9), (10, 12))))
    scores = entities.score(gold, found)
    assert (scores.precision, scores.recall) == approx((1 / 4, 1 / 3))
    assert {kind: s.f1 for kind, s in scores.types.items()} == {"PER": 0, "ORG": 0, "LOC": 0.5}


def test_products_and_events_are_not_false_names():
    person, thing = Entity("a", "PER", ((0, 2),)), Entity("b", "PRODUCT", ((3, 5),))
    assert entities.score(named(person), named(person, thing)).f1 == 1


def test_tone_averages_the_signs_and_counts_mixed_as_neutral():
    def tones(*labels):
        return named(*(Entity(str(n), "PER", (), label) for n, label in enumerate(labels)))

    scores = tone.score(
        tones("positive", "negative", "negative", "neutral"), tones("positive", "negative", "mixed")
    )
    assert scores.f1 == approx((1 + 2 / 3) / 2)
    assert scores.confusion["negative"]["neutral"] == scores.confusion["neutral"]["neutral"] == 1


def test_opinions_match_by_overlap_once_each():
    gold = named(
        Entity("глава Чили Рой", "PER", ((0, 14),)),
        Entity("Перу", "PER", ((20, 24),)),
        Entity("он", "PER", ((24, 26),)),
        attitudes=(
            Attitude("глава Чили Рой", "Перу", "negative"),
            Attitude("Перу", "глава Чили Рой", "negative"),
            Attitude("он", "Перу", "positive"),
        ),
    )
    found = named(
        Entity("Чили", "GEO", ((6, 10),)),
        Entity("Рой", "PER", ((11, 14),)),
        Entity("Перу", "GEO", ((20, 24),)),
        attitudes=(
            Attitude("Чили", "Перу", "negative", 0.55),
            Attitude("Рой", "Перу", "negative", 0.95),
            Attitude("Перу", "Рой", "positive", 0.55),
        ),
    )
    scores = pairs.score(gold, found)
    assert (scores.gold_pairs, scores.named_gold_pairs) == (3, 2)
    assert (scores.precision, scores.recall) == approx((1 / 3, 1 / 2))
    assert {key: (b.count, b.precision) for key, b in scores.reliability.items()} == {
        "0.5-0.6": (2, 0),
        "0.9-1.0": (1, 1),
    }


@pytest.mark.parametrize(
    ("check", "expected"),
    [
        ("Королев>Чили:neg", True),
        ("Королев>Чили:pos", False),
        ("Королев>Чили:!pos", True),
        ("Королев>Чили:!neg", False),
        ("Королев>Чили:none", False),
        ("чили > королев: NONE", True),
        ("#Корол=1", True),
        ("#Корол=2", False),
        ("Neutral", True),
        ("mixed", False),
    ],
)
def test_checks(check, expected):
    (document,) = named(
        Entity("Иван Королёв", "PER", ()), attitudes=(Attitude("Иван Королёв", "Чили", "negative"),)
    )
    assert cases.holds(check, document) is expected


@pytest.mark.parametrize("expected", ["А>Б:yes", "", "good"])
def test_an_unreadable_check_names_its_line(tmp_path, expected):
    path = tmp_path / "cases.tsv"
    path.write_text(f"kind\ttext\texpected\na\tДа.\tmixed\na\tНет.\t{expected}\n", "utf-8")
    with pytest.raises(OttenokError, match="line 3: cannot read"):
        cases.read_cases(path)
