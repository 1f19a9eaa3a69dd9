"""From tagged mentions to a document's entities."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from ottenok.document import Entity, EntityType, Span
from ottenok.text.names.endings import stem
from ottenok.text.names.gazetteer import look_up, look_up_declined
from ottenok.text.names.group import Group
from ottenok.text.names.non_people import group_non_people
from ottenok.text.names.people import group_people
from ottenok.text.names.personal import roles
from ottenok.text.names.spelling import QUOTES, spell
from ottenok.text.names.synonyms import Synonyms
from ottenok.text.words import normalise


def group_mentions(
    text: str, mentions: Sequence[tuple[int, int, EntityType]], synonyms: Synonyms | None = None
) -> tuple[Entity, ...]:
    """Entities in order of first mention, with nominative names that are unique in the text."""
    types: dict[Span, EntityType] = {(start, end): type for start, end, type in sorted(mentions)}
    people = _find_people(text, types)
    groups = group_people(text, [span for span in types if span in people])
    for group in groups:
        group.type = "PER"
    groups += group_non_people(text, [span for span in types if span not in people])
    namesakes = defaultdict(list)
    for group in _rename(groups, synonyms) if synonyms else groups:
        namesakes[normalise(group.name).lower()].append(group)
    entities = (_entity(same, types) for same in namesakes.values())
    return tuple(sorted(entities, key=lambda entity: entity.mentions[0]))


def _entity(groups: list[Group], tagged: dict[Span, EntityType]) -> Entity:
    votes: Counter[EntityType] = Counter()
    for group in groups:
        for span in group.mentions:
            votes[group.type or ("ORG" if tagged[span] == "PER" else tagged[span])] += 1
    spans = sorted(span for group in groups for span in group.mentions)
    return Entity(groups[0].name, max(votes, key=votes.__getitem__), tuple(spans))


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
            yield Group(new or group.name, {span: name}, entry.type if entry else group.type)
