import re
from random import Random

import pytest

from ottenok.errors import OttenokError
from ottenok.train.examples import WEAK
from ottenok.train.synthetic.attitudes import fill, generate, templates
from ottenok.train.synthetic.cast import Cast
from ottenok.train.synthetic.clauses import Unfit
from ottenok.train.synthetic.declension import agree, decline, decline_person, preposition_before


@pytest.fixture(scope="module")
def documents():
    return list(generate(1500, 0, "train"))


def filled(template, split="train", seed=0):
    random = Random(seed)
    for _ in range(200):
        try:
            return fill(template, "kind", split, Cast(random), random)
        except Unfit:
            continue
    pytest.fail(f"nothing fits {template}")


def test_a_seed_fixes_the_output(documents):
    assert list(generate(1500, 0, "train")) == documents
    assert list(generate(20, 1, "train")) != list(generate(20, 2, "train"))


def test_names_have_exact_spans_and_attitudes_join_them(documents):
    for document in documents:
        names = [entity.name for entity in document.entities]
        assert len(set(names)) == len(names)
        assert set(document.meta["anaphors"]) <= set(names)
        for attitude in document.attitudes:
            assert attitude.subject != attitude.object
            assert {attitude.subject, attitude.object} <= set(names)
        for entity in document.entities:
            for start, end in entity.mentions:
                assert re.fullmatch(r"\w[\w .-]*\w", document.text[start:end])
                outside = document.text[start - 1 : start] + document.text[end : end + 1]
                assert not re.search(r"[а-яa-z]", outside, re.I)


def test_alike_names_hide_their_case():
    for seed in range(30):
        document = filled("{J} J~осудил {K:acc}. => J-K J=alike K=alike", seed=seed)
        assert all(entity.name in document.text for entity in document.entities)


def test_about_a_quarter_state_no_attitude(documents):
    assert 0.18 < sum(not d.attitudes for d in documents) / len(documents) < 0.32


@pytest.mark.parametrize("split", ["train", "test"])
def test_every_template_gives_clean_text(split):
    for lines in templates(split).values():
        for template in lines:
            text = filled(template, split).text
            assert not re.search(r"[{}<>\[\]@~|$]|  | ,", text), template


def test_the_splits_share_no_template_or_predicate(documents):
    def lines(split):
        return {line for group in templates(split).values() for line in group}

    def verbs(sample):
        return {verb for document in sample for verb in document.meta["predicates"]}

    held_out = verbs(generate(500, 0, "test"))
    assert held_out
    assert not held_out & verbs(documents)
    assert not lines("train") & lines("test")


def test_an_unknown_split_is_refused():
    with pytest.raises(OttenokError, match="train or test"):
        next(generate(1, 0, "dev"))


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        ("<neg J K past SVO>", [(0, 1, "negative")]),
        ("<neg J K past OVS>", [(1, 0, "negative")]),
        ("<converse-pos J K past SVO>", [(1, 0, "positive")]),
        ("<pos J K past SVO not>", [(0, 1, "negative")]),
        ("<neg J K past SVO not>", []),
        ("<mutual-neg J K past SV>", [(0, 1, "negative"), (1, 0, "negative")]),
    ],
)
def test_labels_follow_the_construction(template, expected):
    document = filled(template)
    place = {entity.name: index for index, entity in enumerate(document.entities)}
    assert [(place[a.subject], place[a.object], a.label) for a in document.attitudes] == expected


def test_a_country_weakly_shares_its_officials_attitude():
    samples = (filled("{P} P~осудил {J:acc}. => P-J", seed=seed) for seed in range(200))
    document = next(d for d in samples if len(d.entities) == 3)
    assert [attitude.confidence for attitude in document.attitudes] == [WEAK, 1.0]


def test_grammar():
    assert decline("Новая Зеландия")[0][3] == "Новую Зеландию"
    assert decline("Совет Европы")[0][4] == "Советом Европы"
    assert decline_person("Зимина", "femn", russian_surname=True)[2] == "Зиминой"
    assert decline_person("Смит", "femn")[2] == "Смит"
    assert [agree("помог", "femn"), agree("хвалит", "plur")] == ["помогла", "хвалят"]
    assert preposition_before("с", "Швецией") == "со"
    assert preposition_before("о", "«Орионе»") == "об"
