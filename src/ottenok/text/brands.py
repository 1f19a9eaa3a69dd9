"""Names with a full stop inside: «Яндекс.Маркет», «Лента.ру»."""

from ottenok.text.characters import word_set

# Firms that name their services so. Others are told by their quotation marks.
_FAMILIES = word_set("""
    яндекс контур сбер мтс вк тинькофф авито озон мегафон билайн ростелеком госуслуги почта альфа
    рамблер дзен такском циан хабр втб газпром ведомости коммерсантъ известия
""")
_DOMAINS = word_set("""
    ру рф ком инфо орг нет ru com org net info io ua by kz su tv fm me
""")


def is_domain(word: str) -> bool:
    return word.lower() in _DOMAINS and word != "Нет"


def is_dotted_name(head: str, tail: str, is_quoted: bool = False) -> bool:
    """Whether «head.tail», written without a space, is one name."""
    return is_domain(tail) or head.lower() in _FAMILIES or (is_quoted and head[0].isupper())
