"""Streets, which bear the names of people: «ул. Гоголя», «на проспекте Жукова»."""

import re
from collections.abc import Mapping

from ottenok.document import EntityType, Span
from ottenok.text.morphology import parses
from ottenok.text.names.group import Group
from ottenok.text.names.spelling import fold, show, spell

_STREET = re.compile(
    r"\b(?:(?P<short>(?:ул|просп|пер|пл|наб|бул|(?<!\bи )пр)\.|пр-к?т\.?|б-р)|улиц(?:[аыеу]|ей)"
    r"|(?:проспект|бульвар)(?:[аеу]|ом)?|переул(?:ок|к[аеу]|ком)|площад(?:[ьи]|ью)"
    r"|набережн(?:ая|ой|ую))\s*$",
    re.IGNORECASE,
)
_GENITIVE = ("а", "я", "ого")
_REACH = 16


def find_streets(text: str, types: Mapping[Span, EntityType]) -> dict[Span, Group]:
    """Each keeps its name as written. «На улице Иванов упал» and «улицы Лондона» have none."""
    streets = {}
    for (start, end), type in types.items():
        if type in ("PER", "LOC") and (kind := _STREET.search(text, max(0, start - _REACH), start)):
            words = spell(text[start:end]).words
            is_genitive = words[-1].lower().endswith(_GENITIVE)
            is_town = type == "LOC" and any("Geox" in p.tag for p in parses(words[-1]))
            is_likely = is_genitive and not is_town and (type == "LOC" or len(words) == 1)
            is_sure = kind["short"] or is_likely
            if is_sure and (is_genitive or type == "PER"):
                streets[start, end] = Group(show(words), {(start, end): fold(words)}, "LOC")
    return streets
