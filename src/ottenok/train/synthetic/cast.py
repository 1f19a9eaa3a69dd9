"""Random participants: a name with its title, a list of names, a pronoun."""

from dataclasses import dataclass
from functools import cache
from random import Random

from ottenok.document import EntityType
from ottenok.train.synthetic.declension import CASES, Forms, decline, decline_person, fixed, joined
from ottenok.train.synthetic.files import lists

_TYPES: dict[str, EntityType] = {"country": "GEO", "capital": "GEO", "city": "LOC"}
_GENDERS = {"m": "masc", "f": "femn", "n": "neut", "p": "plur"}
_PRONOUNS: dict[str, Forms] = {
    "masc": ("он", "его", "ему", "его", "им", "ём"),
    "femn": ("она", "её", "ей", "её", "ей", "ей"),
}
_SPEAKS_FOR = 0.55


@dataclass(frozen=True, slots=True)
class Name:
    nominative: str
    forms: Forms
    type: EntityType
    # How far the name shares the attitudes of the phrase that it stands in.
    share: float = 1.0
    is_anaphor: bool = False


@dataclass(frozen=True, slots=True)
class Phrase:
    parts: tuple[Forms | Name, ...]
    gender: str

    @property
    def names(self) -> list[Name]:
        return [part for part in self.parts if isinstance(part, Name)]

    @property
    def is_pronoun(self) -> bool:
        return isinstance(self.parts[0], Name) and self.parts[0].forms in _PRONOUNS.values()

    def shows(self, case: str) -> bool:
        """Whether the case can be told from the nominative."""
        forms = (part.forms if isinstance(part, Name) else part for part in self.parts)
        return any(form[0] != form[CASES.index(case)] for form in forms)


class Cast:
    def __init__(self, random: Random) -> None:
        self._random = random
        self._pools = lists("names.txt")

    def draw(self, role: str, *, single: bool, pronoun: bool) -> Phrase:
        """A phrase for a role; `names.txt` lists the pools that can play each."""
        if role == "surname":
            return self._surname()
        if not single and self._random.random() < 0.09:
            return self._list(role)
        pool = self._pick(f"role {role}")
        if pool.endswith("person") and self._random.random() < 0.12:
            return self._anaphor(pronoun)
        # A country that may be a place takes no «власти» before it.
        chance = 0 if role == "country" else 0.12 if pool == "country" else 0.35
        return self._phrase(pool, dressed=self._random.random() < chance)

    def _pick(self, pool: str) -> str:
        return self._random.choice(self._pools[pool])

    def _list(self, role: str) -> Phrase:
        pool = self._pick(f"role {role}")
        count = self._random.choice((2, 2, 2, 3, 3, 4))
        parts: list[Forms | Name] = []
        for index in range(count):
            if index:
                parts.append(fixed(" и " if index == count - 1 else ", "))
            parts += self._phrase(pool, dressed=False).parts
        return Phrase(tuple(parts), "plur")

    def _surname(self) -> Phrase:
        """A bare one: «Соколова» is a woman, or a man in the accusative."""
        gender, surname = self._random.choice(("masc", "femn")), self._pick("russian surname")
        surname = _feminine(surname) if gender == "femn" else surname
        forms = decline_person(surname, gender, russian_surname=True)
        return Phrase((Name(forms[0], forms, "PER"),), gender)

    def _anaphor(self, pronoun: bool) -> Phrase:
        if pronoun and self._random.random() < 0.7:
            gender = self._random.choice(("masc", "masc", "femn"))
            forms = _PRONOUNS[gender]
        else:
            forms, gender = decline(self._pick("anaphor"), animate=True)
        return Phrase((Name(forms[0], forms, "PER", is_anaphor=True),), gender)

    def _phrase(self, pool: str, dressed: bool) -> Phrase:
        if pool.endswith("person"):
            return self._person(pool, dressed)
        entry = self._pick(pool)
        forms, gender = _read(entry)
        is_quoted = entry.startswith("«")
        before: tuple[Forms, ...] = ()
        if dressed and f"before {pool}" in self._pools:
            # «власти» + genitive, or «компания» + nominative
            word, _, case = self._pick(f"before {pool}").partition("+")
            noun, gender = decline(word)
            before, forms = (noun, fixed(" ")), fixed(forms[CASES.index(case or "nom")])
        name = Name(_read(entry)[0][0], forms, _TYPES.get(pool, "ORG"))
        if is_quoted and (before or self._random.random() < 0.8):
            left, right = self._random.choice(("«»", "«»", '""'))
            return Phrase((*before, fixed(left), name, fixed(right)), gender)
        return Phrase((*before, name), gender)

    def _person(self, pool: str, dressed: bool) -> Phrase:
        gender = "femn" if self._random.random() < 0.3 else "masc"
        origin = self._random.choice(("russian", "foreign"))
        surname = self._pick(f"{origin} surname")
        if origin == "russian" and gender == "femn":
            surname = _feminine(surname)
        first = decline_person(self._pick(f"{origin} {gender}"), gender)
        last = decline_person(surname, gender, russian_surname=origin == "russian")
        short = first if pool == "private person" and not dressed else last
        forms = self._random.choice((joined(first, last), short))
        name = Name(forms[0], forms, "PER")
        if not dressed:
            return Phrase((name,), gender)
        title, _, employer = self._pick(f"before {pool}").partition("+")
        parts: list[Forms | Name] = [decline(title, animate=True)[0], fixed(" ")]
        if employer:
            for part in self._phrase(employer, dressed=False).parts:
                if isinstance(part, Name):
                    part = Name(part.nominative, fixed(part.forms[1]), part.type, _SPEAKS_FOR)
                parts.append(part)
            parts.append(fixed(" "))
        return Phrase((*parts, name), gender)


@cache
def _read(entry: str) -> tuple[Forms, str]:
    """A pool entry; one that ends in /m, /f, /n or /p has that gender and does not decline."""
    text, _, gender = entry.partition("/")
    text = text.strip("«»")
    return (fixed(text), _GENDERS[gender]) if gender else decline(text)


def _feminine(surname: str) -> str:
    if surname.endswith("кий"):
        return surname[:-2] + "ая"
    return surname + "а" if surname.endswith(("ов", "ев", "ёв", "ин", "ын")) else surname
