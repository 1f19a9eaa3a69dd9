"""Groups of names to offer the operator as synonyms."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Protocol

from ottenok.annotate.groups import Name
from ottenok.errors import OttenokError
from ottenok.formats.groups import SEPARATOR
from ottenok.graph.identity import unify
from ottenok.text.morphology import lemma


class Thesaurus(Protocol):
    """The part of `ruwordnet.RuWordNet` that is used."""

    def get_synsets(self, lemma: str) -> Sequence[Any]: ...


def suggest(names: Sequence[Name], thesaurus: Thesaurus | None = None) -> list[list[str]]:
    """Groups of two or more names, as a graph joins them and by thesaurus, in the names' order."""
    names = [name for name in names if not SEPARATOR.search(name.text)]
    nodes, by_node = unify({(name.text, name.type): name.uses for name in names}), defaultdict(list)
    for name in names:
        by_node[nodes[name.text]].append(name)
    groups: dict[object, list[str]] = defaultdict(list)
    for node, same in by_node.items():
        synset = thesaurus and node.type != "PER" and _synset(same, thesaurus)
        groups[synset or node] += [name.text for name in same]
    return [group for group in groups.values() if len(group) > 1]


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
