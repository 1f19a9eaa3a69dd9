"""Which store and synonyms file are a pair list's own.

`p.tsv` has `p.work.sqlite` and `p.synonyms.csv`, unless another list, say `p.xlsx`, has taken
them. Then it has `p.tsv.work.sqlite` and `p.tsv.synonyms.csv`.
"""

import shutil
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from ottenok.annotate.store import Store
from ottenok.errors import OttenokError
from ottenok.formats.groups import STORE, SYNONYMS, long_name
from ottenok.formats.pairs import read_pairs
from ottenok.formats.sheets import TABLE_FORMATS
from ottenok.formats.sources import note
from ottenok.storage.atomic import atomic

OWNER = "list"
"""The store's setting that holds its list's extension."""
SUFFIXES = ("", ".txt", *(f".{format}" for format in TABLE_FORMATS))


class Companions(NamedTuple):
    synonyms: Path
    store: Path


def companions_of(pair_list: Path, *, create: bool = False) -> Companions:
    """A list that was saved under another extension gets copies of its original's files."""
    short = Companions(*(pair_list.with_suffix(ending) for ending in (SYNONYMS, STORE)))
    own = Companions(*(long_name(pair_list, ending) for ending in (SYNONYMS, STORE)))
    if any(map(Path.exists, own)):
        return own
    if not short.store.exists():
        return short
    with closing(Store(short.store)) as store:
        owner = store.get(OWNER)
        if owner == pair_list.suffix:
            return short
        is_copy = _agrees(pair_list, store)
        if owner is None:  # Release 0.1.0 did not record it.
            others = (pair_list.with_suffix(s) for s in SUFFIXES if s != pair_list.suffix)
            is_free = is_copy or not any(map(_is_pair_list, others))
        else:
            is_free = pair_list.exists() and not pair_list.with_suffix(owner).exists()
        if is_free:
            store.put(OWNER, pair_list.suffix)
            return short
        if pair_list.exists() and short.synonyms.exists() and (is_copy or create):
            _copy(short.synonyms, own.synonyms)
        if is_copy:
            store.copy_to(own.store)
    if create or is_copy:
        note(f"another list has {short.synonyms}, so {pair_list} has {own.synonyms}")
    return own


def _copy(source: Path, target: Path) -> None:
    with atomic(target) as temporary:
        shutil.copyfile(source, temporary)


def _agrees(pair_list: Path, store: Store) -> bool:
    """Whether the list's counts came from this store."""
    if not _is_pair_list(pair_list):
        return False
    listed = {(p.subject, p.object, p.positive, p.negative) for p in read_pairs(pair_list)}
    return {row for row in listed if any(row[2:])} == {row[:4] for row in store.tally()}


def _is_pair_list(path: Path) -> bool:
    with suppress(OttenokError):
        return path.is_file() and any(read_pairs(path))
    return False
