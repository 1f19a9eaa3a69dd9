"""Whether «магнит» is the shop or a magnet. The word lists are model-written."""

from collections.abc import Sequence
from functools import lru_cache

from ottenok.text.characters import word_set
from ottenok.text.morphology import PROPER, is_known, lemmas, parses
from ottenok.text.names.nouns import KINDS
from ottenok.text.words import Word

_OPENING_QUOTES = frozenset("«\"“„'")
# The dictionary has these as common nouns, but people mean the firm, unless one of the words
# beside it is in the sentence.
_MOSTLY_FIRMS = {
    "сбербанк": frozenset[str](),
    "аэрофлот": frozenset[str](),
    "мегафон": word_set("кричать крикнуть орать вещать скандировать митинг рупор толпа"),
}
# What a firm has: «кассир магнита», «доставка озон».
_BELONGINGS = KINDS - {"группа", "движение", "программа"} | word_set("""
    абонент акция ассортимент банкомат вакансия выручка гендиректор гипермаркет директор доставка
    кассир клиент курьер маркетплейс офис пвз поддержка покупатель приложение продавец промокод
    руководство склад сотрудник супермаркет тариф техподдержка филиал
""")
# What people do at a firm, and with what: «заказал на озоне».
_DEALINGS = _BELONGINGS - KINDS | word_set("""
    брать взять вернуть дешевый дорогой зайти заказ заказать заказывать закупаться касса купить
    обслуживание очередь покупать покупка пойти продавать продаваться просрочка работать скидка
    сходить товар ходить цена
""")
_OF_PLACE = frozenset(["в", "во", "на", "из", "с", "со", "у"])
_NEAR, _REACH = 4, 25


@lru_cache(maxsize=5_000)
def is_common(word: str) -> bool:
    """Whether the dictionary has a word mainly as something else than a name."""
    return is_known(word) and not parses(word)[0].tag.grammemes & {*PROPER, "Trad", "Abbr"}


def is_meant_as_name(words: Sequence[Word], start: int, end: int) -> bool:
    """Whether its spelling or its neighbours show that a run of common words is a name."""
    before = [word.text for word in words[max(0, start - _REACH) : start]]
    own = [word.text for word in words[start:end]]
    after = [word.text for word in words[end : end + _REACH]]
    if own[0][0].isupper() and _has_own_capital(before, own, after):
        return True
    for lemma in _MOSTLY_FIRMS.keys() & _lemmas(own[0].split("-")):
        return _MOSTLY_FIRMS[lemma].isdisjoint(_lemmas(before + after))
    if before and before[-1].lower() in _OF_PLACE:
        return not _DEALINGS.isdisjoint(_lemmas(before[-_NEAR:] + after[:_NEAR]))
    return not _BELONGINGS.isdisjoint(_lemmas(before[-1:]))


def _has_own_capital(before: list[str], own: list[str], after: list[str]) -> bool:
    """A capital says nothing at the start of a sentence, or in a headline."""
    if before and before[-1] in _OPENING_QUOTES and not (after and after[0].isalpha()):
        return True
    if any(reading.tag.grammemes.intersection(PROPER) for reading in parses(own[0])):
        return True  # «Орлов» is a bird's genitive too.
    if not any(map(str.islower, before + own + after)):
        return False
    opens = not any(word[0].isalpha() for word in before) or before[-1] in (":", *_OPENING_QUOTES)
    return not opens or not own[0].istitle() or len(own) > 1


def _lemmas(words: list[str]) -> set[str]:
    return {lemma for word in words if word.isalpha() for lemma in lemmas(word.lower())}
