"""Made-up sentences that do not repeat, so that no cache flatters a benchmark."""

import random
from collections.abc import Iterator
from itertools import count, product

_FIRST_NAMES = ("Иван", "Олег", "Павел", "Антон", "Борис", "Роман", "Глеб", "Денис")
_SYLLABLES = ("ба", "ве", "го", "ду", "за", "ки", "ло", "ма", "не", "пу", "ро", "си", "ту", "фе")
_STATES = ("Канаду", "Чили", "Индию", "Непал", "Польшу", "Австрию", "Египет", "Перу")
_VERBS = ("похвалил", "осудил", "поддержал", "посетил", "упомянул", "раскритиковал")


def people() -> list[str]:
    """38,416 names, each with a surname of its own."""
    surnames = ["".join(parts).title() + "нов" for parts in product(_SYLLABLES, repeat=4)]
    chance = random.Random(0)
    chance.shuffle(surnames)
    return [f"{chance.choice(_FIRST_NAMES)} {surname}" for surname in surnames]


def sentences(cast: int | None = None) -> Iterator[str]:
    """An endless run, about the first `cast` people."""
    chance, names = random.Random(0), people()[:cast]
    for number in count(1):
        who, verb, whom = map(chance.choice, (names, _VERBS, _STATES))
        yield f"{who} {verb} {whom} в своём {number}-м письме к читателям городской газеты."
