"""RuSentRel 1.1: articles on politics with their entities and document-level attitudes."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from ottenok.corpora import brat
from ottenok.corpora.files import reading
from ottenok.corpora.labels import combine
from ottenok.corpora.splits import check_split
from ottenok.document import Attitude, Document, Entity, EntityType, Sentence, Sign, Span
from ottenok.text.morphology import lemma

# The leaderboard's cross-validation folds.
FOLDS = (
    (2, 4, 5, 7, 8, 15, 16, 18, 19, 20, 24, 32, 35, 39, 40, 44, 48, 50, 57, 59, 64, 67, 68, 75),
    (3, 6, 10, 11, 12, 13, 17, 21, 27, 28, 30, 31, 34, 42, 52, 53, 54, 55, 58, 60, 62, 63, 65, 74),
    (1, 14, 23, 25, 29, 33, 36, 37, 38, 41, 43, 45, 46, 47, 49, 51, 56, 61, 66, 69, 71, 72, 73),
)
ARTICLES = tuple(sorted(number for fold in FOLDS for number in fold))
_FIRST_TEST_ARTICLE = 46
# These test articles repeat the texts of training articles 1 to 14, with labels made anew.
REPEATED = (62, 63, 64, 65, 66, 67, 68, 69, 71, 72, 73, 74, 75)
# So none of those is in dev: tuning on them would be tuning on test texts.
_DEV = (16, 19, 21, 24, 27, 30, 32, 35, 37, 40, 42, 44)

SIGNS: dict[str, Sign] = {"pos": "positive", "neg": "negative"}
_TYPES: dict[str, EntityType] = {"PER": "PER", "ORG": "ORG", "LOC": "LOC", "GEOPOLIT": "GEO"}
_LINE = re.compile(r"\{Author, Unknown\} ?([^\n]*)")


class Groups:
    """The corpus's synonym groups. Each goes by its first name that no later group claims."""

    def __init__(self, folder: Path) -> None:
        with reading(path := folder / "synonyms.txt"):
            lines = path.read_text("utf-8").splitlines()
        self._names = [
            (name.strip().lower(), group)
            for group, line in enumerate(lines)
            for name in line.split(",")
        ]
        self._exact = dict(self._names)
        self._titles = {g: name for name, g in self._names[::-1] if name and self._exact[name] == g}

    def find(self, name: str) -> str | None:
        """The group's name, in lower case."""
        name = name.strip().lower()
        group = self._exact[name] if name in self._exact else self._by_lemma.get(_lemmas(name))
        return None if group is None else self._titles.get(group)

    def attitudes(self, attitudes: Iterable[Attitude]) -> list[Attitude]:
        """Between groups, without self-pairs, unknown names and a pair's later duplicates."""
        found: dict[tuple[str, str], Attitude] = {}
        for attitude in attitudes:
            subject, target = self.find(attitude.subject), self.find(attitude.object)
            if subject and target and subject != target:
                found.setdefault((subject, target), Attitude(subject, target, attitude.label))
        return list(found.values())

    @cached_property
    def _by_lemma(self) -> dict[str, int]:
        return {_lemmas(name): group for name, group in self._names}


def read(folder: Path, split: str) -> list[Document]:
    return read_articles(folder, articles_of(split))


def articles_of(split: str) -> tuple[int, ...]:
    """Test is the makers'; dev is 12 of their 42 training articles."""
    check_split(split)
    return tuple(
        number
        for number in ARTICLES
        if split == ("test" if _is_test(number) else "dev" if number in _DEV else "train")
    )


def read_articles(folder: Path, numbers: Iterable[int]) -> list[Document]:
    """Documents whose ids are the numbers. They hold the attitudes between mentioned entities."""
    groups = Groups(folder)
    return [_article(folder, number, groups) for number in numbers]


def read_gold(folder: Path, number: int) -> list[Attitude]:
    """An article's attitudes as the makers wrote them, some between names that it lacks."""
    with reading(path := folder / ("etalon" if _is_test(number) else "train")):
        return parse_attitudes((path / f"art{number}.opin.txt").read_text("utf-8"))


def parse_attitudes(source: str) -> list[Attitude]:
    """Lines of `subject, object, pos|neg, …`. Of two run together, the leaderboard reads one."""
    rows = ([field.strip() for field in line.split(",")] for line in source.splitlines())
    return [Attitude(r[0], r[1], SIGNS[r[2]]) for r in rows if len(r) > 2 and r[2] in SIGNS]


def _article(folder: Path, number: int, groups: Groups) -> Document:
    path = folder / ("test" if _is_test(number) else "train") / f"art{number}.txt"
    with reading(path):
        source = path.read_bytes().decode("utf-8")
        marked = brat.parse(path.with_suffix(".ann").read_text("utf-8")).mentions.values()
        mentions = sorted((*mention.fragments[0], _TYPES[mention.type]) for mention in marked)
    text, sentences = "", []
    spans: defaultdict[str, list[Span]] = defaultdict(list)
    types: dict[str, EntityType] = {}
    for line in _LINE.finditer(source):
        cursor, stop = line.span(1)
        shift = len(text) - cursor
        for start, end, kind in mentions:
            if cursor <= start and end <= stop and (group := groups.find(source[start:end])):
                spans[group].append((start + shift, end + shift))
                types.setdefault(group, kind)
                cursor = end
        if content := line[1].strip():
            first = len(text) + line[1].index(content)
            sentences.append(Sentence(first, first + len(content)))
        text += line[1] + "\n\n"

    stated = read_gold(folder, number)
    if (authors := path.with_suffix(".author.txt")).exists():
        stated += parse_attitudes(authors.read_text("utf-8"))
    attitudes, author = groups.attitudes(stated), groups.find("author")
    tones = {a.object: a.label for a in attitudes if a.subject == author}
    names = {group: _cased(group, (text[a:b] for a, b in spans[group])) for group in spans}
    return Document(
        text,
        number,
        sentences=tuple(sentences),
        entities=tuple(
            Entity(names[g], types[g], tuple(spans[g]), combine([tones.get(g, "")])) for g in spans
        ),
        attitudes=tuple(
            Attitude(names[a.subject], names[a.object], a.label)
            for a in attitudes
            if a.subject in names and a.object in names and a.subject != author
        ),
    )


def _cased(name: str, surfaces: Iterable[str]) -> str:
    if found := next((surface for surface in surfaces if surface.lower() == name), None):
        return found
    return name.upper() if len(name) <= 3 else name.title()


def _is_test(number: int) -> bool:
    return number >= _FIRST_TEST_ARTICLE


def _lemmas(name: str) -> str:
    return re.sub("[а-яё]+", lambda word: lemma(word[0]), name)
