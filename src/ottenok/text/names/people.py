"""Which mentions are one person."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import exp
from typing import NamedTuple

from ottenok.document import Entity, Span
from ottenok.text.names.context import Context, contexts_of
from ottenok.text.names.endings import Gender
from ottenok.text.names.group import Group
from ottenok.text.names.personal import PARTICLES, is_initial, read_person, show_person
from ottenok.text.names.spelling import Words, case_fault, spell

_OTHER_FORM, _SAME_FORM = 3.0, 1.0  # How much a reading gains from the rest of the document.
_HOPELESS = 4.5  # No support makes up for this cost.
_SURE = 1.2  # The lead that one gender needs over the other.
_VERB = 24  # Characters between a subject and its object.
_RIVALS = 16  # Namesakes compared with a name; the limit keeps lists of people linear.

_Costs = dict[tuple[Words, Gender], float]
# For a nominative word and a gender: each form seen, whether in a full name, and how surely.
_Seen = dict[tuple[str, Gender], dict[tuple[str, bool], float]]


class _Mention(NamedTuple):
    span: Span
    written: Words
    words: Words
    gender: Gender | None


@dataclass(eq=False, slots=True)
class _Person:
    words: Words
    gender: Gender | None
    mentions: list[_Mention]


def group_people(text: str, spans: Sequence[Span]) -> list[Group]:
    mentions = _settle(text, spans)
    people = _people_by_name(mentions)
    # A lone surname or first name means whoever bore it last, or else will bear it first.
    bearers: dict[tuple[str, Gender | None], _Person] = {}
    for mention in reversed(mentions):
        if person := people.get(mention.words):
            bearers.update(dict.fromkeys(_short_names(person), person))
    for mention in mentions:
        person = people.get(mention.words)
        if person is None:
            word = _core(mention.words[0])
            person = bearers.get((word, mention.gender))
            person = person or people.setdefault(mention.words, _Person(mention.words, None, []))
        person.mentions.append(mention)
        if len(person.words) > 1:
            bearers.update(dict.fromkeys(_short_names(person), person))
    return [_group(person) for person in dict.fromkeys(people.values())]


def gender_of(entity: Entity, text: str) -> Gender | None:
    """A person's gender, from the name, its forms and the verbs beside it; None if unclear."""
    if entity.type != "PER":
        return None
    mentions = _settle(text, entity.mentions)
    name = _lower(spell(entity.name).words)
    votes = Counter(m.gender for m in mentions if m.gender and set(m.words) <= set(name))
    if len(votes) == 1 or votes["masc"] != votes["femn"]:
        return votes.most_common(1)[0][0]
    nominative = [r for r in read_person(name) if r.case == "nomn" and r.words == name]
    return _gender({(name, r.gender): r.cost for r in nominative}, name) if nominative else None


def _lower(words: Words) -> Words:
    return tuple(word.lower() for word in words)


def _settle(text: str, spans: Sequence[Span]) -> list[_Mention]:
    """Choose each mention's reading by its own form, its context, and the other mentions."""
    written = [spell(text[start:end]).words for start, end in spans]
    forms = list(map(_lower, written))
    contexts = contexts_of(text, spans)
    local = list(map(_costs, forms, contexts))
    seen: _Seen = defaultdict(dict)
    for form, costs in zip(forms, local, strict=True):
        total = sum(exp(-cost) for cost in costs.values())
        for (words, gender), cost in costs.items():
            chance = exp(-cost) / total
            for index in {0, len(words) - 1}:
                chances, source = seen[words[index], gender], (form[index], len(form) > 1)
                chances[source] = max(chance, chances.get(source, 0))
    mentions: list[_Mention] = []
    for span, spelling, form, costs, context in zip(
        spans, written, forms, local, contexts, strict=True
    ):
        totals = {reading: cost - _support(seen, form, *reading) for reading, cost in costs.items()}
        if context.is_object and mentions and span[0] - mentions[-1].span[1] < _VERB:
            for words, gender in totals:  # In «Белов похвалил Белову» they are two people.
                is_same = words == mentions[-1].words[-len(words) :]
                totals[words, gender] += is_same * (_OTHER_FORM if len(words) == 1 else _HOPELESS)
        words = min(totals, key=totals.__getitem__)[0]
        mentions.append(_Mention(span, spelling, words, _gender(costs, words)))
    return mentions


def _support(seen: _Seen, form: Words, words: Words, gender: Gender) -> float:
    own = form[-1], len(form) > 1
    last = max(
        chance * (_SAME_FORM if source == own else _OTHER_FORM)
        for source, chance in seen[words[-1], gender].items()
    )
    first = [chance for (other, _), chance in seen[words[0], gender].items() if other != form[0]]
    return last + (_OTHER_FORM * max(first, default=0) / 2 if len(form) > 1 else 0)


def _costs(form: Words, context: Context) -> _Costs:
    costs: _Costs = {}
    for words, gender, case, cost in read_person(form):
        cost += context.cost(case, gender)
        cost += 3 * (context.is_family and words[-1].endswith(("ских", "цких")))
        if cost < costs.get((words, gender), 1e9):
            costs[words, gender] = cost
    least = min(costs.values())
    return {reading: cost - least for reading, cost in costs.items() if cost < least + _HOPELESS}


def _gender(costs: _Costs, words: Words) -> Gender | None:
    lead = costs.get((words, "femn"), 99) - costs.get((words, "masc"), 99)
    if len(words) == 1 and abs(lead) < 2 * _SURE:  # The dictionary's Трамп may be a woman here.
        return None
    return "masc" if lead >= _SURE else "femn" if lead <= -_SURE else None


def _people_by_name(mentions: list[_Mention]) -> dict[Words, _Person]:
    """People with two words or more; a shorter name joins the one longer name that covers it."""
    genders: defaultdict[Words, Counter[Gender]] = defaultdict(Counter)
    for mention in mentions:
        if len(mention.words) > 1:
            genders[mention.words].update([mention.gender] if mention.gender else [])
    people: dict[Words, _Person] = {}
    by_word: defaultdict[str, list[_Person]] = defaultdict(list)
    for words in sorted(genders, key=_fullness, reverse=True):
        full = [_core(word) for word in words if not is_initial(word)]
        rivals = min((by_word[word] for word in full), key=len, default=[])
        person = next((p for p in rivals[:_RIVALS] if _covers(p.words, words)), None)
        if person is None:
            person = _Person(
                words, max(genders[words], key=genders[words].__getitem__, default=None), []
            )
            for word in full:
                by_word[word].append(person)
        people[words] = person
    return people


def _fullness(words: Words) -> tuple[int, int]:
    return sum(not is_initial(word) for word in words), len(words)


def _covers(longer: Words, shorter: Words) -> bool:
    spare = [_core(word) for word in longer]
    for word in shorter:
        if not is_initial(word):
            if _core(word) not in spare:
                return False
            spare.remove(_core(word))
    initials = [word[0] for word in shorter if is_initial(word)]
    # «В. В. Иванов» may be «Виктор Иванов», but «Б. Иванов» is not.
    return all(word[0] == letter for word, letter in zip(spare, initials, strict=False))


def _core(word: str) -> str:
    article, _, rest = word.partition("-")
    return rest if rest and article in PARTICLES else word


def _short_names(person: _Person) -> Iterator[tuple[str, Gender | None]]:
    genders: tuple[Gender, ...] = (person.gender,) if person.gender else ("masc", "femn")
    return ((_core(word), gender) for word in person.words for gender in (None, *genders))


def _group(person: _Person) -> Group:
    fullest = min(
        (mention for mention in person.mentions if mention.words == person.words),
        key=lambda mention: case_fault(mention.written),
    )
    name = show_person(fullest.written, fullest.words)
    return Group(name, {mention.span: " ".join(mention.words) for mention in person.mentions})
