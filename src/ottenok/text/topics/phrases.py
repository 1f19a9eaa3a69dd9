"""From a target's words to its topic."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, takewhile

from pymorphy3.analyzer import Parse

from ottenok.text.characters import without_yo, word_set
from ottenok.text.morphology import lemma, parses
from ottenok.text.topics.nouns import (
    agreeing,
    is_foreign,
    is_noun,
    noun_readings,
    spell_foreign,
    spell_noun,
)
from ottenok.text.topics.usual import listed_at, parts_of

_Words = tuple[str, ...]

# The lists are model-written.
# These name no topic, though a noun after them may: «отсутствие парковки».
_EMPTY = word_set("""
    вещь штука дело момент раз факт случай вариант образ нюанс мелочь плюс минус недостаток
    достоинство преимущество впечатление ощущение остальное главное целое общее прочее многое
    отсутствие наличие нехватка обилие количество число куча масса множество пара ряд часть
    большинство половина десяток сотня тысяча миллион возможность необходимость попытка тип
    хорошее плохое новое старое лучшее худшее последнее первое второе другое
""")
# These say little without the noun that follows: «качество сборки».
_WITH_NOUN = word_set("""
    качество уровень скорость срок размер система служба режим график выбор ассортимент состояние
    процесс отдел зона блок датчик кнопка панель центр время стоимость реформа запрет введение
    отмена повышение снижение рост падение поставка нарушение подача выпуск обход дата
""")
# These say little without their adjective: «пенсионная реформа».
_WITH_ADJECTIVE = word_set("""
    реформа система программа политика служба зона центр комната зал покрытие принадлежность режим
    кризис война операция сделка соглашение кампания сила орган средство сеть рынок отрасль сектор
    промышленность помощь оружие сообщество движение группа организация комплекс блок панель часть
""")
# These adjectives name no kind of thing, though the dictionary may not show it.
_PASSING = word_set("""
    отличный прекрасный замечательный великолепный шикарный превосходный ужасный отвратительный
    кошмарный никакой нормальный неплохой классный идеальный огромный большой небольшой маленький
    крошечный новый старый очередной данный прежний нынешний бывший общий отдельный единственный
    основной главный целый полный настоящий местный здешний собственный дополнительный различный
    разный бесплатный платный обычный стандартный современный называемый возможный будущий
    дурацкий идиотский провальный грабительский людоедский скотский хамский паршивый дерьмовый
""")
_LONGEST_TARGET = 12
_LONGEST_WORD = 40


def topic_of(words: Sequence[str]) -> str | None:
    """The key noun or set phrase, in the nominative; None for a pronoun or an empty word."""
    return _topic(tuple(words[:_LONGEST_TARGET]))


@lru_cache(maxsize=20_000)
def topic_key(topic: str) -> str:
    """Equal for topics that differ in letter case or number: «выбор вин», «выбор вина»."""
    first, *rest = parts_of(without_yo(topic)) or [topic]
    return " ".join([first, *map(lemma, rest)])


@lru_cache(maxsize=20_000)
def _topic(given: _Words) -> str | None:
    words = tuple(
        without_yo(word)
        for word in given
        if len(word) <= _LONGEST_WORD and parts_of(word) and "://" not in word
    )
    for index, word in enumerate(words):
        title, size = _listed(words[index:])
        if size < 2 and _is_modifier(words, index):
            continue
        if title:
            return title
        if is_foreign(word):
            return " ".join(map(spell_foreign, takewhile(_is_of_foreign_name, words[index:])))
        if is_noun(word) and (topic := _around(words, index)):
            return topic
    return None


def _listed(words: _Words) -> tuple[str | None, int]:
    """The listed topic that these words begin with, and how many of them it takes."""
    split = [parts_of(word) for word in words]
    borders = list(accumulate(map(len, split)))
    title, end = listed_at([part for parts in split for part in parts], 0) or (None, 0)
    return (title, borders.index(end) + 1) if end in borders else (None, 0)


def _is_modifier(words: _Words, index: int) -> bool:
    """«столовые приборы» and «USB порт» are about their second word."""
    if index + 1 == len(words):
        return False
    word, following = words[index : index + 2]
    readings = noun_readings(following) if is_noun(following) else []
    if is_foreign(word):
        return bool(readings) and following.islower() and readings[0].tag.case != "gent"
    return any(agreeing(word, noun) for noun in readings) or (
        parses(word)[0].tag.POS == parses(following)[0].tag.POS == "ADJF"
    )


def _is_of_foreign_name(word: str) -> bool:
    return is_foreign(word) or word.isdigit()


def _around(words: _Words, index: int) -> str | None:
    """The topic whose key noun is this word."""
    readings = noun_readings(words[index])
    pairs = ((noun, agreeing(words[index - 1], noun)) for noun in readings if index)
    noun, adjective = next((p for p in pairs if p[1]), (readings[0] if readings else None, None))
    key = spell_noun(words[index], noun)
    if noun and adjective and key in _WITH_ADJECTIVE and _names_a_kind(adjective):
        return _in_nominative(adjective, noun)
    if key in _EMPTY:
        return None
    if key in _WITH_NOUN and (complement := _complement(words[index + 1 :])):
        return f"{key} {complement}"
    return key


def _names_a_kind(adjective: Parse) -> bool:
    """An adjective of quality has an adverb, «удобно»; one of kind has none."""
    word, tag = without_yo(adjective.normal_form), adjective.tag
    is_quality = "Qual" in tag and any(
        p.is_known and "ADVB" in p.tag for p in parses(f"{word[:-2]}о")
    )
    is_other = any(mark in tag for mark in ("Apro", "Anum", "Supr", "PRTF"))
    return not (is_quality or is_other or word in _PASSING)


def _in_nominative(adjective: Parse, noun: Parse) -> str:
    """The number stays: «внешние силы», «ударная сила»."""
    gender = () if noun.tag.number == "plur" else (noun.tag.gender,)
    forms = (
        adjective.inflect({"nomn", noun.tag.number, *gender}) or adjective,
        noun.inflect({"nomn"}) or noun,
    )
    return without_yo(" ".join(form.word for form in forms))


def _complement(words: _Words) -> str | None:
    """The noun in the genitive that comes next, without its adjectives."""
    for index, word in enumerate(words):
        title, size = _listed(words[index:])
        if title and (is_foreign(title) or title.isupper()):
            return title
        if size > 1:
            return " ".join(words[index : index + size]).lower() if _is_genitive(word) else None
        if not _is_modifier(words, index):
            topic = topic_of([word]) if _is_genitive(word) else None
            return topic and (word.lower() if topic.islower() else word)
    return None


def _is_genitive(word: str) -> bool:
    return any(parse.tag.case in ("gent", "gen2") for parse in parses(word))
