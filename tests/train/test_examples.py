import pytest

from ottenok.corpora.labels import one_sentence
from ottenok.document import Document, Entity, Opinion, Sentence
from ottenok.model.outputs import IMPLIED, NONE, STATED, TONE
from ottenok.nn.example import LabelledExpression
from ottenok.train.examples import WEAK, examples_of

TEXT = "Перу спорит с Чили из-за «Союза»"
PERU, QUARRELS, CHILE, WHY, ROCKET = (0, 4), (5, 11), (14, 18), (19, 32), (26, 31)
ENTITIES = (
    Entity("Перу", "GEO", (PERU,)),
    Entity("Чили", "GEO", (CHILE,)),
    Entity("Союз", "PRODUCT", (ROCKET,)),
)
TASKS = ("opinions", "stated", "implied", "tone")
AGAINST = 1


def opinion(holder, target, share=1.0, label="negative", reason=None):
    return Opinion(0, label, share, holder, target, QUARRELS, None, reason)


def example(*opinions, tasks=TASKS):
    [found] = examples_of(one_sentence(TEXT, entities=ENTITIES, opinions=opinions), tasks)
    return found


def test_an_opinion_between_parties_is_an_attitude_one_way():
    found = example(opinion(PERU, CHILE, reason=WHY))
    roles = ((3, 4),), ((0, 1),), ((4, len(found.words)),)
    assert found.expressions == (LabelledExpression((1, 2), "negative", 1.0, roles, False),)
    assert found.relations[0, 1, [STATED, IMPLIED], AGAINST].tolist() == [1, 1]
    assert found.relations[1, 0, [STATED, IMPLIED], NONE].tolist() == [1, 1]
    assert found.relations[..., TONE, AGAINST].diagonal().tolist() == [0, 1, 0]


def test_a_pair_given_both_ways_is_one_mutual_expression():
    found = example(opinion(PERU, CHILE), opinion(CHILE, PERU))
    roles = ((3, 4),), ((0, 1),), ()
    assert found.expressions == (LabelledExpression((1, 2), "negative", 1.0, roles, True),)
    assert found.relations[:2, :2, STATED, AGAINST].tolist() == [[0, 1], [1, 0]]
    assert found.relations[..., TONE, AGAINST].diagonal().tolist() == [1, 1, 0]


def test_a_weak_opinion_is_implied_rather_than_stated():
    found = example(opinion(PERU, CHILE, WEAK))
    assert found.expressions[0].share == WEAK
    stated, implied = found.relations[0, 1, [STATED, IMPLIED]]
    assert 0 < stated[AGAINST] < 0.5 < implied[AGAINST] < 1
    assert (stated.sum(), implied.sum()) == pytest.approx((1, 1))
    assert found.relations[1, 1, TONE] == pytest.approx([0, WEAK, 1 - WEAK])


def test_a_product_has_a_tone_and_is_no_party():
    found = example(opinion(PERU, ROCKET))
    assert not found.relations[..., [STATED, IMPLIED], :NONE].any()
    assert found.relations[2, 2, TONE, AGAINST] == 1


def test_both_signs_share_a_tone():
    found = example(opinion(None, CHILE), opinion(None, CHILE, label="positive"))
    assert found.relations[1, 1, TONE].tolist() == [0.5, 0.5, 0]


def test_no_opinions_is_a_label_only_where_the_corpus_marks_them():
    assert example().expressions == ()
    assert example(opinion(PERU, CHILE), tasks=["sentiment"]).expressions is None
    assert example(opinion(PERU, CHILE), tasks=["opinions"]).relations is None


def test_a_holder_in_another_sentence_is_left_out():
    said = Opinion(1, "negative", 1.0, (0, 3), (13, 17), (18, 22))
    sentences = Sentence(0, 11), Sentence(12, 24)
    document = Document("Ким заявил. «Чили лжёт».", sentences=sentences, opinions=(said,))
    first, second = examples_of(document, TASKS)
    assert first.expressions == ()
    assert second.expressions == (LabelledExpression((2, 3), "negative", 1.0, (((1, 2),), (), ())),)
