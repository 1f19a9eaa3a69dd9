"""RuAttitudes: news titles and sentences with attitudes. Reads 1.2 and 2.0, and writes 2.0."""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import accumulate, groupby
from pathlib import Path
from typing import IO, NamedTuple

from ottenok.corpora.files import reading
from ottenok.corpora.labels import unique_name
from ottenok.document import Attitude, Document, Entity, EntityType, Evidence, Sentence, Sign, Span
from ottenok.errors import OttenokError
from ottenok.text.frames import Lexicon
from ottenok.text.names.gazetteer import look_up
from ottenok.text.names.spelling import respell
from ottenok.text.words import Word, normalise, split_words, word_range

# An attitude has a sign, so a document's neutral pairs stand under this key of its `meta`.
NEUTRAL_PAIRS = "neutral_pairs"

_SEPARATOR = "-----------"
_KEYS = ("File", "TextID", "Sentence", "Object", "Attitude", "FrameVariant", "Title", "Text")
# Version 1.2 has `t:[PER]`, and 2.0 has `type:PERSON`.
_OBJECT = re.compile(
    r"'(.*)' b:\((\d+), ?(\d+)\) oi:\[(\d+)\] si:\{(-?\d+)\}.* t(?:ype)?: ?\[?(\w*).*"
)
_ATTITUDE = re.compile(r"'.*' b:\((-1|0|1)\) oi:\[(\d+), ?(\d+)\].*")
_FRAME = re.compile(r"(.*) \((\d+), ?\d+\) b:\[(.*)\] id:.*")
_SIGNS: dict[str, Sign] = {"1": "positive", "-1": "negative"}
_TYPE_NAMES: dict[EntityType, str] = {"PER": "PERSON", "ORG": "ORG", "GEO": "GPE", "LOC": "LOC"}
_TYPES = {name: kind for kind, spelt in _TYPE_NAMES.items() for name in (kind, spelt)}


class _Object(NamedTuple):
    group: str
    lemma: str
    type: EntityType | None
    first: int
    size: int


def read(path: Path) -> Iterator[Document]:
    """Documents from a collection's text file, its zip, or a folder with either.

    A text is the title, a blank line, and a kept sentence on each line, all with spaces between
    tokens as in the corpus. Each `Attitude:` line is one piece of evidence.
    """
    with reading(path), _open(path) as (name, lines):
        numbered = enumerate(lines, 1)
        for is_separator, block in groupby(numbered, lambda item: item[1].strip() == _SEPARATOR):
            if is_separator:
                continue
            item, number = _Item(), 0
            try:
                for number, line in block:  # noqa: B007 - for the message
                    item.add(line)
                item.close_sentence()
                if item.id is not None or item.sentences:
                    yield item.document()
            except (LookupError, ValueError) as error:
                raise OttenokError(
                    f"{name}, line {number}: not in RuAttitudes' format: {error}"
                ) from error


@contextmanager
def _open(path: Path) -> Iterator[tuple[str, IO[str]]]:
    if path.is_dir():
        path = next(iter(sorted(path.glob("*.zip"))), path / "collection.txt")
    with ExitStack() as stack:
        stream: IO[bytes] = stack.enter_context(path.open("rb"))
        try:
            if path.suffix.lower() == ".zip":
                archive = stack.enter_context(zipfile.ZipFile(stream))
                names = [name for name in archive.namelist() if name.endswith("collection.txt")]
                stream = stack.enter_context(archive.open(names[0] if names else "collection.txt"))
            yield str(path), io.TextIOWrapper(stream, "utf-8-sig")
        except zipfile.BadZipFile as error:
            raise OttenokError(f"{path}: {error}") from error


class _Item:
    """A news item. A sentence's objects, attitudes and frames come before its text."""

    def __init__(self) -> None:
        self.id: str | None = None
        self.text = ""
        self.sentences: list[Sentence] = []
        self._names: dict[str, tuple[str, EntityType]] = {}
        self._mentions: dict[str, list[Span]] = defaultdict(list)
        self._pairs: dict[tuple[str, str, str], list[Evidence]] = defaultdict(list)
        self._objects: dict[str, _Object] = {}
        self._attitudes: list[tuple[str, ...]] = []
        self._frames: list[tuple[int, str]] = []
        self._lines: list[str] = []

    def add(self, line: str) -> None:
        key, _, rest = line.partition(":")
        if key not in _KEYS:
            if self._lines:  # A few texts of version 1.2 have line breaks in them.
                self._lines.append(line)
            elif line.strip():
                raise ValueError(f"a line begins with {line.strip()[:30]!r}")
            return
        self.close_sentence()
        rest = rest.strip()
        if key == "File":
            self.id = rest
        elif key == "Object":
            lemma, first, size, index, group, kind = _fields(_OBJECT, rest)
            group = lemma if group == "-1" else group
            self._objects[index] = _Object(group, lemma, _TYPES.get(kind), int(first), int(size))
        elif key == "Attitude":
            self._attitudes.append(_fields(_ATTITUDE, rest))
        elif key == "FrameVariant":
            entry, first, polarity = _fields(_FRAME, rest)
            self._frames += [(int(first), entry)] if polarity else []
        elif key in ("Title", "Text"):
            self._lines.append(line.partition(" ")[2])

    def close_sentence(self) -> None:
        if not self._lines:
            return
        self.text += ("", "\n\n", "\n")[min(len(self.sentences), 2)]
        # Only a plain space ends a token.
        tokens = [token.replace("\n", " ") for token in "".join(self._lines).rstrip().split(" ")]
        starts = list(accumulate((len(token) + 1 for token in tokens), initial=len(self.text)))
        self.text += " ".join(tokens)
        involved = {index for _, *indices in self._attitudes for index in indices}
        for index, (group, lemma, kind, first, size) in self._objects.items():
            if not 0 < size <= len(tokens) - first:
                raise ValueError(f"the object {lemma!r} lies outside its sentence")
            if kind or index in involved:  # Version 2.0 marks dates and numbers too.
                self._mentions[group].append((starts[first], starts[first + size] - 1))
                if group not in self._names:
                    self._names[group] = _name(lemma, tokens[first : first + size], kind or "ORG")
        for label, *indices in self._attitudes:
            if not self._objects.keys() >= set(indices):
                raise ValueError("an attitude names an object that its sentence lacks")
            subject, object = (self._objects[index] for index in indices)
            left, right = sorted([subject.first, object.first])
            frame = next((entry for at, entry in self._frames if left < at < right), None)
            evidence = Evidence(len(self.sentences), frame)
            self._pairs[subject.group, object.group, label].append(evidence)
        self.sentences.append(Sentence(starts[0], len(self.text)))
        self._objects, self._attitudes, self._frames, self._lines = {}, [], [], []

    def document(self) -> Document:
        if self._objects or not self.sentences:
            raise ValueError("the item ends before its text")
        entities: dict[str, Entity] = {}
        names = {}
        for group, (name, kind) in self._names.items():
            names[group] = name = unique_name(name, entities)
            entities[name] = Entity(name, kind, tuple(sorted(set(self._mentions[group]))))
        attitudes, neutral = [], []
        for (subject, object, label), evidence in self._pairs.items():
            pair = {"subject": names[subject], "object": names[object]}
            if label in _SIGNS:
                ends = names[subject], names[object]
                attitudes.append(Attitude(*ends, _SIGNS[label], 1.0, tuple(evidence)))
            else:
                neutral += [pair | {"sentence": item.sentence} for item in evidence]
        return Document(
            self.text,
            self.id,
            {NEUTRAL_PAIRS: neutral} if neutral else {},
            sentences=tuple(self.sentences),
            entities=tuple(entities.values()),
            attitudes=tuple(attitudes),
        )


def _fields(pattern: re.Pattern[str], text: str) -> tuple[str, ...]:
    if match := pattern.fullmatch(text):
        return match.groups()
    raise ValueError(f"cannot read {text[:80]!r}")


def _name(lemma: str, tokens: list[str], kind: EntityType) -> tuple[str, EntityType]:
    """The corpus has lower-case lemmas, and version 1.2 calls countries LOC."""
    entry = look_up(normalise(lemma)) if kind != "PER" else None
    if entry and entry.type == "GEO":
        return entry.name, "GEO"
    words = lemma.split()
    name = " ".join(map(respell, tokens, words)) if len(words) == len(tokens) else lemma
    name = name.strip()
    return name[:1].upper() + name[1:], kind


def write(documents: Iterable[Document], file: IO[str], lexicon: Lexicon) -> None:
    """Write the 2.0 format. A document's first sentence is its title."""
    groups: dict[str, int] = {}
    for number, document in enumerate(documents, 1):
        identifier = number if document.id is None else document.id
        lines = [_SEPARATOR, f"File: {identifier}"]
        for index, sentence in enumerate(document.sentences):
            words = split_words(document.text, sentence.start, sentence.end)
            lines += [f"Sentence: {index - 1}"] if index else []
            lines += _pair_lines(document, index, words, groups)
            for match in lexicon.find(words):
                polarity = f"a0->a1[{match.sign[:3]}]" if match.sign else ""
                place = f"({match.start}, {match.end - match.start})"
                lines += [
                    f"FrameVariant: {match.entry} {place} b:[{polarity}] id:({match.frame.id})"
                ]
            text = " ".join(document.text[word.start : word.end] for word in words)
            lines.append(f"{'Text' if index else 'Title'}: {text}")
        # A line break in an id or a name must not begin a line of the format.
        file.writelines(" ".join(line.split()) + "\n" for line in lines)
    file.write(f"{_SEPARATOR}\n")


def _pair_lines(
    document: Document, sentence: int, words: list[Word], groups: dict[str, int]
) -> Iterator[str]:
    mentions = sorted(
        (place, entity.name, entity.type)
        for entity in document.entities
        for span in entity.mentions
        if (place := word_range(words, *span))[0] < place[1]
    )
    indices = defaultdict(list)
    for index, ((first, last), name, kind) in enumerate(mentions):
        indices[name].append(index)
        yield (
            f"Object: {_quote(name)} b:({first},{last - first}) oi:[{index}] "
            f"si:{{{groups.setdefault(name, len(groups))}}} d:ner t:[{_TYPE_NAMES[kind]}]"
            + (" <AUTH>" if kind != "LOC" else "")
        )
    pairs = [
        (attitude.subject, attitude.object, 1 if attitude.label == "positive" else -1)
        for attitude in document.attitudes
        if any(evidence.sentence == sentence for evidence in attitude.evidence)
    ]
    neutral = document.meta.get(NEUTRAL_PAIRS, ())
    pairs += [(p["subject"], p["object"], 0) for p in neutral if p["sentence"] == sentence]
    for subject, object, label in pairs:
        options = [(a, b) for a in indices[subject] for b in indices[object]]
        if options:
            a, b = min(options, key=lambda ends: (ends[0] > ends[1], abs(ends[0] - ends[1])))
            yield (
                f"Attitude: {_quote(subject)}->{_quote(object)} b:({label}) oi:[{a}, {b}] "
                f"si:{{{groups[subject]},{groups[object]}}}"
            )


def _quote(name: str) -> str:
    return "'" + name.lower().replace("'", "’") + "'"
