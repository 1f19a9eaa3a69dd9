"""Predicates, and the clauses that a template's `<class A B options>` stands for."""

import re
from dataclasses import dataclass, field
from functools import cache
from random import Random

from ottenok.train.synthetic.declension import CASES, agree, conjugate, decline
from ottenok.train.synthetic.files import Split, lists, split_of

_SLOT = re.compile(r"\{([^{}]+)\}")
_GROUPS = {
    "any": ["neg"] * 5 + ["pos"] * 6 + ["harm", "neg?", "pos?", "neutral", "neutral"],
    "signed": ["neg"] * 3 + ["pos"] * 4 + ["harm"],
    "bad": ["neg", "neg", "harm"],
    "converse": ["converse-neg", "converse-pos"],
    "mutual": ["mutual-neg", "mutual-neg", "mutual-pos", "mutual-pos", "mutual-neutral"],
    "none": ["neutral", "neutral", "mutual-neutral"],
    "noun": ["noun-neg", "noun-neg", "noun-pos"],
}
_GROUPS["all"] = [*_GROUPS["any"], *_GROUPS["converse"], *_GROUPS["mutual"][1:]]
_LABELS = {
    "neg": "A-B",
    "pos": "A+B",
    "harm": "A-B A=mixed",
    "neg?": "A-B?",
    "pos?": "A+B?",
    "converse-neg": "B-A",
    "converse-pos": "B+A",
    "mutual-neg": "A-B B-A",
    "mutual-pos": "A+B B+A",
    "noun-neg": "A-B",
    "noun-pos": "A+B",
}
_NEGATED_LABELS = {"pos": "A-B", "converse-pos": "B-A?", "mutual-pos": "A-B? B-A?"}
_TENSES = {
    "past": ("perf", "VERB", "past", "masc"),
    "was": ("impf", "VERB", "past", "masc"),
    "present": ("impf", "VERB", "pres", "3per", "sing"),
    "future": ("perf", "VERB", "futr", "3per", "sing"),
    "inf": ("perf", "INFN"),
    "inf-impf": ("impf", "INFN"),
    "gerund": ("perf", "GRND"),
    "participle": ("perf", "PRTF", "actv", "past", "masc", "nomn"),
    "passive": ("perf", "PRTS", "past", "masc"),
    "passive-participle": ("perf", "PRTF", "pssv", "past", "masc", "nomn"),
    "we": ("impf", "VERB", "pres", "1per", "plur"),
    "I": ("impf", "VERB", "pres", "1per", "sing"),
    "they": ("perf", "VERB", "past", "plur"),
}
_FINITE = ("past", "past", "past", "past", "past", "present", "present", "was", "future")
_ORDERS = ["SVO"] * 13 + ["OVS"] * 4 + ["OSV", "SOV"]
_OBJECT_FIRST = ("OVS", "OSV", "VOS")


class Unfit(Exception):
    """The random choices do not make a good sentence; draw again."""


@dataclass(frozen=True, slots=True)
class Predicate:
    """«подвергнуть/подвергать {acc} критике»: perfective, imperfective and the rest."""

    perfective: str
    imperfective: str
    rest: str

    @property
    def key(self) -> str:
        return self.perfective or self.imperfective


@dataclass(slots=True)
class Draft:
    """What the clauses of one sentence have added to its template."""

    domain: str
    labels: list[str] = field(default_factory=list)
    predicates: list[str] = field(default_factory=list)
    # Subject, object and case that word order does not tell apart.
    inverted: list[tuple[str, str, str]] = field(default_factory=list)


@cache
def predicates(kind: str, domain: str, split: Split) -> list[Predicate]:
    found = []
    for heading in (kind, f"{kind} {domain}"):
        for entry in lists("predicates.txt").get(heading, ()):
            verbs, _, rest = entry.partition(" ")
            perfective, _, imperfective = verbs.partition("/")
            found.append(Predicate(perfective, imperfective, rest))
    return [predicate for predicate in found if split_of(predicate.key) == split]


def clause(request: str, draft: Draft, split: Split, random: Random) -> str:
    group, subject, target, *options = request.split()
    kind = random.choice(_GROUPS.get(group, [group]))
    pool = predicates(kind, draft.domain, split)
    if not pool:
        raise Unfit
    text: str | None
    for _ in range(20):
        predicate = random.choice(pool)
        if kind.startswith("noun"):
            text = _nominal(predicate, subject, target, options)
        else:
            text = _verbal(predicate, subject, target, options, draft, random)
        if text:
            break
    else:
        raise Unfit
    draft.predicates.append(predicate.key)
    if "void" not in options:
        labels = _NEGATED_LABELS if "not" in options or "refused" in options else _LABELS
        slots = {"A": subject, "B": target}
        for label in labels.get(kind, "").split():
            label = "".join(slots.get(letter, letter) for letter in label)
            draft.labels.append(label + "?" * ("weak" in options and "=" not in label))
    elif kind not in _GROUPS["none"]:
        draft.labels.append(f"{subject if kind.startswith('converse') else target}=mixed")
    return text


def _nominal(predicate: Predicate, subject: str, target: str, options: list[str]) -> str:
    case = CASES.index(options[0])
    noun = decline(predicate.key)[0][case]
    rest = _SLOT.sub(rf"{{{target}:\1}}", predicate.rest)
    return f"{noun} {rest.replace('$', f'{{{subject}:gen}}')}"


def _verbal(
    predicate: Predicate,
    subject: str,
    target: str,
    options: list[str],
    draft: Draft,
    random: Random,
) -> str | None:
    tense = next((option for option in options if option in _TENSES), random.choice(_FINITE))
    aspect, *grammemes = _TENSES[tense]
    infinitive = predicate.perfective if aspect == "perf" else predicate.imperfective
    verb = infinitive and conjugate(infinitive, aspect, *grammemes)
    if not verb:
        return None
    before, government, after = _SLOT.split(predicate.rest.replace("~", f"{subject}~"))
    if tense.startswith("passive"):
        if before or government != "acc" or "~" in after:
            return None
        return f"{target}~{verb} {{{subject}:ins}} {after}"
    verb = f"{subject}~{verb}" if tense in (*_FINITE, "participle") else verb
    verb = f"не {verb}" if "not" in options else verb
    order = next((option for option in options if option.isupper() and option != "I"), None)
    if order is None and tense not in _FINITE:
        order = "VO"
    # A genitive that hangs on a noun cannot leave it.
    is_movable = not (before and government == "gen")
    order = order or (random.choice(_ORDERS) if is_movable else "SVO")
    who, whom = f"{{{subject}}}", f"{{{target}:{government}}}"
    if order in ("SVO", "VO"):
        return f"{who * (order == 'SVO')} {verb} {before} {whom}{after}"
    if not is_movable:
        return None
    if order in _OBJECT_FIRST and "+" not in government:
        if order == "OSV" and random.random() < 0.5:
            order = "OVS"
        draft.inverted.append((subject, target, government))
    if order == "SV":
        # Both sides make one plural subject, whatever their own genders.
        plural = re.sub(r"[A-Z]~(\w+)", lambda m: agree(m[1], "plur"), verb)
        return f"{who} и {{{target}}} {plural} {before} {after}"
    if order == "VSO":
        return f"{verb} {who} {before} {whom}{after}"
    if order == "RVS":
        return f"{{{target}:{government}:который}} {verb} {before} {after} {who}"
    parts = {"S": who, "V": f"{verb} {before} {after}", "O": whom}
    return " ".join(parts[letter] for letter in order)
