import pytest

from ottenok.document import Entity
from ottenok.pipeline.attitudes import cases_of, decide
from ottenok.pipeline.background import known_signs
from ottenok.pipeline.merging import Case, LearnedMerge, stated, vote
from ottenok.pipeline.passage import Finding
from ottenok.text.names import name_key

merge = LearnedMerge()


def case(*chances):
    return Case([Finding(0, 1, n, *signs, (0, 1)) for n, signs in enumerate(chances)], 1, 1)


def test_weak_sentences_add_up():
    assert merge(case((0, 0.3)), None) is None
    assert merge(case((0, 0.3), (0, 0.3)), None) == ("negative", pytest.approx(0.51))


def test_the_opposite_sign_lowers_the_confidence():
    assert merge(case((0.9, 0), (0, 0.6)), None) == ("positive", pytest.approx(0.54))


def test_a_known_sign_promotes_only_a_doubtful_pair():
    assert merge(case((0, 0.3)), "negative") == ("negative", pytest.approx(0.3))
    assert merge(case((0.01, 0.01)), "negative") is None


def test_a_known_sign_neither_overrides_nor_inflates_a_stated_one():
    firm = case((0.6, 0.3))
    assert merge(firm, "negative") == merge(firm, "positive") == merge(firm, None)


def test_neutral_contexts_vote_too():
    assert vote(case((0.9, 0), (0.8, 0), (0, 0.9)), None) == ("positive", pytest.approx(2 / 3))
    assert vote(case((0.9, 0), (0.1, 0), (0, 0.1)), None) is None


def test_a_given_entity_is_looked_up_by_its_mentions():
    entities = [Entity("17", "LOC", ((0, 2),)), Entity("18", "LOC", ((5, 12),))]
    known = known_signs(
        {(name_key("Россия"), name_key("Мексика")): "positive"}, "РФ о Мексике", entities
    )
    assert (known(0, 1), known(1, 0)) == ("positive", None)


@pytest.mark.parametrize(("reverse", "count"), [(0.3, 1), (0.6, 2)])
def test_a_faint_reverse_of_a_firm_attitude_is_dropped(reverse, count):
    entities = [Entity("Перу", "GEO", ((0, 4),)), Entity("Чили", "GEO", ((5, 9),))]
    findings = [Finding(0, 1, 0, 0, 0.95, (0, 2)), Finding(1, 0, 0, 0, reverse, (0, 2))]
    found = decide(cases_of(findings, entities), entities, LearnedMerge(threshold=0.2), None)
    assert sorted(found) == [(0, 1), (1, 0)][:count]


def test_many_faint_sentences_state_nothing():
    assert stated(0.5, case(*[(0, 0.3)] * 9), None) is None
    assert stated(0.5, case((0, 0.8)), None) == ("negative", pytest.approx(0.8))


def test_a_second_sentence_adds_to_the_first():
    assert stated(0.5, case((0, 0.45)), None) is None
    assert stated(0.5, case((0, 0.45), (0, 0.4)), None) == ("negative", pytest.approx(0.549))
