"""Whether a full stop after a word only shortens it."""

from functools import lru_cache

from ottenok.text.characters import word_set
from ottenok.text.morphology import is_known, parses

# Shortened words that are also whole ones, or that stand before a name. razdel has others.
_BEFORE_NAME = word_set("""
    ген дир нач мл ст гл зам зав проф доц акад тов гр г-н им св пос дер мкр мкрн наб бул просп
    пр-т пл пер ул обл респ ред корр исп отв тел
""")
_ALSO_WHOLE = word_set("""
    корп напр прим сокр долл пост стат факт конт стир управ мед сот техн электр мест глав спец
    банк раб рук сред нем лиц кред дет гос пром строит мат лит сан хим эконом норм мин
""")


def precedes_name(word: str) -> bool:
    """«ул. Гоголя», «мкр. Южный»."""
    return word in _BEFORE_NAME


@lru_cache(maxsize=10_000)
def is_shortened(word: str, following: str) -> bool:
    """Whether «word. following» goes on, where the second word may be in lower case."""
    word = word.lower()
    if len(word) < 3 or word in _BEFORE_NAME or not is_known(word):
        return True
    if word in _ALSO_WHOLE:  # These stand for adjectives, mostly.
        tag = parses(following)[0].tag
        return following.islower() and (word in ("напр", "прим", "долл") or tag.POS == "NOUN")
    # A three-letter noun is too often an abbreviation: «пер.», «сек.».
    return len(word) == 3 and any(p.tag.POS == "NOUN" or "Abbr" in p.tag for p in parses(word))
