"""Which mentions are one place or one organisation."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from math import exp
from typing import NamedTuple

from ottenok.document import Span
from ottenok.text.names.context import context_of, word_before
from ottenok.text.names.gazetteer import (
    Branch,
    Entry,
    is_listed,
    look_up,
    look_up_branch,
    look_up_declined,
    split_branch,
)
from ottenok.text.names.group import Group
from ottenok.text.names.nouns import DESCRIPTIONS, ESTABLISHMENTS, KINDS
from ottenok.text.names.phrases import PhraseForm, may_be_nominative, read_phrase, read_words
from ottenok.text.names.spelling import QUOTES, Spelling, Words, case_fault, fold, show, spell

_OTHER_FORM = 2.5  # How much a nominative gains from explaining another form in the document.
_OPENING_BRACKET = re.compile(rf"[{QUOTES}]?\s?\((?:далее\W{{1,3}})?[{QUOTES}]?")
_SHORT_FORM = re.compile(r"(?=\w*[А-ЯA-Z]\w*[А-ЯA-Z])\w{2,10}")
_JOINT = re.compile(r"-|\.(?=\w)")
_PART = re.compile(r"\w+")
_MINOR_WORDS = frozenset(
    ["и", "по", "в", "на", "за", "о", "с", "для", "при", "of", "and", "for", "the"]
)


class Identity(NamedTuple):
    key: str
    words: Words
    entry: Entry | None = None
    branch: Branch | None = None


def group_non_people(text: str, spans: Sequence[Span]) -> list[Group]:
    spellings = [spell(text[start:end]) for start, end in spans]
    nominatives = settle_nominatives(text, spans, spellings)
    groups: dict[str, Group] = {}
    variants: defaultdict[str, list[Identity]] = defaultdict(list)
    keys = []
    for span, words in zip(spans, nominatives, strict=True):
        identity = identify(words)
        if identity.key not in groups:
            groups[identity.key] = Group("", {})
        groups[identity.key].mentions[span] = fold(words)
        variants[identity.key].append(identity)
        keys.append(identity.key)
    best = {key: min(found, key=_awkwardness) for key, found in variants.items()}
    for key, (_, words, entry, _) in best.items():
        groups[key].name = entry.name if entry else show(words)
        groups[key].type = entry.type if entry else None
    # Later rules are surer, and override earlier ones.
    links = dict(_described(best)) | dict(_bare_organs(best)) | dict(_initialisms(best))
    links = dict(_quoted(spellings, keys, best)) | links
    links |= dict(_bracketed(text, spans, spellings, keys, best))
    for short, full in links.items():
        target = links.get(full, full)
        if target not in links:
            groups[target].mentions |= groups.pop(short, Group("", {})).mentions
    return list(groups.values())


@lru_cache(maxsize=10_000)
def identify(words: Words) -> Identity:
    """What a nominative name shares with its aliases."""
    entry = look_up(fold(words))
    if entry is None and len(words) == 1 and fold(words).endswith(("кая", "кое", "кие")):
        entry = look_up_declined(words)
    branch = None if entry else split_branch(words)
    if entry := entry or (branch and look_up_branch(branch)):
        return Identity(entry.name.lower(), words, entry)
    if branch:
        return Identity(f"{branch.body}/{branch.state}".lower(), branch.name, None, branch)
    return Identity(_key(words), words)


def _key(words: Words) -> str:
    return _JOINT.sub(" ", fold(words))


def _awkwardness(identity: Identity) -> tuple[int, bool, bool]:
    words = identity.words
    branch = identity.branch
    # «МИД России» reads better than «МИД РФ» and «российский МИД».
    is_roundabout = branch is not None and branch.state[:4].lower() != words[-1][:4].lower()
    return case_fault(words), is_roundabout, words[0].islower()


@lru_cache(maxsize=10_000)
def _options(spelling: Spelling) -> tuple[tuple[str, Words, str, float], ...]:
    """The readings worth weighing, each with its lower-case spelling first."""
    readings = read_phrase(spelling)
    whole = read_words(spelling.words, spelling.quote or len(spelling.words))
    known = _first_listed(whole)
    if not known and len(readings[0].words) < len(spelling.words):
        entry = look_up(fold(readings[0].words))
        if entry and entry.kind == "state":  # «банк „Россия“» is no state.
            readings = whole
    if not known and readings != whole:
        known = _first_listed(readings)
    kept = known or [r for r in readings if r.cost < readings[0].cost + 4]
    if len({r.words for r in kept}) == 1:
        kept = kept[:1]
    return tuple((fold(r.words), *r) for r in kept)


def _first_listed(readings: Sequence[PhraseForm]) -> list[PhraseForm]:
    words = next(filter(is_listed, dict.fromkeys(reading.words for reading in readings)), None)
    return [reading for reading in readings if reading.words == words][:1]


def settle_nominatives(text: str, spans: Sequence[Span], spellings: list[Spelling]) -> list[Words]:
    """Choose each mention's nominative by its form, its context, and the other mentions."""
    local: list[dict[Words, float]] = []
    seen: defaultdict[str, dict[str, float]] = defaultdict(dict)
    for (start, end), spelling in zip(spans, spellings, strict=True):
        options = _options(spelling)
        is_quoted = spelling.quote == 0 or (start > 0 and text[start - 1] in QUOTES)
        costs: dict[Words, float] = {}
        if is_quoted and (kind := word_before(text, start)) in KINDS:  # «в газете „Известия“»
            entry = look_up(fold(spelling.words))
            costs[(kind, *spelling.words) if entry and entry.type == "GEO" else spelling.words] = 0
            if options[0][1] != spelling.words and not may_be_nominative(spelling.words):
                costs = {options[0][1]: 0}  # «завод „Газпрома“»
        elif len(options) == 1:
            costs[options[0][1]] = 0
        else:
            context = context_of(text, (start, end))
            for _, words, case, cost in options:
                costs[words] = min(cost + context.cost(case), costs.get(words, 1e9))
        local.append(costs)
        total, form = sum(exp(-cost) for cost in costs.values()), fold(spelling.words)
        for words, cost in costs.items():
            chances = seen[fold(words)]
            chances[form] = max(exp(-cost) / total, chances.get(form, 0))
    # One spelling is one thing throughout a document, so its mentions vote together.
    votes: defaultdict[Words, defaultdict[Words, float]] = defaultdict(lambda: defaultdict(float))
    for spelling, costs in zip(spellings, local, strict=True):
        if len(costs) > 1:
            for words, cost in costs.items():
                votes[spelling.words][words] += exp(-cost)
    chosen = {}
    for written, weights in votes.items():
        form = fold(written)
        for words in weights:
            others = [chance for other, chance in seen[fold(words)].items() if other != form]
            weights[words] *= exp(_OTHER_FORM * min(1.5, sum(others)))
        chosen[written] = max(weights, key=weights.__getitem__)
    return [
        chosen[spelling.words] if len(costs) > 1 else next(iter(costs))
        for spelling, costs in zip(spellings, local, strict=True)
    ]


def _described(identities: dict[str, Identity]) -> Iterator[tuple[str, str]]:
    """«штат Аризона» is «Аризона», if the document has that too."""
    for key in identities:
        kind, _, name = key.partition(" ")
        if kind in DESCRIPTIONS and name in identities and not identities[name].entry:
            yield key, name


def _quoted(
    spellings: list[Spelling], keys: list[str], identities: dict[str, Identity]
) -> Iterator[tuple[str, str]]:
    """«Ладога» and «ТД „Ладога“» are the document's only «Торговый дом „Ладога“»."""
    bearers: defaultdict[str, dict[str, Words]] = defaultdict(dict)
    for spelling, key in zip(spellings, keys, strict=True):
        words = identities[key].words
        if 0 < (size := spelling.innermost) < len(words) and not identities[key].entry:
            kind = words[-size - 1]
            if kind.lower() in ESTABLISHMENTS or (kind.isupper() and len(words) == size + 1):
                bearers[_key(words[-size:])][key] = words[:-size]
    for name, kinds in bearers.items():
        full = max(kinds, key=lambda key: len(fold(kinds[key])))
        initials = "".join(part[0] for part in _PART.findall(fold(kinds[full])))
        short = [key for key, kind in kinds.items() if key != full and fold(kind) == initials]
        yield from ((key, full) for key in short)
        is_bare = name in identities and not identities[name].entry
        if is_bare and len(kinds) == len(short) + 1 and fold(kinds[full]) not in DESCRIPTIONS:
            yield name, full


def _bare_organs(identities: dict[str, Identity]) -> Iterator[tuple[str, str]]:
    """«МИД» is the only «МИД …» of the document, if that one is Russia's or comes first."""
    order = {key: index for index, key in enumerate(identities)}
    branches = defaultdict(list)
    for key, identity in identities.items():
        if identity.branch:
            branches[identity.branch.body.lower()].append(key)
    for body, bare in identities.items():
        if bare.entry and (bare.entry.kind != "organ" or bare.entry.country):
            continue
        found = list(branches.get(body, ()))
        if (home := look_up(f"{body}/россия")) and home.name.lower() in identities:
            yield body, home.name.lower()
        elif len(found) == 1 and (found[0].endswith("/россия") or order[found[0]] < order[body]):
            yield body, found[0]


def _initialisms(identities: dict[str, Identity]) -> Iterator[tuple[str, str]]:
    short = {
        key
        for key, (_, words, entry, _) in identities.items()
        if len(words) == 1 and words[0].isupper() and not entry
    }
    for key, identity in identities.items() if short else ():
        names = (
            [identity.words, identity.branch.body.split()] if identity.branch else [identity.words]
        )
        for name in names:
            parts = _PART.findall(fold(name))
            for kept in parts, [part for part in parts if part not in _MINOR_WORDS]:
                letters = "".join(part[0] for part in kept)
                if len(letters) > 1 and letters in short:
                    short.remove(letters)
                    yield letters, key


def _bracketed(
    text: str,
    spans: Sequence[Span],
    spellings: list[Spelling],
    keys: list[str],
    identities: dict[str, Identity],
) -> Iterator[tuple[str, str]]:
    """Short forms given in brackets after the full name, inside the mention or outside."""
    pairs = [(s.aside, key) for s, key in zip(spellings, keys, strict=True) if s.aside]
    for index, ((_, end), (start, _)) in enumerate(pairwise(spans)):
        if _OPENING_BRACKET.fullmatch(text, end, start):
            pairs.append((" ".join(spellings[index + 1].words), keys[index]))
    for aside, key in pairs:
        full = identities[key]
        if _SHORT_FORM.fullmatch(aside) and len(full.words) > 1:
            short = identify((aside,))
            is_other = short.entry and (full.entry or short.entry.type != "ORG")
            if short.key != key and not is_other:
                yield short.key, key
