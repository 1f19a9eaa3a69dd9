"""Whether a sentence is plainly not Russian."""

import re
from collections.abc import Sequence

from ottenok.document import Span
from ottenok.text.characters import SMILEY, visible, word_set
from ottenok.text.morphology import is_known

_NOT_PROSE = re.compile(rf"(?:https?://|www\.|@|#(?=[A-Za-z]))\S+|{SMILEY}")
_WORD = re.compile(r"[^\W\d_]+")
_CYRILLIC = re.compile("[\u0400-\u052f]")
_QUOTATION = re.compile(r"«[^«»]*»|\"[^\"]*\"|“[^“”]*”")
# Letters of other Cyrillic alphabets, and what gives Bulgarian and Ukrainian away without them.
_FOREIGN_LETTERS = re.compile(
    r"[\u0452-\u045c\u045e\u045f\u0490-\u052f]|ъ[бвгджзклмнпрстфхцчшщ]|[а-я]i|i[а-я]"
)
_FOREIGN_WORDS = word_set("""
    ще се това този тази като беше няма които който що це був буде дуже але вже також
""")
_LEAST_CYRILLIC = 0.1
_LEAST_ALIEN = 0.4
_FEWEST_TO_JUDGE = 4
_SAMPLE = 5_000


def is_foreign(sentence: str) -> bool:
    """Judged by itself. Emoji or digits alone are not foreign."""
    words = _words(sentence)
    return bool(words) and _is_foreign(sentence, words)


def foreign_sentences(text: str, spans: Sequence[Span]) -> list[bool]:
    """For each sentence, whether it is foreign. One that shows little follows the text's language.

    So «iPhone 15 Pro.» is read in a Russian review, and «Так.» is unread in a Ukrainian one.
    """
    sentences = [text[start:end] for start, end in spans]
    words = list(map(_words, sentences))
    verdicts = [bool(w) and _is_foreign(s, w) for s, w in zip(sentences, words, strict=True)]
    if not any(verdicts):
        return verdicts
    judged = list(zip(words, verdicts, strict=True))
    # Latin letters say nothing of whether the Cyrillic beside them is Russian.
    balance = sum(len(w) if foreign else -len(w) for w, foreign in judged if _cyrillic(w))
    if balance > 0:
        return [foreign or (bool(w) and not _is_surely_russian(w)) for w, foreign in judged]
    has_russian = any(w and not foreign for w, foreign in judged)
    return [
        foreign and not (has_russian and len(w) < _FEWEST_TO_JUDGE and not _cyrillic(w))
        for w, foreign in judged
    ]


def _words(sentence: str) -> list[str]:
    step = len(sentence) // _SAMPLE + 1
    if step > 1:
        sentence = " ".join(sentence[at : at + 500] for at in range(0, len(sentence), 500 * step))
    return _WORD.findall(_NOT_PROSE.sub(" ", visible(sentence)).lower())


def _cyrillic(words: list[str]) -> list[str]:
    return list(filter(_CYRILLIC.search, words))


def _is_foreign(sentence: str, words: list[str]) -> bool:
    if not _are_foreign(words):
        return False
    # A Russian sentence may quote another language.
    frame = _cyrillic(_words(_QUOTATION.sub(" ", sentence)))
    is_quoting = 1 < len(frame) < len(words) and not _has_foreign_mark(frame)
    return not (is_quoting and 2 * sum(map(_is_russian, frame)) >= len(frame))


def _has_foreign_mark(words: list[str]) -> bool:
    return not _FOREIGN_WORDS.isdisjoint(words) or bool(_FOREIGN_LETTERS.search(" ".join(words)))


def _are_foreign(words: list[str]) -> bool:
    cyrillic = _cyrillic(words)
    if len(cyrillic) < _LEAST_CYRILLIC * len(words):
        return True
    if not _has_foreign_mark(cyrillic):
        return False
    long = [word for word in cyrillic if len(word) > 2 or not _is_russian(word)]
    alien = sum(not _is_russian(word) for word in long)
    # One such word may be a name, a greeting or a slip.
    return alien >= max(min(2, len(long)), 1, _LEAST_ALIEN * len(long))


def _is_russian(word: str) -> bool:
    return word not in _FOREIGN_WORDS and (
        is_known(word) or ("ъ" in word and len(word) > 6 and is_known(word.replace("ъ", "")))
    )


def _is_surely_russian(words: list[str]) -> bool:
    cyrillic = _cyrillic(words)
    known = list(filter(_is_russian, cyrillic))
    if len(known) < 0.8 * len(cyrillic):
        return False
    return sum(map(len, known)) >= 20 or bool(re.search("[ыэё]", "".join(known)))
