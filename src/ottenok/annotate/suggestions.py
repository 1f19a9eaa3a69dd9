"""Groups of names to offer the operator as synonyms."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Protocol

from ottenok.errors import OttenokError
from ottenok.formats.groups import SEPARATOR, Name
from ottenok.text.morphology import lemma
from ottenok.text.names import name_key


class Thesaurus(Protocol):
    """The part of `ruwordnet.RuWordNet` that is used."""

    def get_synsets(self, lemma: str) -> Sequence[Any]: ...


def suggest(names: Sequence[Name], thesaurus: Thesaurus | None = None) -> list[list[str]]:
    """Groups of two or more names, by key, by surname and by thesaurus, in the names' order."""
    by_key = defaultdict(list)
    for name in names:
        if not SEPARATOR.search(name.text):
            by_key[name.key].append(name)
    roots: dict[str, object] = dict(_full_names(by_key))
    for key, same in by_key.items():
        if thesaurus and same[0].type != "PER" and (synset := _synset(same, thesaurus)):
            roots[key] = ("synset", synset)
    groups: dict[object, list[str]] = defaultdict(list)
    for key, same in by_key.items():
        groups[roots.get(key, key)] += [name.text for name in same]
    return [group for group in groups.values() if len(group) > 1]


def _full_names(by_key: Mapping[str, list[Name]]) -> dict[str, str]:
    """A lone surname belongs to a full name if the collection has just one that ends in it."""
    people = {key for key, same in by_key.items() if same[0].type == "PER"}
    bearers = defaultdict(list)
    for key in people:
        if " " in key:
            bearers[name_key(by_key[key][0].text.split()[-1])].append(key)
    return {key: full[0] for key, full in bearers.items() if key in people and len(full) == 1}


def _synset(same: Iterable[Name], thesaurus: Thesaurus) -> str | None:
    """The names' meaning, unless they have several. RuWordNet lemmatises each word of a phrase."""
    spellings = {s for n in same for s in (n.text, " ".join(map(lemma, n.text.split())))}
    found = {synset.id for spelling in spellings for synset in thesaurus.get_synsets(spelling)}
    return found.pop() if len(found) == 1 else None


def load_ruwordnet(database: Path | None = None) -> Thesaurus:
    advice = "run `pip install ruwordnet` and `ruwordnet download`"
    try:
        from ruwordnet import RuWordNet
        from sqlalchemy.exc import SQLAlchemyError
    except ImportError as error:
        raise OttenokError(f"RuWordNet is not installed; {advice}") from error
    try:
        return RuWordNet(database and str(database))
    except (FileNotFoundError, SQLAlchemyError) as error:
        raise OttenokError(
            f"cannot open {database or 'the RuWordNet database'}; {advice}"
        ) from error
