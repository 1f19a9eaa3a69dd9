"""Grammar checks beyond the paper's rules, which see only the order of names and frames."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ottenok.annotate.titles import TitleName, TitlePair, word_before
from ottenok.document import Entity
from ottenok.text.anaphors import role_of
from ottenok.text.frames import FrameMatch
from ottenok.text.morphology import lemmas, parses
from ottenok.text.names.gazetteer import look_up
from ottenok.text.names.nouns import GOVERNMENT, KINDS
from ottenok.text.names.spelling import QUOTES, fold, spell
from ottenok.text.words import Word, word_range


def _words(words: str) -> frozenset[str]:
    return frozenset(words.split())


# The lists are model-written.
# «Глава МИД Чили» speaks for Чили, and «житель Чили» does not.
_VOICES = (
    GOVERNMENT
    | KINDS
    | _words(
        "мид минфин минюст минобороны госдеп госсекретарь представитель постпред постпредство "
        "директор гендиректор руководитель председатель комитет комиссия оборона финансы "
        "президент глава министр лидер депутат сенатор дипломат страна военный ввс вкс вмс"
    )
)
# To condemn these is to condemn their owner.
_DEEDS = _words("действие решение политика позиция поведение заявление высказывание план работа")
# Verbs that leave the frame after them to the same agent.
_LEADING = _words(
    "быть мочь смочь стать хотеть захотеть решить намерен намерить намеренный готовый готовиться "
    "собираться планировать пытаться попытаться начать начинать продолжить продолжать обещать "
    "пообещать предложить предлагать призвать призывать требовать потребовать угрожать пригрозить "
    "грозить грозиться ввести вводить готовить подготовить объявить выразить выражать оказать "
    "оказывать усилить расширить продлить нанести вести подать заключить подписать выступить "
    "выдвинуть"
)
# A lexicon may be sure of these, but one asks enemies too, and loses to friends.
_NONCOMMITTAL = _words(
    "просить попросить призвать призывать предложить предлагать требовать потребовать советовать "
    "посоветовать убеждать убедить ждать оценить проиграть обыграть победить сразиться"
)
_REFUSING = _words("отказаться отказываться")
_TOWARDS = _words("против с со у от над по к ко перед за для")
_UNREAL = _words("ли бы если якобы")
_PROPER = _words("Name Surn Geox Orgn Trad Abbr")
_JOINTS = (",", "и")
_FINITE = ("VERB", "PRTS", "ADJS")
_VERBAL = (*_FINITE, "INFN", "PRTF", "GRND")


class _Title(NamedTuple):
    words: Sequence[Word]
    pair: TitlePair
    named: frozenset[int]
    """Indices of the words in names."""

    def text(self, index: int) -> str:
        return self.words[index].text.lower()

    def part(self, index: int) -> str | None:
        return None if index in self.named else parses(self.text(index))[0].tag.POS

    def is_among(self, index: int, listed: frozenset[str]) -> bool:
        return not listed.isdisjoint(lemmas(self.text(index)))

    def is_voice(self, index: int) -> bool:
        return self.is_among(index, _VOICES) or bool(role_of(self.text(index)))

    def is_filler(self, index: int) -> bool:
        """Part of a name, or of a row of names."""
        text = self.text(index)
        return index in self.named or text in _JOINTS or not text.strip(QUOTES)

    @property
    def between(self) -> range:
        return range(self.pair.subject.end, self.pair.object.start)

    @property
    def verbs(self) -> list[int]:
        return [index for index in self.between if self.part(index) in _VERBAL]

    @property
    def frame(self) -> FrameMatch:
        """The last frame; «против» only points at the object."""
        frames = self.pair.frames
        return next((f for f in reversed(frames) if self.part(f.start) != "PREP"), frames[-1])

    def is_nominative(self, mention: TitleName) -> bool:
        written = [w.text for w in self.words[mention.start : mention.end] if w.text.isalnum()]
        own = set(fold(spell(mention.entity.name).words).replace(".", "").split())
        return own.issuperset(map(str.lower, written)) or bool(look_up(fold(written)))


def doubt(words: Sequence[Word], pair: TitlePair, entities: Sequence[Entity]) -> str | None:
    """Why the title may not mean what the pair says, if there is a reason."""
    spans = (word_range(words, *span) for entity in entities for span in entity.mentions)
    title = _Title(words, pair, frozenset(index for span in spans for index in range(*span)))
    return next((reason for reason, applies in _CHECKS.items() if applies(title)), None)


def _is_question(title: _Title) -> bool:
    texts = [title.text(index) for index in range(len(title.words))]
    closing = next((text for text in texts[title.pair.object.end :] if text[0] in "?.!:»"), "")
    return closing.startswith("?") or not _UNREAL.isdisjoint(texts)


def _has_common_word(title: _Title) -> bool:
    return any(_is_common_word(title, mention) for mention in title.pair[:2])


def _is_common_word(title: _Title, mention: TitleName) -> bool:
    """«Суд» is a different court in each story, and a tagger may take any first word for a name."""
    written = [word.text for word in title.words[mention.start : mention.end]]
    if look_up(fold(written)) or all(word.text == word.text.lower() for word in title.words):
        return False
    if all(word == word.lower() for word in written):
        return True
    opens_clause = mention.start == 0 or title.text(mention.start - 1)[0] in ":.!?"
    if len(written) > 1 or not written[0][1:].islower() or not opens_clause:
        return False
    return all(p.is_known and not p.tag.grammemes & _PROPER for p in parses(written[0].lower()))


def _has_weak_frame(title: _Title) -> bool:
    attitude = title.frame.frame.attitude
    # Not to blame someone is not yet to like them.
    is_denial = title.frame.negated and title.frame.sign == "positive"
    is_noncommittal = title.frame.entry in _NONCOMMITTAL
    return is_denial or is_noncommittal or attitude is None or attitude.confidence < 1


def _crosses_clauses(title: _Title) -> bool:
    """Only a row of names may stand apart from the frame: «Перу, Чили и Куба осудили…»."""
    inner = [index for index in title.between if not title.is_filler(index)]
    return any(
        title.part(index) == "CONJ" or not any(map(str.isalnum, title.text(index)))
        for index in inner
    ) or any(title.text(index) in _JOINTS for index in range(inner[0], inner[-1]))


def _has_third_party(title: _Title) -> bool:
    first, frame = min(title.verbs or [title.frame.start]), title.frame
    before = range(title.pair.subject.end, first)
    after = [index for index in range(frame.end, title.pair.object.start) if index in title.named]
    return (
        any(index in title.named for index in range(first, frame.start))
        or any(title.part(index) == "PREP" for index in before if title.text(index) != "в")
        or not all(map(title.is_filler, range(after[0], title.pair.object.start) if after else ()))
    )


def _is_not_the_act(title: _Title) -> bool:
    """The subject must do what the frame names, and not report, undergo or undo it."""
    frame, verbs = title.frame, title.verbs
    if not verbs or title.part(verbs[0]) not in _FINITE:
        return True
    for index in verbs:
        if index == frame.start:
            # «арестован» is passive, while the entry «возмущён» is a state of its own.
            is_passive = title.part(index) == "PRTS" and frame.entry.split()[0].endswith(
                ("ть", "ти", "чь")
            )
            if is_passive or title.part(index) in ("PRTF", "GRND"):
                return True
        elif not frame.start < index < frame.end and not title.is_among(index, _LEADING):
            refuses = title.is_among(index, _REFUSING) and frame.sign != title.pair.sign
            if not refuses:
                return True
    before = range(title.pair.subject.end, frame.start)
    if not frame.negated and any(title.text(index) == "не" for index in before):
        return True
    if frame.start not in verbs and any(
        title.part(index) in ("PREP", "NOUN") for index in range(verbs[-1], frame.start)
    ):
        return True
    return frame.sign != title.pair.sign and not title.is_among(verbs[0], _REFUSING)


def _is_not_the_agent(title: _Title) -> bool:
    subject, object = title.pair[:2]
    index = word_before(title.words, subject.start)
    while index >= 0 and (index in title.named or title.text(index) == "и"):
        index = word_before(title.words, index)
    head = None
    while index >= 0 and title.part(index) in ("NOUN", "ADJF"):
        head = index if title.part(index) == "NOUN" else head
        if head == index and not title.is_voice(index):
            return not (subject.entity.type == "PER" and title.is_nominative(subject))
        index -= 1
    if index >= 0 and title.part(index) == "PREP":
        return head is None or title.text(index) != "в"  # «В сенате Чили осудили…» will do.
    if head is not None:
        return not any(parse.tag.case == "nomn" for parse in parses(title.text(head)))
    if subject.entity.type == "PER" and _has_unnamed_agent(title):
        return True
    return not title.is_nominative(subject) or (title.is_nominative(object) and _disagrees(title))


def _has_unnamed_agent(title: _Title) -> bool:
    """In «Шевченко выслали из Чили» one person stands before a plural verb."""
    verb = title.verbs[0]
    is_alone = not any(title.text(index) == "и" for index in range(verb))
    return is_alone and parses(title.text(verb))[0].tag.number == "plur"


def _disagrees(title: _Title) -> bool:
    """In «Иран осудила Австрия» the verb's gender points at the second name."""
    verb = parses(title.text(title.verbs[0]))[0].tag
    readings = [p for p in parses(title.text(title.pair.subject.start)) if p.is_known]
    if not readings or not verb.gender or title.pair.subject.entity.type == "ORG":
        return False
    return not any(p.tag.gender == verb.gender or "ms-f" in p.tag for p in readings)


def _is_not_the_target(title: _Title) -> bool:
    """In «осудил жителя Чили» and «осудил из-за Чили» the frame is aimed at someone else."""
    for index in reversed(range(title.frame.end, title.pair.object.start)):
        part = title.part(index)
        if part == "PREP":
            rest = [title.part(other) for other in range(title.frame.end, index)]
            is_direct = title.text(index) == "против" or not {"NOUN", "PREP"}.intersection(rest)
            return not (title.text(index) in _TOWARDS and is_direct)
        if part == "NOUN" and not (title.is_voice(index) or title.is_among(index, _DEEDS)):
            return True
    return False


_CHECKS: dict[str, Callable[[_Title], bool]] = {
    "a question or a condition": _is_question,
    "a common word for a name": _has_common_word,
    "a weak frame": _has_weak_frame,
    "two clauses": _crosses_clauses,
    "a third party": _has_third_party,
    "not the subject's act": _is_not_the_act,
    "the subject is not the agent": _is_not_the_agent,
    "the object is not the target": _is_not_the_target,
}
