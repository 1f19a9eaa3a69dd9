import re

import pytest

from ottenok.model.reader import with_anaphors
from ottenok.model.reading import Reading
from ottenok.pipeline.quotations import find_quotations, find_summaries
from ottenok.pipeline.references import resolve_references
from ottenok.pipeline.sentences import Assignment, read_passages, with_given_names
from ottenok.text.names import group_mentions
from ottenok.text.sentences import split_sentences


class MarkedNames:
    def encode(self, sentences):
        return sentences

    def read(self, words, names):
        return Reading((), mentions=with_anaphors(words, names))


def resolved(marked, kind="PER"):
    """Names stand in square brackets."""
    text = re.sub(r"[\[\]]", "", marked)
    found = enumerate(re.finditer(r"\[.*?]", marked))
    people = group_mentions(
        text, [(m.start() - 2 * n, m.end() - 2 * n - 2, kind) for n, m in found]
    )
    spans, reader = split_sentences(text), MarkedNames()
    assignment = Assignment(text, spans, with_given_names(reader, spans, people))
    [passages] = read_passages([assignment], reader, 1)
    resolve_references(text, passages, people)
    return text, passages, [person.name.split()[-1] for person in people]


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("[Вера Котова] встретила [Ивана Лосева]. Она устала, а он нет.", ["Котова", "Лосев"]),
        ("[Иван Лосев] принял [Петра Зуева]. Он был краток.", ["Лосев"]),
        ("[Вера Котова] дала интервью. По её словам, всё готово.", ["Котова"]),
        ("[Иван Лосев] выслушал [Петра Зуева] и похвалил его.", ["Зуев"]),
        ("[Иван Лосев] сказал, что [Пётр Зуев] его обманул.", ["Лосев"]),
        ("[Иван Лосев] дал интервью. «[Пётр Зуев] неправ», — сказал он.", ["Лосев"]),
        ("Сенатор [Иван Лосев] ушёл. [Пётр Зуев] остался. Так решил сенатор.", ["Лосев"]),
        ("[Пётр Зуев] внёс правки. [Иван Лосев] прочёл закон и отклонил его.", [None]),
        ("[Иван Лосев] промолчал. Она ушла.", [None]),
        ("[Иван Лосев] промолчал. Министр финансов ответил.", [None]),
    ],
)
def test_references(marked, expected):
    assert owners_of_references(*resolved(marked)[1:]) == expected


def owners_of_references(passages, names):
    owners = [
        owner
        for passage in passages
        for mention, owner in zip(passage.reading.mentions, passage.owners, strict=True)
        if mention.type is None
    ]
    return [None if owner is None else names[owner] for owner in owners]


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("[Исландия] сменила курс. Сейчас она молчит.", ["Исландия"]),
        ("[Гана] поддержала [Кению], а [Судан] её осудил.", ["Кения"]),
        ("В [Исландии] идёт реформа. Она нужна.", [None]),
        ("[Исландия] сменила курс. Он плох.", [None]),
    ],
)
def test_references_to_states(marked, expected):
    assert owners_of_references(*resolved(marked, "LOC")[1:]) == expected


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("«Всё плохо. Очень плохо. Хватит», — сказал [Иван Лосев].", [([0, 1], "Лосев")]),
        ('"Всё плохо. Хватит", - сказал [Иван Лосев].', [([0], "Лосев")]),
        ("[Вера Котова] сказала: «Всё плохо. Завод «Заря» стоит».", [([1], "Котова")]),
        ("[Вера Котова] выступила. «Всё плохо. Хватит», — сказала она.", [([1], "Котова")]),
        ("«Всё плохо. Хватит», — говорится в письме.", []),
        ("«Хватит», — сказал [Иван Лосев].", []),
    ],
)
def test_speakers(marked, expected):
    text, passages, names = resolved(marked)
    found = find_quotations(text, passages)
    assert [(list(q.sentences), names[q.speaker.entity]) for q in found] == expected


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        (
            "Главное из интервью [Веры Котовой]:\n\n▪️ Всё плохо. Очень.\n▪️ Хватит.\n\nКонец.",
            [[1, 2, 3]],
        ),
        ("[Вера Котова] купила:\n\n▪️ Хлеб.\n▪️ Соль.", []),
        ("Заявления [Веры Котовой] и [Ивана Лосева]:\n\n▪️ Всё плохо.", []),
    ],
)
def test_a_list_of_statements_is_its_speakers(marked, expected):
    text, passages, _ = resolved(marked)
    assert [list(q.sentences) for q in find_summaries(text, passages)] == expected
