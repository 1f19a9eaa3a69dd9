"""Model-written sentences of the four classes, and longer ones joined from two short ones."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from random import Random

from ottenok.document import SENTIMENTS, Document, Sentence, Sentiment
from ottenok.errors import OttenokError
from ottenok.text.morphology import PROPER, parses
from ottenok.text.words import split_words
from recipes.opinion_labels import LABELS

_HEADINGS = {f"# {sentiment}": sentiment for sentiment in SENTIMENTS}
_LONGEST_PART = 110
_NAME_TAGS = {*PROPER, "Trad"}
_OPENS_WITH_LINK = re.compile(r"(а|и|но|да|однако|зато|хотя|правда|при этом|впрочем)\b", re.I)

_PLAIN = (", ", ", ", ", а ", " и ", "; ", " — ", ", при этом ")
_CONTRAST = (", но ", ", но ", ", однако ", ", хотя ", ", а вот ", ", правда, ", *_PLAIN)
_SAME_SIGN = (", да и ", ", к тому же ", ", а ещё ", ", причём ", *_PLAIN)
_ASIDE = (", но ", ", однако ", *_PLAIN)
# First class, second class, the whole's class, weight, connectives.
_RECIPES: tuple[tuple[Sentiment, Sentiment, Sentiment, int, tuple[str, ...]], ...] = (
    ("positive", "negative", "mixed", 10, (", только ", ", вот только ", *_CONTRAST)),
    ("negative", "positive", "mixed", 10, (", зато ", ", но зато ", *_CONTRAST)),
    ("positive", "positive", "positive", 4, _SAME_SIGN),
    ("negative", "negative", "negative", 4, (", да ещё и ", *_SAME_SIGN)),
    ("neutral", "positive", "positive", 3, _ASIDE),
    ("neutral", "negative", "negative", 3, _ASIDE),
    ("positive", "neutral", "positive", 1, _PLAIN),
    ("negative", "neutral", "negative", 1, _PLAIN),
    ("neutral", "neutral", "neutral", 4, _ASIDE),
)


def written() -> list[Document]:
    """Every line of `labels/written/classes/*.txt`; the file's name is the domain."""
    documents = []
    folder = LABELS / "written" / "classes"
    for file in sorted(folder.iterdir(), key=lambda file: file.name):
        if not file.name.endswith(".txt"):
            continue
        sentiment = None
        for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), 1):
            if line in _HEADINGS:
                sentiment = _HEADINGS[line]
            elif sentiment is None or line.startswith("#"):
                raise OttenokError(f"{file.name}, line {number}: expected one of {[*_HEADINGS]}")
            elif line:
                documents.append(_document(line, sentiment, file.name.removesuffix(".txt")))
    return documents


def joined(documents: Iterable[Document], count: int, seed: int) -> Iterator[Document]:
    """`count` sentences, each made of two short ones of one domain; about half are mixed.

    A domain takes part in proportion to its size, if it has two short sentences of each sign.
    """
    pools: defaultdict[str | None, dict[Sentiment, list[str]]] = defaultdict(dict)
    for document in documents:
        text = document.text.strip()
        if document.sentiment != "mixed" and _is_joinable(text):
            pools[document.meta.get("domain")].setdefault(document.sentiment, []).append(text)
    recipes = {
        domain: [r for r in _RECIPES if all(len(pool.get(part, ())) > 1 for part in r[:2])]
        for domain, pool in pools.items()
    }
    domains = [d for d, usable in recipes.items() if any(r[2] == "mixed" for r in usable)]
    if not domains:
        raise OttenokError("no domain has two short positive and two short negative sentences")
    sizes = [sum(map(len, pools[domain].values())) for domain in domains]
    random = Random(seed)
    for domain in random.choices(domains, sizes, k=count):
        pool, usable = pools[domain], recipes[domain]
        [(first, second, whole, _, links)] = random.choices(usable, [r[3] for r in usable])
        if first == second:
            left, right = random.sample(pool[first], 2)
        else:
            left, right = random.choice(pool[first]), random.choice(pool[second])
        yield _document(left.rstrip(".!… ") + random.choice(links) + _lowered(right), whole, domain)


def _is_joinable(text: str) -> bool:
    return (
        len(text) <= _LONGEST_PART
        and text[:1].isalpha()
        and "?" not in text
        and not _OPENS_WITH_LINK.match(text)
    )


def _lowered(text: str) -> str:
    word = split_words(text)[0].text
    reading = parses(word)[0]
    is_name = not word[1:].islower() or not reading.is_known or _NAME_TAGS & reading.tag.grammemes
    return text if len(word) > 1 and is_name else text[0].lower() + text[1:]


def _document(text: str, sentiment: Sentiment, domain: str | None) -> Document:
    sentences = (Sentence(0, len(text), sentiment),)
    return Document(text, meta={"domain": domain}, sentiment=sentiment, sentences=sentences)
