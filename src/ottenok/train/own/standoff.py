"""Folders of .txt and .ann files. Attitudes are BRAT's relations, or RuSentRel's .opin.txt."""

import logging
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from ottenok.corpora import brat
from ottenok.document import SIGNS, Attitude, Document, EntityType, Evidence, Sentence, Span
from ottenok.errors import OttenokError
from ottenok.text.decoding import read_text
from ottenok.text.names import Synonyms, group_mentions, name_key
from ottenok.text.sentences import split_sentences
from ottenok.train.own.labels import class_of

_TYPES: dict[EntityType, str] = {
    "PER": "per|person|персона|человек|лицо",
    "ORG": "org|organi[sz]ation|company|организация|компания",
    "LOC": "loc|location|city|district|state_or_province|место|локация|город",
    "GEO": "geo|geopolit|gpe|country|страна|государство",
}
_SURFACE = re.compile(r"(?m)^T\d+\s+\S+ (\d+) (\d+)\t([^\r\n]*)")
_MARKER = re.compile(r"\{Author, Unknown\}")


def read_standoff(folder: Path) -> list[Document]:
    """What cannot be used is counted and reported, since other kinds of markup may share a file."""
    listed = (
        path for path in (folder / "synonyms.txt", folder / "../synonyms.txt") if path.exists()
    )
    synonyms = next(map(Synonyms.load, listed), None)
    left_out = Counter[str]()
    paths = sorted(path for path in folder.rglob("*.ann") if not path.name.startswith("."))
    documents = [_document(path, folder, synonyms, left_out) for path in paths]
    summary = ", ".join(f"{what!r}: {count}" for what, count in left_out.most_common(20))
    if not any(document.attitudes for document in documents):
        raise OttenokError(
            f"{folder} has no attitudes; name relations positive or negative, and entities PER, "
            "ORG, LOC or GEO" + (f" (left out: {summary})" if left_out else "")
        )
    if left_out:
        logging.getLogger(__name__).warning("left out of %r: %s", str(folder), summary)
    return documents


def _document(
    path: Path, folder: Path, synonyms: Synonyms | None, left_out: Counter[str]
) -> Document:
    source = read_text(path)
    text = _fitting_text(path, source)
    text = _MARKER.sub(lambda marker: " " * len(marker[0]), text)
    annotation, mentions = brat.parse(source), {}
    for key, mention in annotation.mentions.items():
        start, end = mention.fragments[0]
        kinds = (
            kind for kind, spelt in _TYPES.items() if re.fullmatch(spelt, mention.type.lower())
        )
        if not (kind := next(kinds, None)):
            left_out[f"entity type {mention.type}"] += 1
        elif text[start:end].strip():
            mentions[key] = start, end, kind
    entities = group_mentions(text, list(mentions.values()), synonyms)
    owners = {span: entity.name for entity in entities for span in entity.mentions}
    spans = split_sentences(text)
    named = {key: (m[0], owners[m[:2]]) for key, m in mentions.items() if m[:2] in owners}
    attitudes = list(_relations(annotation, named, [start for start, _ in spans], left_out))
    if (opinions := path.with_suffix(".opin.txt")).exists():
        attitudes += _opinions(opinions, text, owners, synonyms, left_out)
    return Document(
        text,
        path.relative_to(folder).with_suffix("").as_posix(),
        sentences=tuple(Sentence(*span) for span in spans),
        entities=entities,
        attitudes=tuple(attitude for attitude in attitudes if attitude.subject != attitude.object),
    )


def _fitting_text(path: Path, source: str) -> str:
    """The text with the line ends that the offsets count; version control may have changed them."""
    text = read_text(path.with_suffix(".txt"))
    plain = text.replace("\r\n", "\n")
    marked = list(_SURFACE.finditer(source))

    def misfits(text: str) -> list[re.Match[str]]:
        return [m for m in marked if text[int(m[1]) : int(m[2])].split() != m[3].split()]

    text = min(
        text, plain, plain.replace("\n", "\r\n"), "\ufeff" + text, key=lambda t: len(misfits(t))
    )
    if wrong := misfits(text):
        line = source.count("\n", 0, wrong[0].start()) + 1
        raise OttenokError(
            f"{path}, line {line}: {wrong[0][3][:40]!r} is not at its offsets in the .txt file; "
            "was the text changed after it was annotated?"
        )
    return text


def _relations(
    annotation: brat.Annotation,
    named: Mapping[str, tuple[int, str]],
    starts: list[int],
    left_out: Counter[str],
) -> Iterator[Attitude]:
    """A relation inside a sentence holds for that sentence; a longer one, for the document."""
    found: dict[Attitude, list[Evidence]] = {}
    for relation, first, second in annotation.relations:
        if (label := class_of(relation)) not in SIGNS:
            left_out[f"relation {relation}"] += 1
        elif first not in named or second not in named:
            left_out["attitude of an unused entity"] += 1
        else:
            evidence = found.setdefault(Attitude(named[first][1], named[second][1], label), [])
            one, other = (bisect_right(starts, named[key][0]) - 1 for key in (first, second))
            evidence += [Evidence(one)] if one == other else []
    for attitude, evidence in found.items():
        yield replace(attitude, evidence=tuple(dict.fromkeys(evidence)))


def _opinions(
    path: Path,
    text: str,
    owners: Mapping[Span, str],
    synonyms: Synonyms | None,
    left_out: Counter[str],
) -> Iterator[Attitude]:
    def key(name: str) -> str:
        return name_key((synonyms and synonyms.find(name)) or name)

    names = {key(n): owner for (a, b), owner in owners.items() for n in (text[a:b], owner)}
    for number, line in enumerate(read_text(path).splitlines(), 1):
        cells = [cell.strip() for cell in line.split(",")]
        label = class_of(cells[2]) if len(cells) > 2 and all(cells[:2]) else None
        if line.strip() and label not in (*SIGNS, "neutral"):
            raise OttenokError(f'{path}, line {number}: expected "subject, object, pos|neg"')
        if label in SIGNS:
            subject, target = (names.get(key(name)) for name in cells[:2])
            if subject and target:
                yield Attitude(subject, target, label)
            else:
                left_out["attitude of an unmentioned name"] += 1
