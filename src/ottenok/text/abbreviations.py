"""Whether a full stop after a word only shortens it. The word lists are model-written."""

from functools import lru_cache

from ottenok.text.characters import word_set
from ottenok.text.morphology import is_known, parses

# These stand before a name, so a capital after them opens no sentence. razdel has others.
_BEFORE_NAME = word_set("""
    ген дир нач мл ст гл зам зав проф доц акад тов гр г-н им св пос дер мкр мкрн наб бул просп пр-т
    пл пер ул респ
""")
_BEFORE_ANYTHING = word_set("корп напр прим сокр долл")
# Whole words that also stand for an adjective, and then have a noun after them.
_FOR_ADJECTIVES = word_set("""
    пост стат факт конт стир управ мед сот техн тех электр мест глав спец банк раб рук сред нем лиц
    кред дет гос пром строит мат лит сан хим эконом посуд почт
""")


def precedes_name(word: str) -> bool:
    """«ул. Гоголя», «мкр. Южный»."""
    return word in _BEFORE_NAME


def is_shortened(previous: str, word: str, following: str) -> bool:
    """Whether «previous word. following» goes on, where the last may be in lower case."""
    word = word.lower()
    if _is_never_whole(word):
        return True
    if not following.islower() or word[-1] in "аеиоуыэюяьй":
        return False
    tag = parses(following)[0].tag
    if tag.POS != "NOUN":
        return False
    if word in _FOR_ADJECTIVES:
        return not _agrees(previous.lower(), word)
    # No sentence starts in the locative: «в кредит. карте».
    is_locative = any("loct" in p.tag for p in parses(following)) and tag.case != "nomn"
    return is_locative and following[-1] in "ех" and previous.lower() in ("в", "на", "о", "при")


@lru_cache(maxsize=10_000)
def _is_never_whole(word: str) -> bool:
    if len(word) < 3 or word in _BEFORE_NAME or word in _BEFORE_ANYTHING or not is_known(word):
        return True
    # A three-letter noun is too often an abbreviation: «пер.», «сек.».
    return len(word) == 3 and any(p.tag.POS == "NOUN" or "Abbr" in p.tag for p in parses(word))


def _agrees(adjective: str, noun: str) -> bool:
    """«отличный банк. сотрудники вежливые» has the whole word."""
    forms = {(p.tag.case, p.tag.number) for p in parses(noun) if p.tag.POS == "NOUN"}
    readings = parses(adjective) if adjective else ()
    return any(p.tag.POS == "ADJF" and (p.tag.case, p.tag.number) in forms for p in readings)
