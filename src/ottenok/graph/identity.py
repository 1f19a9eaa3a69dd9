"""Which names, from different documents, are one entity."""

from collections import Counter, defaultdict
from collections.abc import Container, Mapping
from dataclasses import replace

from ottenok.document import EntityType
from ottenok.graph.parts import Node
from ottenok.text.names import Synonyms, country_of, is_state, name_key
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
    offices: Mapping[tuple[str, str], int] | None = None,
) -> dict[str, Node]:
    """Each name's node, given how often each name is used. `ambiguous` surnames join nobody.

    `offices` counts the documents in which a person speaks for a state or a body.
    """
    offices = offices or {}
    if fold_countries:
        unused = {body for _, body in offices}.difference(name for name, _ in uses)
        uses = {**uses, **{(body, "GEO" if is_state(body) else "ORG"): 1 for body in unused}}
    nodes = _join(uses, fold_countries, synonyms, ambiguous)
    bodies: dict[Node, Counter[str]] = defaultdict(Counter)
    for (person, body), count in sorted(offices.items()):
        if nodes[person].type == "PER" and not nodes[person].ambiguous:
            bodies[nodes[person]][body] += count
    principals = {node: main for node, named in bodies.items() if (main := _principal(named))}
    if not fold_countries:
        changed = {node: replace(node, speaks_for=body) for node, body in principals.items()}
    else:
        homes = {node: nodes[body] for node, body in principals.items()}
        aliases = {home: set(home.aliases) for home in homes.values()}
        for node, home in homes.items():
            aliases[home].update((node.name, *node.aliases))
        changed = {home: replace(home, aliases=tuple(sorted(a))) for home, a in aliases.items()}
        changed |= {node: changed[home] for node, home in homes.items()}
    return {name: changed.get(node, node) for name, node in nodes.items()} if changed else nodes


def entity_key(name: str, kind: EntityType) -> str:
    """Equal for the spellings of one name."""
    # The dictionary would take Орлов for a form of Орёл.
    return (plain_spelling(name) if kind == "PER" and " " not in name else name_key(name)) or name


def _listed(kinds: Mapping[str, EntityType], synonyms: Synonyms) -> dict[str, str | None]:
    """Each name's group in the user's file. A line with «Россия» takes in «РФ» too."""
    found = {name: synonyms.find(name) for name in kinds}
    keys = {name: entity_key(name, kind) for name, kind in kinds.items()}
    by_key = {keys[name]: title for name, title in sorted(found.items()) if title}
    return {name: title or by_key.get(keys[name]) for name, title in found.items()}


def _principal(bodies: Counter[str]) -> str | None:
    """The commonest body of the side that has a majority: Кремль and Россия are one side."""
    sides: dict[str, Counter[str]] = defaultdict(Counter)
    for body, count in bodies.items():
        sides[name_key(country_of(body) or body)][body] = count
    side = max(sides.values(), key=Counter.total)
    return side.most_common(1)[0][0] if 2 * side.total() > bodies.total() else None


def _join(
    uses: Mapping[Name, int],
    fold_countries: bool,
    synonyms: Synonyms | None,
    ambiguous: Container[str],
) -> dict[str, Node]:
    titles: dict[str, Counter[Name]] = defaultdict(Counter)
    spellings: dict[str, set[str]] = defaultdict(set)
    chosen: dict[str, str] = {}
    kinds = dict(sorted(uses, key=lambda name: (uses[name], name)))  # The commonest type wins.
    listed = _listed(kinds, synonyms) if synonyms else {}
    for (name, _), count in sorted(uses.items()):
        kind, own = kinds[name], listed.get(name)
        title = own or name
        if fold_countries and kind in ("ORG", "LOC", "GEO") and (country := country_of(title)):
            own = synonyms.find(country) if synonyms else None
            title, kind = own or country, "GEO"
        key = entity_key(title, kind)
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
