"""Names that a tagger cuts at a stop, a hyphen or a quote, made whole again."""

from collections.abc import Sequence

from ottenok.document import EntityType
from ottenok.text.brands import is_dotted_name
from ottenok.text.morphology import lemma
from ottenok.text.names.nouns import ESTABLISHMENTS
from ottenok.text.names.personal import roles
from ottenok.text.words import Word

Tagged = tuple[int, int, EntityType]
"""A range of one sentence's words, and its type."""

_OPENING, _CLOSING = frozenset('«"„“'), frozenset('»"“”')
_LONGEST_QUOTED = 6


def mend_borders(words: Sequence[Word], names: Sequence[Tagged]) -> list[Tagged]:
    """The names in order. One that grows takes in those that it reaches."""
    mended: list[Tagged] = []
    for index, (start, end, type) in enumerate(names):
        if mended and start < mended[-1][1]:
            start, reached, type = mended.pop()
            end = max(end, reached)
        following = names[index + 1] if index + 1 < len(names) else None
        if _is_dotted(words, end - 1):
            end, type = end + 2, type if type == "PRODUCT" else "ORG"
        if _is_dotted(words, start - 2) and not (mended and mended[-1][1] > start - 2):
            start, type = start - 2, type if type == "PRODUCT" else "ORG"
        if type == "PER":
            end = _person_end(words, start, end, following)
        elif type == "ORG" and following and end <= following[0] <= end + 1:
            end = _quoted_end(words, end)
        mended.append((start, end, type))
    return mended


def _text(words: Sequence[Word], index: int) -> str:
    return words[index].text if 0 <= index < len(words) else ""


def _is_joined(words: Sequence[Word], index: int, mark: str) -> bool:
    """Whether a mark, and no space, stands between this word and another."""
    if index < 0 or _text(words, index + 1) != mark or not _text(words, index + 2)[:1].isalpha():
        return False
    first, joint, second = words[index : index + 3]
    return first.end == joint.start and joint.end == second.start and len(first.text) > 1


def _is_dotted(words: Sequence[Word], index: int) -> bool:
    return _is_joined(words, index, ".") and is_dotted_name(
        words[index].text, words[index + 2].text, _text(words, index - 1) in _OPENING
    )


def _is_initial(words: Sequence[Word], index: int) -> bool:
    letter = _text(words, index)
    return len(letter) == 1 and letter.isupper() and _text(words, index + 1) == "."


def _person_end(words: Sequence[Word], start: int, end: int, following: Tagged | None) -> int:
    if end - start > 1 and _is_joined(words, end - 1, "-"):  # «Анна Белова-Каменская»
        second = words[end + 1].text
        if second.istitle() and roles(second.lower()) != {"Name"}:
            return end + 2
    surname = words[start].text
    if len(surname) > 1 and _is_initial(words, start + 1):
        last = start + (5 if _is_initial(words, start + 3) else 3)
        # The initials may be the next person's: «сменил Белова А. С. Орлов».
        is_taken = following and following[0] < last < following[1]
        return end if is_taken else max(end, last)
    if end - start == 1 and surname.islower() and following and following[::2] == (end, "PER"):
        given = [roles(word.text) for word in words[end : following[1]] if word.text.islower()]
        if given and "Name" in given[0] and all("Patr" in role for role in given[1:]):
            return following[1]
    return end


def _quoted_end(words: Sequence[Word], end: int) -> int:
    """«Торговый дом» goes on to the end of «„Ладога“»."""
    if _text(words, end) in _OPENING and lemma(words[end - 1].text) in ESTABLISHMENTS:
        for index in range(end + 2, end + 2 + _LONGEST_QUOTED):
            if _text(words, index)[:1] in _CLOSING:
                return index + 1
    return end
