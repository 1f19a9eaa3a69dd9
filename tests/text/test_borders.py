"""Before the arrow are the tagger's [people] and {organisations}; after it, the mended names."""

import re
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ottenok.text.names import mend_borders
from ottenok.text.words import split_words, word_range


@pytest.mark.parametrize(
    "case",
    [
        "[Белов П.А]. обвинил [Орлова] [К.Е.] → Белов П.А.|Орлова К.Е.",
        "Спасибо [Беловой Т.]И. за всё → Беловой Т.И.",
        "Сменил [Белова] [А. С. Орлов] → Белова|А. С. Орлов",
        "С [Анной Беловой]-[Каменской] → Анной Беловой-Каменской",
        "Матч [Иван Белов]-[Олег Орлов] → Иван Белов|Олег Орлов",
        "Пакт [Белова]-[Орлова] → Белова|Орлова",
        "врач [белова] [анна петровна] и [Белова] [Анна] → белова анна петровна|Белова|Анна",
        "На {Яндекс}.{Маркете}, в Яндекс.{Лавке} → Яндекс.Маркете|Яндекс.Лавке",
        "В {Ленте}.ру → Ленте.ру",
        "Ушёл из {Зари}.{Луч} ждёт → Зари|Луч",
        'ООО "{Торговый дом} "{Ладога}" и {МВД} «{Луч}» → Торговый дом "Ладога"|МВД|Луч',
    ],
)
def test_borders(case):
    marked, expected = case.split(" → ")
    text = re.sub(r"[\[\]{}]", "", marked)
    words, names = split_words(text), []
    for index, name in enumerate(re.finditer(r"[\[{].*?[\]}]", marked)):
        span = name.start() - 2 * index, name.end() - 2 * index - 2
        names.append((*word_range(words, *span), "PER" if name[0][0] == "[" else "ORG"))
    found = [text[words[a].start : words[b - 1].end] for a, b, _ in mend_borders(words, names)]
    assert found == expected.split("|")


@given(
    st.lists(
        st.sampled_from(
            [*["Яндекс", "Белов", "белов", "анна", "А", "дом", "ру", ".", "-", "«", "»", '"'], " "]
        )
    ),
    st.data(),
)
def test_names_stay_ordered_and_lose_no_word(pieces, data):
    words = split_words("".join(pieces))
    edges = sorted(data.draw(st.sets(st.integers(0, len(words)))))
    types = st.sampled_from(["PER", "ORG", None])
    names = [(*span, type) for span in pairwise(edges) if (type := data.draw(types))]
    mended = mend_borders(words, names)
    assert all(left[1] <= right[0] for left, right in pairwise(mended))
    assert all(0 <= start < end <= len(words) for start, end, _ in mended)
    assert all(any(a <= start and end <= b for a, b, _ in mended) for start, end, _ in names)
