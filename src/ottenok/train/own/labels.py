"""How people spell the four classes."""

import re
from collections.abc import Iterable

from ottenok.document import SENTIMENTS, Sentiment
from ottenok.errors import OttenokError
from ottenok.text.characters import without_yo

_SPELLINGS: dict[Sentiment, str] = {
    "positive": r"pos|positive(_to)?|good|поз|позитив\w*|положит\w*|хорош\w*|\+1?",
    "negative": r"neg|negative(_to)?|bad|нег|негатив\w*|отриц\w*|плох\w*|-1?",
    "neutral": r"neu|neut|neutral|нейтр\w*",
    "mixed": r"mix|mixed|conflict|смеш\w*|противоречив\w*|\+/?-|-/?\+|±",
}
_NUMBERS: dict[str, Sentiment] = {"0": "neutral", "1": "positive"}


def spelling_of(label: str) -> str:
    """What a label's variants share: «Позитив.» and «позитив», 1.0 and 1."""
    folded = re.sub("[−–—]", "-", without_yo(label.strip().casefold()))
    return re.sub(r"(?<=\d)[.,]0+$|\.$", "", folded)


def class_of(label: str) -> Sentiment | None:
    spelling = spelling_of(label)
    return next((name for name in SENTIMENTS if re.fullmatch(_SPELLINGS[name], spelling)), None)


def classes_of(labels: Iterable[str], meanings: str | None = None) -> dict[str, Sentiment | None]:
    """By spelling. `meanings` is the user's own key, such as "1=negative,5=positive"."""
    classes = {spelling: class_of(spelling) for spelling in map(spelling_of, labels)}
    # Beside -1, a 0 is neutral; with no such label it could as well be the negative class.
    if "negative" in classes.values():
        classes |= {number: name for number, name in _NUMBERS.items() if number in classes}
    for item in filter(str.strip, (meanings or "").split(",")):
        label, _, name = item.rpartition("=")
        if not label.strip() or not class_of(name):
            raise OttenokError(
                f'cannot read "{item.strip()}" in --labels; write it like 1=negative,5=positive'
            )
        classes[spelling_of(label)] = class_of(name)
    return classes
