"""Sentences with known attitudes, made from model-written templates, predicates and names.

`grammar/README.txt` describes the template syntax.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cache
from random import Random

from ottenok.document import Attitude, Document, Entity, Sentence, Sentiment, Sign, Span
from ottenok.errors import OttenokError
from ottenok.text.characters import without_yo
from ottenok.train.examples import WEAK
from ottenok.train.synthetic.cast import Cast, Name, Phrase
from ottenok.train.synthetic.clauses import Draft, Unfit, clause
from ottenok.train.synthetic.declension import CASES, agree, decline, preposition_before
from ottenok.train.synthetic.files import Split, entries, lists, split_of

_DOMAINS = ("politics",) * 6 + ("business",) * 2 + ("people",) * 2 + ("sport",)
# Slots A to F are filled from the sentence's domain.
_ROLES = {
    **dict.fromkeys("PQR", "public"),
    **dict.fromkeys("GH", "state"),
    **dict.fromkeys("JK", "country"),
    **dict.fromkeys("OUV", "company"),
    **dict.fromkeys("LM", "city"),
    **dict.fromkeys("TW", "club"),
    **dict.fromkeys("XYZ", "private"),
    "I": "surname",
    "N": "agency",
    "S": "speaker",
}
_MACRO = re.compile(r"@([a-z_]+)")
_CHOICE = re.compile(r"\[([^\[\]]*)\]")
_CLAUSE = re.compile(r"<([^<>]+)>")
_SLOT = re.compile(r"\{([A-Z])(?::([^{}:]+))?(?::([^{}]+))?\}")
_AGREEMENT = re.compile(r"([A-Z])~([а-яё]+)", re.I)
_LABEL = re.compile(r"([A-Z]+)([-+])([A-Z]+)(\?*)")
_LOOSE_SPACE = re.compile(r"^[ ,]+| +(?=[ ,.:;!?»)])|(?<=[«(]) +|,(?= *[,.!?:])|[ ,]+$")
_FIRST_LETTER = re.compile(r"(^\W*|: «)(\w)")
_SIGNS: dict[str, Sign] = {"+": "positive", "-": "negative"}
_TONES: dict[str, Sentiment] = {"pos": "positive", "neg": "negative", "mixed": "mixed"}


def generate(
    count: int, seed: int, split: Split = "train", only: Collection[str] = ()
) -> Iterator[Document]:
    """`count` one-sentence documents, of those kinds or of all.

    The two splits share no template and no predicate.
    """
    if split not in ("train", "test"):
        raise OttenokError(f"the split is train or test, not {split!r}")
    random = Random(seed)
    cast = Cast(random)
    kinds = {key: lines for key, lines in templates(split).items() if not only or key[0] in only}
    weights = [weight for _, weight in kinds]
    for kind, weight in random.choices(list(kinds), weights, k=count):
        while True:
            try:
                document = fill(random.choice(kinds[kind, weight]), kind, split, cast, random)
            except Unfit:
                continue
            yield document
            break


@cache
def templates(split: Split) -> dict[tuple[str, int], list[str]]:
    """The split's templates, by their kind and its weight."""
    found = defaultdict(list)
    for heading, line in entries("templates"):
        if split_of(line) == split:
            kind, weight = heading.split()
            found[kind, int(weight)].append(line)
    return dict(found)


def fill(template: str, kind: str, split: Split, cast: Cast, random: Random) -> Document:
    """One sentence from a template, or `Unfit`."""
    text, _, labels = template.partition(" => ")
    draft = Draft(random.choice(_DOMAINS), labels.split())
    text = _expanded(text, random)
    text = _expanded(_CLAUSE.sub(lambda m: clause(m[1], draft, split, random), text), random)
    phrases = _drawn(text, draft, cast)
    text = _AGREEMENT.sub(lambda m: agree(m[2], phrases[m[1]].gender), text)
    text, mentions = _rendered(_LOOSE_SPACE.sub("", text), phrases)
    if random.random() < 0.6:
        text = without_yo(text)
    text = _FIRST_LETTER.sub(lambda m: m[1] + m[2].upper(), text)
    attitudes, tones = _labelled(draft.labels, phrases)
    return Document(
        text,
        meta={
            "kind": kind,
            "anaphors": [name.nominative for name in mentions if name.is_anaphor],
            "predicates": draft.predicates,
        },
        sentences=(Sentence(0, len(text)),),
        entities=tuple(
            Entity(name.nominative, name.type, tuple(spans), tones.get(name.nominative, "neutral"))
            for name, spans in mentions.items()
        ),
        attitudes=attitudes,
    )


def _expanded(text: str, random: Random) -> str:
    macros = lists("phrases.txt")
    while "@" in text or "[" in text:
        text = _CHOICE.sub(lambda m: random.choice(m[1].split("|")), text)
        text = _MACRO.sub(lambda m: random.choice(macros[m[1]]), text)
    return text


def _drawn(text: str, draft: Draft, cast: Cast) -> dict[str, Phrase]:
    phrases = {}
    for slot in dict.fromkeys(match[1] for match in _SLOT.finditer(text)):
        role = _ROLES.get(slot, draft.domain)
        phrases[slot] = cast.draw(
            role,
            single=slot not in "ABCDGH" or f"{slot}=one" in draft.labels,
            # «действия его» is not Russian.
            pronoun=f"{{{slot}:gen}}" not in text and f"{{{slot}}}, " not in text,
        )
    names = [name.nominative for phrase in phrases.values() for name in phrase.names]
    if len(set(names)) < len(names):
        raise Unfit
    for subject, target, case in draft.inverted:
        if not (phrases[subject].shows(case) or phrases[target].shows(case)):
            raise Unfit
    for slot, _, demand in (label.partition("=") for label in draft.labels):
        if demand == "alike" and phrases[slot].shows("acc"):
            raise Unfit
        if demand in ("masc", "femn") and phrases[slot].gender != demand:
            raise Unfit
    return phrases


def _rendered(template: str, phrases: dict[str, Phrase]) -> tuple[str, dict[Name, list[Span]]]:
    text, position = "", 0
    mentions: dict[Name, list[Span]] = {}
    for match in _SLOT.finditer(template):
        text += template[position : match.start()]
        position = match.end()
        phrase = phrases[match[1]]
        preposition, _, case = (match[2] or "nom").rpartition("+")
        index = CASES.index(case)
        if match[3]:
            text += f"{preposition} {_relative(phrase, index)}".lstrip()
            continue
        words = [(p.forms if isinstance(p, Name) else p)[index] for p in phrase.parts]
        if preposition:
            if phrase.is_pronoun:
                if " " in preposition:
                    raise Unfit
                words[0] = "н" + words[0]
            elif preposition == "в" and words[0].startswith(
                ("Куб", "Кипр", "Мальт", "Филипп", "Гаити")
            ):
                preposition = "на"
            text += preposition_before(preposition, "".join(words)) + " "
        for part, word in zip(phrase.parts, words, strict=True):
            if isinstance(part, Name):
                mentions.setdefault(part, []).append((len(text), len(text) + len(word)))
            text += word
    return text + template[position:], mentions


def _relative(phrase: Phrase, case: int) -> str:
    """«который» in the phrase's gender and number."""
    noun = {"masc": "стол", "femn": "книга", "neut": "окно", "plur": "столы"}[phrase.gender]
    if CASES[case] == "acc" and phrase.gender != "femn" and phrase.shows("acc"):
        case = CASES.index("gen")
    return decline(f"{agree('который', phrase.gender)} {noun}")[0][case].split()[0]


def _labelled(
    labels: list[str], phrases: dict[str, Phrase]
) -> tuple[tuple[Attitude, ...], dict[str, Sentiment]]:
    def names(slots: str) -> list[Name]:
        return [name for slot in slots if slot in phrases for name in phrases[slot].names]

    attitudes: dict[tuple[str, str], Attitude] = {}
    for match in filter(None, map(_LABEL.fullmatch, labels)):
        for subject in names(match[1]):
            for target in names(match[3]):
                confidence = min(WEAK if match[4] else 1.0, subject.share, target.share)
                pair = subject.nominative, target.nominative
                attitude = Attitude(*pair, _SIGNS[match[2]], confidence)
                known = attitudes.setdefault(pair, attitude)
                if known.label != attitude.label:
                    raise Unfit
                if known.confidence < confidence:
                    attitudes[pair] = attitude
    lights: defaultdict[str, set[Sentiment]] = defaultdict(set)
    for attitude in attitudes.values():
        lights[attitude.object].add(attitude.label if attitude.confidence > WEAK else "mixed")
    for slots, _, tone in (label.partition("=") for label in labels):
        if tone in _TONES:
            for name in names(slots):
                lights[name.nominative].add(_TONES[tone] if name.share == 1 else "mixed")
    tones = {name: "mixed" if len(seen) > 1 else min(seen) for name, seen in lights.items()}
    return tuple(attitudes.values()), tones
