"""The words of a hashtag: «#худшийоператор», «#ВернитеДеньги», «#всё_плохо»."""

import re
from functools import lru_cache
from itertools import pairwise

from ottenok.document import Span
from ottenok.text.characters import without_yo, word_set
from ottenok.text.morphology import is_known, parses

_PIECE = re.compile(r"[^\W_]+(?:-[^\W_]+)*")
_CAMEL_HUMP = re.compile(
    r"(?<=[a-zа-яё])(?=[A-ZА-ЯЁ])|(?<=[A-ZА-ЯЁ])(?=[А-ЯЁ][а-яё]{2})"
    r"|(?<=[a-zA-Z])(?=[а-яёА-ЯЁ]{3})|(?<=\d)(?=[а-яёА-ЯЁ]{3})"
)
# The dictionary has so many short words that any string would fall into them.
_SHORT_WORDS = word_set("""
    я в с к и у не на за по из от до мы вы ты он для без под про это все мой моя мое мои наш ваш
    нас вас нам вам мне как так что кто где нет да вот уже еще ура год дня дом мир еда ад рай сон
    топ шок бог два три раз рф сша
""")
_SHORTEST_WORD, _LONGEST_WORD, _LONGEST_PIECE = 4, 20, 50


def split_hashtag(tag: str) -> list[Span]:
    """Spans of the words in a tag that is given without its «#»."""
    spans: list[Span] = []
    for piece in _PIECE.finditer(tag):
        is_one_word = is_known(piece[0])  # «МегаФон»
        humps = () if is_one_word else _CAMEL_HUMP.finditer(tag, *piece.span())
        edges = sorted({*piece.span(), *(hump.start() for hump in humps)})
        for start, end in pairwise(edges):
            letters = without_yo(tag[start:end].lower())
            cuts = _cuts(letters) if len(letters) <= _LONGEST_PIECE else ()
            spans += pairwise([start, *(start + cut for cut in cuts), end])
    return spans


@lru_cache(maxsize=5_000)
def _cuts(letters: str) -> tuple[int, ...]:
    """Where to cut letters into the fewest dictionary words. An unknown name stays whole."""
    if not re.fullmatch("[а-я]+", letters) or is_known(letters):
        return ()
    starts: dict[int, tuple[int, ...]] = {0: ()}
    for end in range(1, len(letters) + 1):
        ways = [
            (*starts[start], start)
            for start in range(max(0, end - _LONGEST_WORD), end)
            if start in starts and _is_word(letters[start:end], is_last=end == len(letters))
        ]
        if ways:
            starts[end] = min(ways, key=len)
    best = starts.get(len(letters), ())
    # Many short words are more likely a chance.
    return best[1:] if len(letters) >= 3 * len(best) else ()


def _is_word(letters: str, is_last: bool) -> bool:
    if len(letters) < _SHORTEST_WORD:
        if len(letters) == 3 and is_known(letters) and "Orgn" in parses(letters)[0].tag:
            return True
        return letters in _SHORT_WORDS and not (is_last and len(letters) < 3)
    return is_known(letters)
