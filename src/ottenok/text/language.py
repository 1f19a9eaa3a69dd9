"""Whether a text is plainly not Russian."""

import re

_LINK = re.compile(r"(?:https?://|www\.|[@#])\S+")
_WORD = re.compile(r"[^\W\d_]+")
_CYRILLIC = re.compile("[\u0400-\u052f]")
# Letters of other Cyrillic alphabets, and what gives Bulgarian and Ukrainian away without them.
_FOREIGN = re.compile(
    r"[\u0452-\u045c\u045e\u045f\u0490-\u052f]|ъ[бвгджзклмнпрстфхцчшщ]|[а-я]i|i[а-я]"
    r"|^(?:ще|се|това|този|тази|като|беше|няма|които|който|що|це|був|буде|дуже|але|вже|також)$"
)
_LEAST_CYRILLIC = 0.1
_MOST_FOREIGN = 0.12
_SAMPLE = 20_000


def is_foreign(text: str, least_words: int = 1) -> bool:
    """A text with fewer words than `least_words` gets the benefit of the doubt."""
    step = len(text) // _SAMPLE + 1
    sample = " ".join(text[start : start + 1000] for start in range(0, len(text), 1000 * step))
    words = _WORD.findall(_LINK.sub(" ", sample).lower())
    if len(words) < least_words:
        return False
    cyrillic = list(filter(_CYRILLIC.search, words))
    if len(cyrillic) < _LEAST_CYRILLIC * len(words):
        return True
    foreign = sum(1 for word in cyrillic if _FOREIGN.search(word))
    # One such word may be a quoted name.
    return foreign > _MOST_FOREIGN * len(cyrillic) and (foreign > 1 or len(cyrillic) < 6)
