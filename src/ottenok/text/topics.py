"""The topic that an opinion's target belongs to."""

from collections.abc import Sequence

from ottenok.text.morphology import lemma, parses


def topic_of(words: Sequence[str]) -> str | None:
    """The key noun in the nominative; None for a pronoun, or with no noun."""
    nouns = (word for word in words if parses(word)[0].tag.POS == "NOUN")
    return next(map(lemma, nouns), None)
