"""What a publisher adds to a text: editors' signatures, legal labels and calls to subscribe."""

import re
from collections.abc import Iterator

from ottenok.document import Span

_RUSSIA = r"(?:в|на\s+территории)\s+(?:рф|россии|российской\s+федерации)"
_AGENT = r"(?:(?:сми|нко)-)?(?:иноагент\w*|иностранн\w+\s+агент\w*)"
_STATUS = rf"(?:{_AGENT}|(?:экстремист|террорист|нежелательн)\w+(?:\s+организаци\w+)?)"
_BY_WHOM = rf"(?:\s+(?:{_RUSSIA}|минюстом(?:\s+(?:рф|россии))?|властями(?:\s+(?:рф|россии))?))"
_LEGAL_HINT = re.compile("запрещ|агент|экстремист|террорист|нежелательн")
_LABEL = re.compile(
    rf"запрещ[её]н\w*\s+(?:\w+\s+){{0,3}}{_RUSSIA}|{_RUSSIA}\s+запрещ[её]н"
    rf"|запрещ[её]нн\w+\s+(?:\w+\s+)?(?:организаци|группировк)"
    rf"|(?:признан|объявлен|внес[её]н|включ[её]н)\w*\s+(?:[\w,]+\s+){{0,6}}{_STATUS}"
    rf"|(?:выполня\w+\s+функци\w+|считает\w*|является)\s+(?:\w+\s+){{0,2}}{_AGENT}"
    rf"|^\W*(?:{_AGENT}|(?:экстремист|террорист)\w+\s+(?:организаци|группировк)\w+)\s*(?:[,.;]|$)"
)
# The digit in «ИГ1 (запрещена в РФ)» is a footnote mark that lost its style.
_BRACKETS = re.compile(r"(?:(?<=[а-я»])\d(?= \())?\s?[(\[]([^()\[\]]{6,250})[)\]]")
_FOOTNOTE = re.compile(r"(?:^|(?<=[.!?] ))[ \t_]{0,9}(?:\\?\*|[¹²³]|\d (?=\D))(.{6,400})$", re.M)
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

_NOTE = r"(?i:прим(?:ечание|еч)?\b\.?[^()\n]{0,30}|ред(?:акция)?\.?|авт\.?)"
_OUTLET = r"[«\"„“]?(?:РБК|ТАСС|ИФ|RT|НГ|РГ|МК|КП|Ъ|Би-би-си|Известия|Ведомости)[»\"“”]?"
_ANY_SIGNER = r"(?:[«\"„“][^()\n]{1,30}[»\"“”]|[А-Я]\. ?[А-Я]\.|[A-ZА-Я][\w.]{1,15}(?: \w{1,15})?)"
_SIGNATURE = re.compile(
    rf"(?:[.,]?\s?[-–—]{{1,2}}\s{{0,3}}{_NOTE}|[.,]?\s[-–—]\s{{1,3}}{_OUTLET}"
    rf"|\.\s?[-–—]\s{{1,3}}{_ANY_SIGNER}|[.,]\s(?i:прим\.\s?(?:ред|авт)\w*\.?))\s{{0,3}}(?=\)$)"
    rf"|^\((?i:прим\.\s?(?:ред|авт)\w*\.?|ред\.)\)$"
)
_SIGNED_BRACKETS = re.compile(r"\([^()]{3,300}\)")

_SUBSCRIBE = re.compile(r"подпис(?:аться|ывай(?:ся|тесь))\b|подпиши(?:сь|тесь)\b")
_FOOTER_OPENING = re.compile(r"\W*(?:подпис(?:ывай)|подпиши|подписаться\W*(?:$|на\b|[|/•]))")
_FOOTER_CLOSING = re.compile(r"(?:[.|/•—–-]|[^\w\s,])\s*подписаться\W*(?:$|[|/•])")
_CHANNEL = re.compile(r"канал|telegram|телеграм|дзен|\bнас\b|\bнаш|рассылк|групп")
_COMPLAINT = re.compile(r"\bне\b|нельзя|невозможно|\?")
_LONGEST_FOOTER = 160


def find_asides(text: str, original: str) -> Iterator[Span]:
    """`text` has its markup blanked; the original still shows the stars and the links."""
    lower = _lower(text)
    if ")" in text:
        for brackets in _SIGNED_BRACKETS.finditer(text):
            if signature := _SIGNATURE.search(brackets[0]):
                yield brackets.start() + signature.start(), brackets.start() + signature.end()
    if _LEGAL_HINT.search(lower):
        yield from _legal_labels(lower, _lower(original))
    if "подпи" in lower:
        yield from _footers(lower, original)


def _lower(text: str) -> str:
    """«İ» is the one letter that grows in lower case, which would move the offsets."""
    return text.replace("İ", "I").lower()


def _legal_labels(lower: str, original: str) -> Iterator[Span]:
    for pattern, source in (_BRACKETS, lower), (_FOOTNOTE, original):
        for match in pattern.finditer(source):
            is_bold = pattern is _FOOTNOTE and match[1].count("**") + match[1].endswith("*") > 0
            if not is_bold and _LABEL.search(" ".join(lower[slice(*match.span(1))].split())):
                yield match.span()
    yield from (match.span() for match in _INLINE_LABEL.finditer(lower))


def _footers(lower: str, original: str) -> Iterator[Span]:
    """Short lines that only call to subscribe. A review may speak of subscribing too."""
    start = 0
    for line in lower.split("\n"):
        end, words = start + len(line), " ".join(line.split())
        is_call = len(words) <= _LONGEST_FOOTER and _SUBSCRIBE.search(words)
        if is_call and start and not _COMPLAINT.search(words):
            is_linked = "http" in original[start:end] or "@" in words or _CHANNEL.search(words)
            is_short = len(words.split()) <= 6
            opens = (is_short or is_linked) and _FOOTER_OPENING.match(words)
            if opens or (is_short and _FOOTER_CLOSING.search(words)):
                yield start, end
        start = end + 1
