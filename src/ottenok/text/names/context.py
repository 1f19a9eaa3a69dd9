"""What the words around a mention say about its case and gender."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ottenok.document import Span
from ottenok.text.characters import without_yo
from ottenok.text.morphology import parses
from ottenok.text.names.endings import CASES
from ottenok.text.names.nouns import FAMILIES, RELATIONS
from ottenok.text.names.spelling import CYRILLIC, QUOTES
from ottenok.text.words import normalise

_GOVERNED = {
    preposition: frozenset(cases.split())
    for cases, prepositions in {
        "gent": "у от до из из-за из-под для без против после около возле вокруг кроме среди ради "
        "вместо близ вблизи вдоль внутри мимо насчет помимо относительно напротив",
        "datv": "к ко по благодаря вопреки согласно навстречу",
        "accs": "про через сквозь включая",
        "ablt": "над перед между",
        "loct": "при о об обо",
        "accs loct": "в во на",
        "accs ablt": "за под",
        "gent ablt": "с со",
    }.items()
    for preposition in prepositions.split()
}
# Reviews thank by first name, where «Евгению» is a man's dative and a woman's accusative.
_THANKS = re.compile(
    "спасибо|благодарност[ьи]|благодар(?:ен|на|ны)|признател(?:ен|ьна|ьны|ьность)|поклон|респект"
    "|(?P<verb>(?:по|от)?благодар(?:ю|им|ить)|(?:по)?(?:рекоменд|совет)(?:ую|уем|овать)"
    "|(?:по)?хвал(?:ю|им|ить)|отметить)"
)
_AND = re.compile(r",\s|\s(?:и|или)\s")
_REACH = 64


class Context(NamedTuple):
    costs: dict[str, float]
    """The cost of each case."""
    gender: str | None = None
    """The gender that the mention has if it is in the nominative: a verb's, as a rule."""
    is_object: bool = False
    is_family: bool = False

    def cost(self, case: str, gender: str | None = None) -> float:
        clashes = case == "nomn" and gender and self.gender and gender != self.gender
        return self.costs[case] + (6 if clashes else 0)


class _Word(NamedTuple):
    kind: str = "other"
    lemma: str = ""
    gender: str | None = None
    cases: frozenset[str] = frozenset()
    is_animate: bool = False
    is_plural: bool = False


_NOTHING = _Word()


def _costs(rest: float, **cases: float) -> dict[str, float]:
    return dict.fromkeys(CASES, rest) | cases


_NO_CONTEXT = Context(_costs(1.5, nomn=0))
LIKELY_NOMINATIVE = Context(_costs(2, nomn=0))


def contexts_of(text: str, spans: Sequence[Span]) -> list[Context]:
    """Like `context_of`, but the names in a list share the case of the first."""
    contexts: list[Context] = []
    for index, span in enumerate(spans):
        context = context_of(text, span)
        if index and context is _NO_CONTEXT and _AND.fullmatch(text, spans[index - 1][1], span[0]):
            context = Context(contexts[-1].costs)
        contexts.append(context)
    return contexts


def context_of(text: str, span: Span) -> Context:
    start, end = span
    left = text[max(0, start - _REACH) : start].rpartition("\n\n")[2].rstrip(QUOTES)
    right = text[end : end + _REACH].partition("\n\n")[0].lstrip(QUOTES)
    before, after = [], []
    for token in left.rsplit(None, 4)[:-5:-1]:
        if token[-1] in QUOTES:  # A quoted title is a noun, whatever its last word.
            before.append(_Word("noun"))
        if not token[-1].isalpha():
            break
        if (word := _classify(token)).kind != "adverb":
            before.append(word)
    for token in right.split(None, 4)[:4]:
        if not token[0].isalpha():
            break
        if (word := _classify(token)).kind != "adverb":
            after.append(word)
        if not token[-1].isalpha():
            break
    return _judge(*[*before, _NOTHING, _NOTHING][:2], *[*after, _NOTHING, _NOTHING][:2])


def word_before(text: str, start: int) -> str:
    """The dictionary form of the noun just before a position, or nothing."""
    tokens = text[max(0, start - _REACH) : start].rstrip(QUOTES).rsplit(None, 1)
    return _classify(tokens[-1]).lemma if tokens and tokens[-1][-1].isalpha() else ""


@lru_cache(maxsize=5_000)
def _judge(previous: _Word, earlier: _Word, following: _Word, later: _Word) -> Context:
    if previous.kind in ("preposition", "thanks"):
        return Context(_costs(6, **dict.fromkeys(previous.cases, 0)))
    if previous.lemma in FAMILIES and previous.is_plural:
        return Context(_costs(1, **dict.fromkeys(previous.cases | {"gent"}, 0)), is_family=True)
    if following.kind == "verb" and not _is_subject(previous, following):
        if later.is_animate and later.cases == {"nomn"} and later.gender == following.gender:
            return Context(_costs(1, accs=0, nomn=5))  # «Белова похвалила Мария»
        return Context(_costs(5 if following.gender else 2.5, nomn=0), following.gender)
    if previous.kind == "verb":
        if _is_subject(earlier, previous):
            is_plain = earlier.is_animate and "accs" not in earlier.cases
            nominative = 5 if is_plain else 2.5 if earlier.is_animate else 1.5
            cases = ("datv", "ablt") if previous.cases else ("accs",)  # A passive has no object.
            costs = _costs(1.5, nomn=nominative, **dict.fromkeys(cases, 0))
            return Context(costs, is_object=True)
        costs = _costs(3 if previous.gender else 1, nomn=0)
        return Context(costs | dict.fromkeys(previous.cases, 0.0), previous.gender)
    if previous.kind == "adjective":
        return Context(_costs(1.5, **dict.fromkeys(previous.cases, 0)))
    if previous.kind != "noun":
        return _NO_CONTEXT
    if previous.is_animate and earlier.kind == "thanks" and earlier.cases <= previous.cases:
        return Context(_costs(6, **dict.fromkeys(earlier.cases, 0)))
    if previous.is_animate and previous.lemma not in RELATIONS:  # A title shares the name's case.
        costs = _costs(2, nomn=1, gent=0.8) | dict.fromkeys(previous.cases, 0.0)
        return Context(costs, "femn" if previous.gender == "femn" else None)
    return Context(_costs(1.5, gent=0, nomn=1.2))


def _is_subject(word: _Word, verb: _Word) -> bool:
    if word.kind not in ("noun", "pronoun") or "nomn" not in word.cases:
        return False
    return not (word.gender and verb.gender) or word.gender == verb.gender


@lru_cache(maxsize=12_000)
def _classify(token: str) -> _Word:
    found = CYRILLIC.search(normalise(token))
    if not found:
        return _NOTHING
    word = found[0].lower()
    if word in _GOVERNED:
        return _Word("preposition", cases=_GOVERNED[word])
    if thanks := _THANKS.fullmatch(word):
        return _Word("thanks", cases=frozenset(["accs" if thanks["verb"] else "datv"]))
    readings = parses(word)
    tag = readings[0].tag
    if tag.POS in ("ADVB", "PRCL") or word in ("также", "тоже"):
        return _Word("adverb")
    if tag.POS in ("VERB", "PRTS", "ADJS") and readings[0].is_known and "sing" in tag:
        # A neuter verb has no person for its subject, and so clashes with both genders.
        agent = frozenset(["ablt"] if tag.POS == "PRTS" else [])  # «основан Беловым»
        return _Word("verb", gender=tag.gender and str(tag.gender), cases=agent)
    kind = {"NOUN": "noun", "NPRO": "pronoun", "ADJF": "adjective"}.get(str(tag.POS))
    if kind is None:
        return _NOTHING
    tags = [r.tag for r in readings if r.tag.POS == tag.POS]
    genders = {t.gender and str(t.gender) for t in tags if "nomn" in t} or {None}
    return _Word(
        kind,
        without_yo(readings[0].normal_form) if kind == "noun" else "",
        genders.pop() if len(genders) == 1 else None,
        frozenset(case for t in tags for case in CASES if case in t),
        "anim" in tag or (kind == "pronoun" and "neut" not in tag),
        "plur" in tag or readings[0].normal_form in ("семья", "чета", "династия"),
    )
