"""Whether a title means what its pair says. The paper's rules see only the order of its words."""

from collections.abc import Callable, Iterable, Sequence

from ottenok.annotate.titles import Claim, TitleName, TitlePair
from ottenok.document import Document, Entity
from ottenok.record import Record
from ottenok.text.characters import word_set
from ottenok.text.morphology import PROPER, parses
from ottenok.text.names.gazetteer import look_up
from ottenok.text.names.spelling import fold
from ottenok.text.words import Word

Analyze = Callable[[Record], Document]
Doubts = dict[Claim, str | None]
"""Why each of a title's pairs may be wrong; None for one that is confirmed."""

MIN_CONFIDENCE = 0.7
_UNREAL = word_set("ли бы если якобы")


def find_doubts(
    title: str,
    words: Sequence[Word],
    pairs: Iterable[TitlePair],
    entities: tuple[Entity, ...],
    analyze: Analyze,
) -> Doubts:
    document = analyze(Record(title, entities=entities))
    # An analyzer may give an entity another name.
    own = {span: entity.name for entity in entities for span in entity.mentions}
    names = {e.name: own[span] for e in document.entities for span in e.mentions if span in own}
    stated = {
        (names.get(attitude.subject), names.get(attitude.object), attitude.label)
        for attitude in document.attitudes
        if attitude.confidence >= MIN_CONFIDENCE
    }
    doubts: Doubts = {}
    for pair in pairs:
        doubt = None
        if _is_question(words, pair):
            doubt = "a question or a condition"
        elif any(_is_common_word(words, name) for name in (pair.subject, pair.object)):
            doubt = "a common word for a name"
        elif pair.claim not in stated:
            doubt = "the model does not confirm it"
        # Of two mentions of one pair, either will do.
        doubts[pair.claim] = doubts.get(pair.claim, doubt) and doubt
    return doubts


def _is_question(words: Sequence[Word], pair: TitlePair) -> bool:
    texts = [word.text.lower() for word in words]
    closing = next((text for text in texts[pair.object.end :] if text[0] in "?.!:»"), "")
    return closing.startswith("?") or not _UNREAL.isdisjoint(texts)


def _is_common_word(words: Sequence[Word], name: TitleName) -> bool:
    """«Суд» is a different court in each story, however sure the model is of its attitude."""
    written = [word.text for word in words[name.start : name.end]]
    if look_up(fold(written)) or all(word.text == word.text.lower() for word in words):
        return False
    if all(word == word.lower() for word in written):
        return True
    opens_clause = name.start == 0 or words[name.start - 1].text[0] in ":.!?"
    if written[1:] or not written[0].istitle() or not opens_clause or name.entity.type == "PER":
        return False
    marks = {*PROPER, "Trad", "Abbr"}
    return all(p.is_known and marks.isdisjoint(p.tag.grammemes) for p in parses(written[0]))
