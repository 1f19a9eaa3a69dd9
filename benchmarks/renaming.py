"""The same articles about other people and places: a model that reads keeps its score on them."""

from collections import defaultdict
from dataclasses import replace
from random import Random

from ottenok import Document, Entity
from ottenok.text.morphology import parses
from ottenok.train.synthetic.declension import CASES, decline

# Model-written. Entities of other kinds, such as plural ones, keep their names.
NAMES = {
    ("LOC", "femn"): "Аргентина Боливия Венгрия Гватемала Дания Замбия Исландия Кения Латвия "
    "Малайзия Намибия Панама Румыния Словения Танзания Уганда Финляндия Хорватия Эфиопия Ямайка",
    ("LOC", "masc"): "Бахрейн Бутан Габон Гондурас Йемен Камерун Кувейт Лаос Ливан Люксембург "
    "Мозамбик Нигер Оман Парагвай Сальвадор Сенегал Сингапур Уругвай Узбекистан Чад",
    ("PER", "masc"): "Абрамов Борисов Власов Громов Данилов Ершов Жданов Зимин Исаев Климов "
    "Лапшин Макаров Нестеров Осипов Панин Рябов Сомов Титов Уваров Фомин",
    ("PER", "femn"): "Агеева Быкова Гусева Демина Зуева Котова Лосева Минина",
    ("ORG", "masc"): "Автопром Союзснаб Трансбанк Уралмаш Энергосбыт Интерсоюз Главстрой",
}
GRAMMEMES = dict(zip(("nomn", "gent", "datv", "accs", "ablt", "loct"), CASES, strict=True))


def renamed(article: Document, random: Random) -> Document:
    """Entities keep their ids. Each mention gets the new name in the case that the old one had."""
    pools = {
        kind: random.sample(names.split(), len(names.split())) for kind, names in NAMES.items()
    }
    spellings = {}
    for entity in article.entities:
        tags = [parses(article.text[a:b].split()[-1])[0].tag for a, b in entity.mentions]
        kind = entity.type.replace("GEO", "LOC"), "femn" if "femn" in tags[0] else "masc"
        if "plur" in tags[0] or not (pool := pools.get(kind)):
            continue
        pool.insert(0, name := pool.pop())
        forms = decline(name)[0]
        for span, tag in zip(entity.mentions, tags, strict=True):
            spellings[span] = forms[CASES.index(GRAMMEMES.get(str(tag.case), CASES[0]))]
    text, done, mentions = "", 0, defaultdict(list)
    for (start, end), entity in sorted(
        (s, n) for n, e in enumerate(article.entities) for s in e.mentions
    ):
        if start >= done:
            text += article.text[done:start]
            written = spellings.get((start, end), article.text[start:end])
            mentions[entity].append((len(text), len(text) + len(written)))
            text, done = text + written, end
    entities = (Entity(e.name, e.type, tuple(mentions[n])) for n, e in enumerate(article.entities))
    return replace(
        article,
        text=text + article.text[done:],
        sentences=(),
        entities=tuple(e for e in entities if e.mentions),
    )
