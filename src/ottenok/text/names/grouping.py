"""From tagged mentions to a document's entities."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from ottenok.document import PARTY_TYPES, Entity, EntityType, Span
from ottenok.text.names.endings import stem
from ottenok.text.names.gazetteer import look_up, look_up_declined
from ottenok.text.names.group import Group
from ottenok.text.names.non_people import group_non_people
from ottenok.text.names.people import group_people
from ottenok.text.names.personal import roles
from ottenok.text.names.spelling import QUOTES, spell
from ottenok.text.names.streets import find_streets
from ottenok.text.names.synonyms import Synonyms
from ottenok.text.names.things import group_things
from ottenok.text.squeezed import Squeezed
from ottenok.text.words import normalise


def group_mentions(
    text: str,
    mentions: Sequence[tuple[int, int, EntityType]],
    synonyms: Synonyms | None = None,
    listed: Mapping[Span, str] | None = None,
) -> tuple[Entity, ...]:
    """Entities in order of first mention, with nominative names that are unique in the text.

    `listed` gives the spans that a watchlist found, with the names that their entities must have.
    Those that are not among the mentions count as organisations.
    """
    listed = listed or {}
    tagged: dict[Span, EntityType] = dict.fromkeys(listed, "ORG")
    tagged |= {(start, end): type for start, end, type in sorted(mentions)}
    squeezed = Squeezed(text)
    if len(squeezed.text) == len(text):
        return _entities(text, tagged, synonyms, listed)
    # The rules look at a name's neighbours, which blanked markup would hide.
    sources = defaultdict(list)
    for span in sorted(tagged):
        sources[squeezed.reduce(span)].append(span)
    types = {span: tagged[found[0]] for span, found in sources.items()}
    titles = {squeezed.reduce(span): title for span, title in listed.items()}
    entities = (
        replace(entity, mentions=tuple(sorted(s for at in entity.mentions for s in sources[at])))
        for entity in _entities(squeezed.text, types, synonyms, titles)
    )
    return tuple(sorted(entities, key=lambda entity: entity.mentions[0]))


def _entities(
    text: str, tagged: dict[Span, EntityType], synonyms: Synonyms | None, listed: Mapping[Span, str]
) -> tuple[Entity, ...]:
    types = dict(sorted(tagged.items()))
    streets = find_streets(text, types)
    types |= dict.fromkeys(streets, "LOC")
    things = _find_things(text, types)
    parties = {span: types[span] for span in types if span not in things and span not in streets}
    people = _find_people(text, parties)
    groups = group_people(text, [span for span in parties if span in people])
    for group in groups:
        group.type = "PER"
    groups += group_non_people(text, [span for span in parties if span not in people])
    groups += _apart([*streets.values(), *group_things(text, things)], groups)
    titles = _titles(groups, listed)
    if synonyms:
        groups = list(_rename(groups, synonyms))
    namesakes = defaultdict(list)
    for group in _under_titles(groups, titles) if titles else groups:
        namesakes[_key(group)].append(group)
    entities = (_entity(same, types) for same in namesakes.values())
    return tuple(sorted(entities, key=lambda entity: entity.mentions[0]))


def _key(group: Group) -> str:
    return normalise(group.name).lower()


def _entity(groups: list[Group], tagged: dict[Span, EntityType]) -> Entity:
    votes: Counter[EntityType] = Counter()
    for group in groups:
        for span in group.mentions:
            votes[group.type or ("ORG" if tagged[span] == "PER" else tagged[span])] += 1
    if any(type not in PARTY_TYPES for type in votes):
        del votes["PER"]
    spans = sorted(span for group in groups for span in group.mentions)
    return Entity(groups[0].name, max(votes, key=votes.__getitem__), tuple(spans))


def _find_things(text: str, types: dict[Span, EntityType]) -> dict[Span, EntityType]:
    """Products and events, with a lone «Логан» that was taken for a man beside «Рено Логан»."""
    things = {span: type for span, type in types.items() if type not in PARTY_TYPES}
    if not things:
        return things
    stems = {span: _stems(text[span[0] : span[1]]) for span in types}
    people = [span for span, type in types.items() if type == "PER"]
    balance = Counter(stems[span][-1] for span, type in things.items() if type == "PRODUCT")
    products = set(balance).difference(*(stems[span] for span in people if len(stems[span]) > 1))
    balance.subtract(stems[span][-1] for span in people)
    for span in people:
        if stems[span][-1] in products and balance[stems[span][-1]] >= 0:
            things[span] = "PRODUCT"
    return dict(sorted(things.items()))


def _apart(things: list[Group], parties: list[Group]) -> list[Group]:
    """The cruiser «Москва» keeps its quotes, if the text has the city too."""
    taken = {_key(group) for group in parties if group.type in ("PER", "GEO")} if things else ()
    return [replace(g, name=f"«{g.name}»") if _key(g) in taken else g for g in things]


def _titles(groups: list[Group], listed: Mapping[Span, str]) -> dict[Span, str]:
    """A listed mention takes along the rest of its group: «Белов» follows «Иван Белов»."""
    titles = dict(listed)
    for group in groups if listed else ():
        if len(found := {listed[span] for span in group.mentions if span in listed}) == 1:
            titles |= dict.fromkeys(group.mentions, found.pop())
    return titles


def _under_titles(groups: list[Group], titles: Mapping[Span, str]) -> list[Group]:
    """Titled groups come first, so that they name their entities."""
    single = [
        Group(titles.get(span, group.name), {span: name}, group.type)
        for group in groups
        for span, name in group.mentions.items()
    ]
    return sorted(single, key=lambda group: titles.keys().isdisjoint(group.mentions))


def _find_people(text: str, types: dict[Span, EntityType]) -> set[Span]:
    """Overrule the tagger where the gazetteer or the name's other mentions contradict it."""
    stems = {span: _stems(text[span[0] : span[1]]) for span in types}
    balance: Counter[tuple[str, ...]] = Counter()
    surnames = set()
    for span, type in types.items():
        balance[stems[span]] += 1 if type == "PER" else -1
        if type == "PER" and len(stems[span]) > 1:
            surnames.add(stems[span][-1:])
    people = set()
    for (start, end), type in types.items():
        key = stems[start, end]
        if type != "PER" and key not in surnames and balance[key] <= 0:
            continue
        words = spell(text[start:end]).words
        is_full_name = len(words) > 1 and "Name" in roles(words[0].lower())
        if not is_full_name and look_up_declined(words):  # Вашингтон and София may be either.
            is_person = type == "PER" and (key in surnames or bool(roles(words[0].lower())))
        elif type == "PER":
            is_person = key in surnames or balance[key] >= 0
        else:
            is_person = not (start and text[start - 1] in QUOTES and balance[key] <= 0)
        if is_person:
            people.add((start, end))
    return people


@lru_cache(maxsize=8_000)
def _stems(name: str) -> tuple[str, ...]:
    return tuple(stem(word.lower()) for word in spell(name).words)


def _rename(groups: list[Group], synonyms: Synonyms) -> Iterator[Group]:
    """Move each mention to the user's group for its own form, or else for its entity's name."""
    titles = [synonyms.find(group.name) for group in groups]
    # A surname in the file does not pull a namesake into the group of someone it names in full.
    taken = {title for g, title in zip(groups, titles, strict=True) if " " in g.name}
    for group, title in zip(groups, titles, strict=True):
        own = {span: synonyms.find(name) for span, name in group.mentions.items()}
        if group.type == "PER" and title:  # A lone surname stays with its full name.
            own = dict.fromkeys(own)
        elif title is None and group.type in ("PER", None):
            title = next((found for found in own.values() if found and found not in taken), None)
        for span, name in group.mentions.items():
            new = own[span] or title
            entry = look_up(new.lower()) if new else None
            is_retyped = entry and group.type in (None, *PARTY_TYPES)
            type = entry.type if entry and is_retyped else group.type
            yield Group(new or group.name, {span: name}, type)
