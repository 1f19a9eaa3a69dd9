"""How names decline, for the many that the dictionary lacks."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

Gender = Literal["masc", "femn"]
GENDERS: tuple[Gender, ...] = ("masc", "femn")
CASES = ("nomn", "gent", "datv", "accs", "ablt", "loct")


class Paradigm(NamedTuple):
    kind: Literal["possessive", "adjective", "noun"]
    gender: Gender
    stem: str
    """A pattern for the end of the stem."""
    endings: str
    """In the order of CASES, with 0 for none."""
    cost: float
    """How unusual such names are. Every cost in this package is roughly a negative log chance."""


_HARD = "[бвгджзклмнпрстфхцчшщ]"
_PARADIGMS = (
    Paradigm("possessive", "masc", "..(ов|ев|ин|ын)", "0 а у а ым е", 0),
    Paradigm("possessive", "femn", "..(ов|ев|ин|ын)", "а ой ой у ой ой", 0.3),
    Paradigm("adjective", "masc", "[сц]к", "ий ого ому ого им ом", -1),
    Paradigm("adjective", "masc", "..[гкх]", "ий ого ому ого им ом", 0.5),
    Paradigm("adjective", "masc", "..[жчшщн]", "ий его ему его им ем", 0.5),
    Paradigm("adjective", "masc", "..[бвдзлмнпрст]", "ый ого ому ого ым ом", 0),
    Paradigm("adjective", "masc", ".." + _HARD, "ой ого ому ого ым/им ом", 1.2),
    Paradigm("adjective", "femn", "[сц]к", "ая ой ой ую ой ой", -1),
    Paradigm("adjective", "femn", ".." + _HARD, "ая ой/ей ой/ей ую ой/ей ой/ей", 1.2),
    Paradigm("noun", "masc", ".[бвгдзклмнпрстфх]", "0 а у а ом е", 0.3),
    Paradigm("noun", "masc", ".[жцчшщ]", "0 а у а ем/ом е", 0.3),
    Paradigm("noun", "masc", "." + _HARD, "ь я ю я ем е", 0.5),
    Paradigm("noun", "masc", ".(?<![сц]к)[аеоуыэюя]", "й я ю я ем е", 0.7),
    Paradigm("noun", "masc", ".и", "й я ю я ем и", 0.9),
    *(
        Paradigm("noun", gender, stem, endings, 1.3 if gender == "masc" else 1)
        for gender in GENDERS
        for stem, endings in [
            (".[бвдзлмнпрстфц]", "а ы е у ой/ей е"),
            (".[гкхжчшщ]", "а и е у ой/ей е"),
            (".[бвдзлмнпрстфьйеао]", "я и е ю ей е"),
            (".и", "я и и ю ей и"),
        ]
    ),
)
_FIXED = re.compile("(?:[оиуюэ]|ых|их|[аеиоу]а)$")
_ENDING = re.compile("(?<=...)(?:ого|его|ому|ему|[ыиое][йм]|[ыи]х|ая|ую|[аяуюеыиьй])$")


def undo_ending(word: str) -> Iterator[tuple[str, str, Paradigm]]:
    """Every nominative that a lower-case word could be a form of, with the case."""
    for size in range(min(4, len(word))):
        stem, ending = word[: len(word) - size], word[len(word) - size :]
        for pattern, nominative, case, paradigm in _by_ending().get(ending, ()):
            if pattern.search(stem[-4:]):
                yield stem + nominative, case, paradigm


def fixed_cost(word: str) -> float:
    """The cost of taking a masculine name for one that never declines."""
    if _FIXED.search(word):
        return 1.1 if word[-1] in "ую" else 0.3
    return {"е": 1.1, "ы": 2.5}.get(word[-1], 5)


def stem(word: str) -> str:
    """The word without anything that looks like an ending."""
    return _ENDING.sub("", word)


@lru_cache(maxsize=1)
def _by_ending() -> dict[str, list[tuple[re.Pattern[str], str, str, Paradigm]]]:
    table: dict[str, list[tuple[re.Pattern[str], str, str, Paradigm]]] = {}
    for paradigm in _PARADIGMS:
        pattern = re.compile(paradigm.stem + "$")
        forms = [form.strip("0") for form in paradigm.endings.split()]
        for case, variants in zip(CASES, forms, strict=True):
            for ending in variants.split("/"):
                table.setdefault(ending, []).append((pattern, forms[0], case, paradigm))
    return table
