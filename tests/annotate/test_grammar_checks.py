import pytest

from ottenok.annotate.grammar_checks import doubt
from ottenok.annotate.titles import find_pairs
from ottenok.text.frames import Lexicon
from ottenok.text.words import split_words

# Each title is judged by the pair of its first and last names.
CASES = {
    None: [
        "Канада осудила Чили",
        "«Рассвет» осудил Чили",
        "Канада не поддержала Чили",
        "Канада отказалась поддержать Чили",
        "Канада, Перу и Куба осудили Чили",
        "Канада намерена ввести новые санкции против Чили",
        "Глава МИД Канады раскритиковал власти Чили",
        "Дронов возмущён «Ромашкой»",
        "Трудный выбор: мэр Дронов поблагодарил Белова за помощь",
    ],
    "a question or a condition": ["Канада осудит Чили?", "Если бы Канада осудила Чили"],
    "a common word for a name": ["Рассвет осудил Чили"],
    "a weak frame": ["Канада обыграла Чили", "Канада не осудила Чили"],
    "two clauses": ["Канада: пора осудить Чили", "Дронов заявил, что надо осудить Чили"],
    "a third party": ["Канада обвинила Перу в давлении со стороны Чили"],
    "not the subject's act": [
        "Дронов арестован Канадой",
        "Дронов прокомментировал санкции против Чили",
    ],
    "the subject is not the agent": [
        "Канаду осудила Куба",
        "Иран осудила Куба",
        "Шевченко выслали с Кубы",
        "Житель Канады ограбил Белова",
    ],
    "the object is not the target": ["Канада арестовала жителя Чили"],
}


@pytest.mark.parametrize(("reason", "title"), [(r, t) for r in CASES for t in CASES[r]])
def test_doubts(recognise, reason, title):
    words, entities = split_words(title), recognise(title)
    pairs = find_pairs(words, Lexicon.load().find(words), entities)
    (pair,) = (
        p for p in pairs if (p.subject.entity, p.object.entity) == (entities[0], entities[-1])
    )
    assert doubt(words, pair, entities) == reason
