"""What a trusted pair list says about the pairs of one document."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import product

from ottenok.document import Entity, Sign
from ottenok.text.names import name_key

Known = Callable[[int, int], Sign | None]
"""From the indices of a subject and an object."""

_SPELLINGS = 20


def known_signs(
    trusted: Mapping[tuple[str, str], Sign], text: str, entities: Sequence[Entity]
) -> Known:
    @cache
    def keys(index: int) -> list[str]:
        # The name of a given entity may be a mere id.
        entity = entities[index]
        written = (text[start:end] for start, end in entity.mentions[:_SPELLINGS])
        return list(dict.fromkeys(map(name_key, (entity.name, *written))))

    def known(subject: int, target: int) -> Sign | None:
        pairs = product(keys(subject), keys(target))
        return next((trusted[pair] for pair in pairs if pair in trusted), None)

    return known
