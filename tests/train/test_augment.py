from itertools import accumulate, pairwise
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from ottenok.model.reading import Mention
from ottenok.nn.example import Example, LabelledExpression
from ottenok.train.augment import Augmenter

NAMES = {
    ("Канада",): "LOC",
    ("Новая", "Зеландия"): "LOC",
    ("Южная", "Африканская", "Республика"): "LOC",
    ("Иван",): "PER",
    ("Иван", "Петров"): "PER",
}
PHRASES = [("осудил",), ("очень", "плохо"), ("плохо", ",", "но", "быстро"), ("кран",)]
MARKS = [(",",), (".",), (":",)]
AUGMENT = Augmenter(Example(n, (Mention(0, len(n), kind),)) for n, kind in NAMES.items())


@st.composite
def examples(draw):
    """Names, phrases and marks in any order. Every place is a whole name or phrase."""
    parts = draw(st.lists(st.sampled_from([*NAMES, *PHRASES, *MARKS]), max_size=8))
    parts.insert(draw(st.integers(0, len(parts))), PHRASES[0])
    spans = dict(zip(pairwise([0, *accumulate(map(len, parts))]), parts, strict=True))
    places = st.sampled_from([span for span, part in spans.items() if part not in MARKS])
    roles = st.tuples(*[st.lists(places, max_size=2).map(tuple)] * 3)
    expression = st.builds(LabelledExpression, places, st.just("negative"), st.just(1.0), roles)
    return Example(
        tuple(word for part in parts for word in part),
        tuple(Mention(*span, NAMES[part]) for span, part in spans.items() if part in NAMES),
        expressions=tuple(draw(st.lists(expression, max_size=3))),
    )


def letters(words):
    return [word.lower() for word in words if word.isalpha()]


def meaning(example):
    """Each place as the number of its mention, or else as its words."""
    numbers = {mention[:2]: number for number, mention in enumerate(example.mentions)}
    return [
        [[numbers.get(s, letters(example.words[slice(*s)])) for s in spans] for spans in places]
        for expression in example.expressions
        for places in [([expression.span], *expression.roles)]
    ]


@given(examples(), st.integers(0, 1000))
def test_labels_stay_on_their_words(example, seed):
    kinds, random = {" ".join(letters(name)): kind for name, kind in NAMES.items()}, Random(seed)
    for _ in range(100):  # Some changes come once in fifty times.
        changed = AUGMENT(example, 0.5, random)
        assert meaning(changed) == meaning(example)
        names = [" ".join(changed.words[a:b]).lower() for a, b, _ in changed.mentions]
        assert [kinds[name] for name in names] == [mention.type for mention in example.mentions]


def test_names_letter_case_and_marks_all_change():
    example = Example(("Канада", ",", "увы", "."), (Mention(0, 1, "LOC"),))
    random = Random(0)
    seen = {" ".join(AUGMENT(example, 0.5, random).words) for _ in range(1000)}
    assert seen >= {"Новая Зеландия , увы .", "КАНАДА , УВЫ .", "Канада увы", "Канада , увы"}


@given(examples(), st.data())
def test_rewording_leaves_no_place_empty_or_outside(example, data):
    size = len(example.words)
    counts = data.draw(st.lists(st.integers(0, 2), min_size=size, max_size=size).filter(any))
    words = [word for word, count in zip(example.words, counts, strict=True) for _ in range(count)]
    changed = example.reworded(words, [0, *accumulate(counts)])

    def places(of):
        roles = (span for e in of.expressions for role in e.roles for span in role)
        return [*(m[:2] for m in of.mentions), *(e.span for e in of.expressions), *roles]

    for (a, b), (start, end) in zip(places(example), places(changed), strict=True):
        assert 0 <= start < end <= len(words)
        if kept := [example.words[n] for n in range(a, b) for _ in range(counts[n])]:
            assert words[start:end] == kept
