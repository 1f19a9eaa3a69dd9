"""factRuEval-2016: documents with names, coreference and normal forms."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from ottenok.corpora.files import read_part, reading
from ottenok.corpora.mentions import CorpusName, named_document
from ottenok.corpora.splits import check_split
from ottenok.document import Document, EntityType, Span
from ottenok.text.morphology import lemma

_TYPES: dict[str, EntityType] = {"Person": "PER", "Org": "ORG", "Location": "LOC", "LocOrg": "LOC"}
# The corpus calls these locations; NEREL calls them facilities, and so they are not names here.
_FACILITY = re.compile(
    "улица|ул|площадь|проспект|переулок|шоссе|набережная|бульвар|проезд|мост|памятник|станция"
    "|вокзал|аэропорт|стадион|храм|собор|дворец|здание|кладбище|трасса"
)
_SMALL_GAP = re.compile(r'[ \xa0«»"“”„.-]*')


class _Part(NamedTuple):
    start: int
    end: int
    kind: str


def read(folder: Path, split: str) -> list[Document]:
    """Both of the makers' sets are in train."""
    check_split(split)
    if split != "train":
        return []
    files = read_part(folder, "devset") | read_part(folder, "testset")
    with reading(folder):
        return [
            named_document(stem, files[f"{stem}.txt"], _mentions(files, stem))
            for stem in (name.removesuffix(".spans") for name in files if name.endswith(".spans"))
        ]


def _mentions(files: dict[str, str], stem: str) -> Iterator[CorpusName]:
    text = files[f"{stem}.txt"]
    parts = defaultdict(list)
    for key, kind, start, length, *_ in _rows(files[f"{stem}.spans"]):
        parts[key].append(_Part(int(start), int(start) + int(length), kind))
    chains = _chains(files[f"{stem}.coref"])
    for key, kind, *keys in _rows(files[f"{stem}.objects"]):
        if kind in _TYPES:
            own = sorted(part for key in keys for part in parts[key])
            if span := _span(text, own, _TYPES[kind]):
                yield CorpusName(*span, _TYPES[kind], *chains.get(key, (f"object {key}", "")))


def _span(text: str, parts: list[_Part], kind: EntityType) -> Span | None:
    """The name, less a leading descriptor: «[Тульская область]», «город [Тула]», «[мэрия Тулы]»."""
    descriptors = [part for part in parts if part.kind.endswith("_descr")]
    if kind == "LOC" and any(_FACILITY.fullmatch(lemma(text[a:b])) for a, b, _ in descriptors):
        return None
    names = [part for part in parts if part not in descriptors and part.kind != "job"]
    if not names:
        return None
    has_own_name = kind != "ORG" or any(part.kind == "org_name" for part in names)
    kept = [
        part
        for part in parts
        if part in names
        or (part in descriptors and (part.start >= names[0].start or not has_own_name))
    ]
    # Parts may lie far apart; the name is the unbroken run around its first proper part.
    runs = [[kept[0]]]
    for _, part in pairwise(kept):
        reached = max(earlier.end for earlier in runs[-1])
        if part.start <= reached or _SMALL_GAP.fullmatch(text, reached, part.start):
            runs[-1].append(part)
        else:
            runs.append([part])
    head = next((part for part in names if part.kind == "org_name"), names[0])
    run = next(run for run in runs if head in run)
    if not has_own_name and not any(part in descriptors for part in run):
        return None
    return run[0].start, max(part.end for part in run)


def _chains(source: str) -> dict[str, tuple[str, str]]:
    """The chain and its normal form, by object id."""
    chains: dict[str, tuple[str, str]] = {}
    for block in filter(None, re.split(r"\n\s*\n", source.strip())):
        header, *lines = block.splitlines()
        fields = {key: value.strip() for key, _, value in (x.partition(" ") for x in lines[::-1])}
        person = " ".join(fields[key] for key in ("firstname", "lastname") if key in fields)
        chain, *objects = header.split()
        chains |= dict.fromkeys(objects, (chain, person or fields.get("name", "")))
    return chains


def _rows(source: str) -> list[list[str]]:
    return [row for line in source.splitlines() if (row := line.partition("#")[0].split())]
