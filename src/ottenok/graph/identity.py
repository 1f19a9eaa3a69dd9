"""Which names, from different documents, are one entity."""

from collections import Counter, defaultdict
from collections.abc import Container, Mapping

from ottenok.document import EntityType
from ottenok.graph.parts import Node
from ottenok.text.names import Synonyms, country_of, name_key
from ottenok.text.words import normalise

Name = tuple[str, EntityType]
# The share of a surname's full-name uses that makes one person its usual bearer.
_USUAL_BEARER = 0.8


def unify(
    uses: Mapping[Name, int],
    *,
    fold_countries: bool = False,
    synonyms: Synonyms | None = None,
    ambiguous: Container[str] = (),
) -> dict[str, Node]:
    """Each name's node, given how often each name is used. `ambiguous` surnames join nobody."""
    titles: dict[str, Counter[Name]] = defaultdict(Counter)
    spellings: dict[str, set[str]] = defaultdict(set)
    chosen: dict[str, str] = {}
    kinds = dict(sorted(uses, key=lambda name: (uses[name], name)))  # The commonest type wins.
    for (name, _), count in sorted(uses.items()):
        kind = kinds[name]
        own = synonyms.find(name) if synonyms else None
        title = own or name
        if fold_countries and kind != "PER" and (country := country_of(title)):
            own = synonyms.find(country) if synonyms else None
            title, kind = own or country, "GEO"
        # The dictionary would take Орлов for a form of Орёл.
        key = plain_spelling(title) if kind == "PER" and " " not in title else name_key(title)
        key = key or title
        titles[key][title, kind] += count
        spellings[key].add(name)
        if own:
            chosen[key] = own

    undecided = set()
    for key, bearers in _bearers(titles).items():
        usual, count = bearers.most_common(1)[0] if bearers else (None, 0)
        if count < _USUAL_BEARER * bearers.total() or any(n in ambiguous for n in spellings[key]):
            undecided.add(key)
        elif usual and key not in chosen:
            spellings[usual] |= spellings.pop(key)

    nodes: dict[str, Node] = {}
    for key, names in spellings.items():
        title, kind = _commonest(titles[key])
        title = chosen.get(key, title)
        node = Node(title, kind, tuple(sorted(names - {title})), key in undecided)
        nodes |= dict.fromkeys(names, node)
    return nodes


def plain_spelling(name: str) -> str:
    return normalise(name).lower()


def _commonest(titles: Counter[Name]) -> Name:
    if len(titles) == 1:
        return next(iter(titles))
    names: Counter[str] = Counter()
    kinds: Counter[EntityType] = Counter()
    for (name, kind), count in titles.items():
        names[name] += count
        kinds[kind] += count
    return names.most_common(1)[0][0], kinds.most_common(1)[0][0]


def _bearers(titles: Mapping[str, Counter[Name]]) -> dict[str, Counter[str]]:
    """For each short name of a person, «Ветров» or «О. Ветров», the full names that fit it."""
    full: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    short = {}
    for key, names in titles.items():
        title, kind = _commonest(names)
        if kind != "PER" or not (words := plain_spelling(title).split()):
            continue
        *given, surname = words
        if given and len(given[0].partition(".")[0]) > 1:
            full[surname, ""][key] = full[surname, given[0][0]][key] = names.total()
        else:
            short[key] = surname, given[0][0] if given else ""
    return {key: full[form] for key, form in short.items()}
