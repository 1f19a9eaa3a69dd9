"""States behind adjectives («турецкие войска»), and behind the officials who speak for them."""

from collections import defaultdict
from collections.abc import Sequence

from ottenok.document import Entity, Span
from ottenok.pipeline.passage import Passage
from ottenok.text.anaphors import is_office, state_of_adjective
from ottenok.text.names import Synonyms, name_key

_TITLE_LENGTH = 5
_OUT_OF_OFFICE = ("бывш", "экс", "будущ", "отставн", "кандидат")


def resolve_adjectives(
    passages: Sequence[Passage], entities: Sequence[Entity], synonyms: Synonyms | None
) -> tuple[Entity, ...]:
    """Fill in the adjectives' owners. Returns the states that only an adjective names, whose
    indices follow the entities'."""
    owners: dict[str, int] = {}
    unnamed: defaultdict[str, list[Span]] = defaultdict(list)
    for passage in passages:
        for index, mention in enumerate(passage.reading.mentions):
            word = passage.words[mention.start].text
            if mention.type or not (state := state_of_adjective(word.lower())):
                continue
            owners = owners or _by_key(passages, entities)
            name = (synonyms and synonyms.find(state)) or state
            key = name_key(name)
            passage.owners[index] = owner = owners.setdefault(key, len(entities) + len(unnamed))
            if owner >= len(entities):
                unnamed[name].append(passage.characters_of(mention))
    return tuple(Entity(name, "GEO", tuple(spans)) for name, spans in unnamed.items())


def principals(passages: Sequence[Passage], entities: Sequence[Entity]) -> dict[int, str]:
    """Whom each official speaks for, by «президент Чили Борич» or «чилийский президент Борич»."""
    found: dict[int, str] = {}
    for passage in passages:
        mentions = list(zip(passage.reading.mentions, passage.owners, strict=True))
        bodies = [
            (mention, entities[owner].name)
            for mention, owner in mentions
            if owner is not None and entities[owner].type in ("GEO", "ORG")
        ]
        for person, owner in mentions if bodies else ():
            if person.type != "PER" or owner is None:
                continue
            for body, name in bodies:
                if body.type and body.end == person.start:
                    title = passage.words[max(0, body.start - _TITLE_LENGTH) : body.start]
                elif not body.type and 0 < person.start - body.end <= 2:
                    title = passage.words[max(0, body.start - 1) : person.start]
                else:
                    continue
                if _is_in_office([word.text.lower() for word in title]):
                    found.setdefault(owner, name)
    return found


def _is_in_office(title: Sequence[str]) -> bool:
    offices = [index for index, word in enumerate(title) if is_office(word)]
    return bool(offices) and not any(
        word.startswith(_OUT_OF_OFFICE) or word in (",", "и")
        for word in (*title[offices[-1] :], *(w for w in title[: offices[-1]][-3:] if len(w) > 1))
    )


def _by_key(passages: Sequence[Passage], entities: Sequence[Entity]) -> dict[str, int]:
    """The name of a given entity may be a mere id, so its spellings count too."""
    spellings = {
        passage.words[mention.start].text: owner
        for passage in passages
        for mention, owner in zip(passage.reading.mentions, passage.owners, strict=True)
        if mention.type in ("GEO", "LOC") and mention.end - mention.start == 1 and owner is not None
    }
    names = {e.name: index for index, e in enumerate(entities) if e.type != "PER"}
    return {name_key(name): owner for name, owner in (spellings | names).items()}
