"""What a publisher adds to a text: editors' signatures, legal labels and calls to subscribe."""

import re
from collections.abc import Iterator

from ottenok.document import Span
from ottenok.text.squeezed import Squeezed

_RUSSIA = r"(?:в|на\s+территории)\s+(?:рф|россии|российской\s+федерации)"
_AGENT = r"(?:(?:сми|нко)-)?(?:иноагент\w*|иностранн\w+\s+агент\w*)"
_STATUS = rf"(?:{_AGENT}|(?:экстремист|террорист|нежелательн)\w+(?:\s+организаци\w+)?)"
_BY_WHOM = rf"(?:\s+(?:{_RUSSIA}|минюстом(?:\s+(?:рф|россии))?|властями(?:\s+(?:рф|россии))?))"
_LEGAL_HINTS = ("запрещ", "иноагент", " агент", "экстремист", "террорист", "нежелательн")
_LABEL = re.compile(
    rf"запрещ[её]н\w*\s+(?:\w+\s+){{0,3}}{_RUSSIA}|{_RUSSIA}\s+запрещ[её]н"
    rf"|запрещ[её]нн\w+\s+(?:\w+\s+)?(?:организаци|группировк)"
    rf"|(?:признан|объявлен|внес[её]н|включ[её]н)\w*\s+(?:[\w,]+\s+){{0,6}}{_STATUS}"
    rf"|(?:выполня\w+\s+функци\w+|считает\w*|является)\s+(?:\w+\s+){{0,2}}{_AGENT}"
    rf"|^\W*(?:{_AGENT}|(?:экстремист|террорист)\w+\s+(?:организаци|группировк)\w+)\s*(?:[,.;]|$)"
)
# The digit in «ИГ1 (запрещена в РФ)» is a footnote mark that lost its style.
_BRACKETS = re.compile(r"(?:(?<=[а-я»])\d(?= \())?\s?[(\[]([^()\[\]]{6,250})[)\]]")
_FOOTNOTE = re.compile(r"(?:^|(?<=[.!?] ))[ \t]?(?:\*|[¹²³]|(?<![.!?] )\d (?=\D))(.{6,400})$", re.M)
_LONG_ENDING = "(?:ый|ая|ое|ые|ого|ой|ому|ую|ым|ыми|ых|ом)"
_BODY = r"(?:террорист|экстремист|организаци|группировк|движени|соцсет|социальн|[«\"])"
_PARTICIPLE = (
    rf"(?:запрещ[её]нн{_LONG_ENDING}\s+{_RUSSIA}"
    rf"|(?:признанн|объявленн){_LONG_ENDING}{_BY_WHOM}?\s+{_STATUS}{_BY_WHOM}?"
    rf"(?:\s+и\s+запрещ[её]нн{_LONG_ENDING}(?:\s+{_RUSSIA})?)?"
    rf"|выполняющ\w+\s+функци\w+\s+{_AGENT})"
)
_INLINE_LABEL = re.compile(
    rf",\s+(?:{_PARTICIPLE}|признан[аоы]?{_BY_WHOM}?\s+{_AGENT}{_BY_WHOM}?"
    rf"|(?:организация\s+)?запрещена\s+{_RUSSIA}(?=,))(?:,|(?=\s*[.;)]))"
    rf"|\bзапрещ[её]нн{_LONG_ENDING}\s+{_RUSSIA}(?=\s+{_BODY}|\s+иг(?:ил)?\b)"
    rf"|\bпризнанн{_LONG_ENDING}{_BY_WHOM}?\s+{_AGENT}{_BY_WHOM}?"
    rf"|(?:\b18\+\s+)?\b(?:данное\s+сообщение|настоящий\s+материал)\s+\((?:материал|информация)\)"
    rf"[^.\n]{{0,400}}агент[^.\n]{{0,200}}\.?"
)

_NOTE = r"(?i:прим(?:ечание|еч)?\b\.?[^()]{0,30}|ред(?:акция)?\.?|авт\.?)"
_OUTLET = r"[«\"„“]?(?:РБК|ТАСС|ИФ|RT|НГ|РГ|МК|КП|Ъ|Би-би-си|Известия|Ведомости)[»\"“”]?"
_ANY_SIGNER = r"(?:[«\"„“][^()]{1,30}[»\"“”]|[А-Я]\. ?[А-Я]\.|[A-ZА-Я][\w.]{1,15}(?: \w{1,15})?)"
_SIGNATURE = re.compile(
    rf"(?:[.,]?\s?[-–—]{{1,2}}\s{{0,3}}{_NOTE}|[.,]?\s[-–—]\s{{1,3}}{_OUTLET}"
    rf"|\.\s?[-–—]\s{{1,3}}{_ANY_SIGNER}|[.,]\s(?i:прим\.[^()]{0, 30}))\s{{0,3}}(?=\)$)"
    rf"|^\((?i:прим\.\s?(?:ред|авт)\w*\.?|ред\.)\)$"
)
_SIGNED_BRACKETS = re.compile(r"\([^()]{3,300}\)")

_SUBSCRIBE = re.compile(
    r"(?<!не )(?<![«\"])\b(?:подписывай(?:ся|тесь)|подпиши(?:сь|тесь))\b|жми\w*, чтобы подписаться"
)
_BUTTON = re.compile(
    r"(?:^|[.|/•—–-]|[^\w\s,]) ?подписаться(?:[^\w?]*$| ?[|/•])|^\W*подписаться на"
)
_CHANNEL = re.compile(r"канал|telegram|телеграм|дзен|\bнас\b|\bнаш|рассылк|\bгрупп|\bсайт|@")
_LINE = re.compile(r"[^\r\n]+")
_SENTENCE = re.compile(r"\S.*?(?:[.!?…](?= )|$)")
_LONGEST_CALL, _FEW_WORDS = 160, 8


def find_asides(masked: str, original: str) -> Iterator[Span]:
    """Spans to blank in a text whose markup is blanked. The original still shows the links."""
    squeezed = Squeezed(masked)
    text = squeezed.text
    lower = text.replace("İ", "I").lower()  # That letter alone grows in lower case.
    if ")" in text:
        yield from map(squeezed.restore, _signatures(text))
    if any(hint in lower for hint in _LEGAL_HINTS):
        yield from map(squeezed.restore, _legal_labels(lower))
    if "подпи" in lower:
        yield from _footers(squeezed, lower, original)


def _signatures(text: str) -> Iterator[Span]:
    for brackets in _SIGNED_BRACKETS.finditer(text):
        if signature := _SIGNATURE.search(brackets[0]):
            yield brackets.start() + signature.start(), brackets.start() + signature.end()


def _legal_labels(lower: str) -> Iterator[Span]:
    for pattern in _BRACKETS, _FOOTNOTE:
        yield from (match.span() for match in pattern.finditer(lower) if _LABEL.search(match[1]))
    yield from (match.span() for match in _INLINE_LABEL.finditer(lower))


def _footers(squeezed: Squeezed, lower: str, original: str) -> Iterator[Span]:
    """Buttons and sentences that only call to subscribe. A review may speak of subscribing too."""
    for line in _LINE.finditer(lower):
        if "подпи" not in line[0]:
            continue
        is_short = len(line[0].split()) <= _FEW_WORDS
        if line.start() and is_short and _BUTTON.search(line[0].strip()):
            yield squeezed.restore(line.span())
            continue
        for sentence in _SENTENCE.finditer(lower, *line.span()):
            call = len(sentence[0]) <= _LONGEST_CALL and _SUBSCRIBE.search(sentence[0])
            if not (call and sentence.start()):
                continue
            start, end = squeezed.restore(sentence.span())
            before, after = sentence[0][: call.start()], sentence[0][call.end() :]
            is_linked = "http" in original[start : end + len("](http")]
            is_call = is_linked or _CHANNEL.search(after) or not any(map(str.isalpha, after))
            if is_call and len(before.split()) <= 2:
                yield start, end
