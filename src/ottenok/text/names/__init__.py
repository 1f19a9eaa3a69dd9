"""Names: their nominative forms, their aliases, and which mentions are one entity."""

from ottenok.text.names.borders import mend_borders
from ottenok.text.names.grouping import group_mentions
from ottenok.text.names.keys import country_of, is_state, name_key
from ottenok.text.names.people import gender_of
from ottenok.text.names.synonyms import Synonyms

__all__ = [
    "Synonyms",
    "country_of",
    "gender_of",
    "group_mentions",
    "is_state",
    "mend_borders",
    "name_key",
]
