"""Which mentions are one product or one event."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from ottenok.document import EntityType, Span
from ottenok.text.names.group import Group
from ottenok.text.names.non_people import settle_nominatives
from ottenok.text.names.phrases import decline_car
from ottenok.text.names.spelling import Words, case_fault, fold, show, spell


def group_things(text: str, types: Mapping[Span, EntityType]) -> list[Group]:
    """The gazetteer has no say here: the cruiser «Москва» is no capital."""
    if not types:
        return []
    spellings = [spell(text[start:end]) for start, end in types]
    nominatives = settle_nominatives(text, list(types), spellings)
    named: defaultdict[str, dict[Span, Words]] = defaultdict(dict)
    for span, spelling, words in zip(types, spellings, nominatives, strict=True):
        if types[span] == "PRODUCT" and spelling.quote in (None, 0):
            words = decline_car(spelling.words) or words
        named[fold(words).replace("-", " ").replace(".", " ")][span] = words
    # «Веста» is the text's only «Лада Веста», but «Лада» may be any of its cars.
    fuller = defaultdict(list)
    for key in named:
        fuller[key.partition(" ")[2]].append(key)
    for key in sorted(named, key=len):
        is_product = all(types[span] == "PRODUCT" for span in named[key])
        if is_product and len(fuller[key]) == 1 and key[:1].isalpha():
            named[fuller[key][0]] |= named.pop(key)
    return [_group(mentions, types) for mentions in named.values()]


def _group(mentions: dict[Span, Words], types: Mapping[Span, EntityType]) -> Group:
    fullest = min(mentions.values(), key=lambda words: (-len(words), case_fault(words)))
    type = Counter(types[span] for span in mentions).most_common(1)[0][0]
    return Group(show(fullest), {span: fold(words) for span, words in mentions.items()}, type)
