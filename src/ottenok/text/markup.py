"""Markup is blanked, not cut out, so every offset still points into the original text.

HTML and Markdown parsers give no offsets for inline markup, and stumble on the broken kind that
scraped cells and exported posts are full of. So each kind is one pattern, of bounded reach.
"""

import html
import re
from collections.abc import Iterable
from html.entities import html5

from ottenok.document import Span
from ottenok.text.asides import find_asides
from ottenok.text.characters import GAP, JOINER, word_set
from ottenok.text.morphology import is_known

_ENTITY = re.compile(r"&(?:amp;){0,3}(#\d{1,7};|#[xX][\da-fA-F]{1,6};|[a-zA-Z]\w{1,30};)")

_OPEN, _CLOSE = f"<{JOINER}*+", f">{JOINER}*+"
_HIDDEN = re.compile(
    rf"{_OPEN}(?:!--(?:(?!<!--).)*?--{_CLOSE}"
    rf"|(script|style)\b(?:(?!{_OPEN}\1).)*?{_OPEN}/\1{_CLOSE})",
    re.I | re.S,
)
_TAG = re.compile(
    rf"{_OPEN}(?:/?([a-z][a-z\d]*+(?::\w+)?)(\s[^<>]*+)?/?|[!?][a-z][^<>]*+){_CLOSE}", re.I
)
_BLOCK_TAGS = word_set("""
    address article aside blockquote body caption center dd details div dl dt figcaption figure
    footer form h1 h2 h3 h4 h5 h6 head header hr html li main nav ol p pre section summary table
    tbody td tfoot th thead title tr ul
""")
_INLINE_TAGS = word_set("""
    a abbr b big br cite code del em font i img ins mark nobr noindex o:p q s small span strike
    strong sub sup time tt u wbr
""")

_ADDRESS = (
    r"\((?:[a-z]{2,9}:|www\.|[/#.]|[\w-]+[./][a-z])(?:[^\s()]|\([^\s()]*+\))*+(?: \"[^\"\n]*+\")?\)"
)
_MARKDOWN_LINK = re.compile(rf"(!?\[)(?:[^\[\]]|\[[^\[\]]*+\])*+(\]{_ADDRESS})")
# «[id1|Имя]» is a link on VK; «[b]» and «[url=…]» come from forums.
_FORUM_LINK = re.compile(r"(\[(?:id|club|public)\d+\|)[^\[\]]*+(\])")
_FORUM_TAG = re.compile(r"\[/?(?:[bius]|url|quote|img|color|size)(?:=[^\[\]\n]*+)?\]", re.I)
_LINK = re.compile(
    r"(?:https?://|\bwww\.|\b(?:t\.me|t\.co|vk\.com|vk\.cc|bit\.ly|youtu\.be|pic\.twitter\.com)/)"
    rf"(?:[^\s<>«»\"{GAP}]*[^\s<>«»\"{GAP}.,;:!?)*\]])?"
)
_RETWEET = re.compile(r"\bRT @\w+:?")
_LINE_MARKS = re.compile(
    rf"^[ \t]*+(?:(?:{_CLOSE}[ \t]*+)++(?![\d=])|(?:{_CLOSE})++ |#{{1,6}} |```\w*)", re.M
)
# Stars stay in «2*3», «5*» and «х**ня», and as the marks of bullets and footnotes.
_EMPHASIS = re.compile(r"\*++|__++|~~++|`++|\|\||\\(?=[*_.!#()\[\]-])")
_UNDERSCORED = re.compile(r"(?<![\w@#])(_)[^\s_](?:[^_\n]*[^\s_])?(_)(?!\w)")
_BROKEN_WORD = re.compile(
    rf"(?<![^\W\d_])([^\W\d_]++)([-\u2010\xad¬])([ \t]*+\r?\n[ \t{GAP}]*+)(?=([^\W\d_]+))"
)
_BROKEN_HINT = re.compile(r"[-\u2010\xad¬][ \t]*+\r?\n")
_REACH = 400
_GAPS = re.compile(f"{GAP}+")


def mask_markup(text: str) -> str:
    """A string of the same length in which only what a reader would read is left.

    Markup becomes spaces, line breaks where it ends a paragraph, or invisible characters where
    a space would part what belongs together: «**Канада**,», «Кана-⏎да».
    """
    masked = _ENTITY.sub(_decoded, text) if "&" in text else text
    if "<" in masked:
        masked = _TAG.sub(_blank_tag, _HIDDEN.sub(_blank, masked))
    if "]" in masked:
        for pattern in _MARKDOWN_LINK, _FORUM_LINK:
            masked = pattern.sub(_blank_ends, masked)
        masked = _FORUM_TAG.sub(_blank, masked)
    if "/" in masked or "www." in masked:
        masked = _LINK.sub(lambda link: " " * len(link[0]), masked)
    if "RT @" in masked:
        masked = _RETWEET.sub(_blank, masked)
    if any(mark in masked for mark in (">", "# ", "```")):
        masked = _LINE_MARKS.sub(_blank, masked)
    if any(mark in masked for mark in "*_~`|\\"):
        masked = _UNDERSCORED.sub(_blank_ends, _EMPHASIS.sub(_blank_emphasis, masked))
    if _BROKEN_HINT.search(masked):
        masked = _BROKEN_WORD.sub(_mended, masked)
    masked = _with_spaces(masked)
    return _with_spaces(_blank_spans(masked, find_asides(masked, text)))


def _decoded(entity: re.Match[str]) -> str:
    name = entity[1]
    character = html.unescape(f"&{name}") if name[0] == "#" else html5.get(name)
    if character is None:  # «&amp;Co;» is an ampersand and then text.
        return entity[0].replace("amp;", JOINER * 4)
    character = character.replace("\xa0", " ")
    return character.ljust(len(entity[0]), " " if character.isspace() else JOINER)


def _blank(match: re.Match[str]) -> str:
    return GAP * len(match[0])


def _blank_ends(match: re.Match[str]) -> str:
    return GAP * len(match[1]) + match.string[match.end(1) : match.start(2)] + GAP * len(match[2])


def _blank_tag(tag: re.Match[str]) -> str:
    name = (tag[1] or "html").lower()
    if name in _BLOCK_TAGS:
        return "\n\n".ljust(len(tag[0]))
    if name == "br":
        return "\n".ljust(len(tag[0]))
    # «<Enter>» and «<Nokia Lumia>» are text.
    is_tag = name in _INLINE_TAGS or "=" in (tag[2] or "") or tag[0].islower()
    return _blank(tag) if is_tag else tag[0]


def _blank_emphasis(marks: re.Match[str]) -> str:
    text, (start, end) = marks.string, marks.span()
    before, after = text[start - 1 : start], text[end : end + 1]
    if marks[0][0] in "*_" and before.isalnum() and after.isalnum():
        is_bold = len(marks[0]) % 2 == 0 and after.isupper() and not before.isupper()
        return " " * len(marks[0]) if is_bold else marks[0]
    if marks[0] == "*":
        left = text[max(0, start - _REACH) : start].rpartition("\n")[2]
        right = text[end : end + _REACH].partition("\n")[0]
        is_rating = before.isdigit() and "*" not in left
        opens = not before.strip(f" \t\r\n_\\{GAP}") and (after == " " or "*" not in right)
        if is_rating or (opens and right.strip()):
            return marks[0]
    return _blank(marks)


def _mended(match: re.Match[str]) -> str:
    head, hyphen, line_break, tail = match.groups()
    keeps_hyphen = hyphen in "-\u2010" and _is_compound(head, tail)
    return head + (hyphen if keeps_hyphen else GAP) + GAP * len(line_break)


def _is_compound(head: str, tail: str) -> bool:
    if tail[0].isupper() != head[-1].isupper():  # «Санкт-Петербург», «ИТ-отдел»
        return len(head) > 1 or tail[0].isupper()
    if is_known(head + tail):
        return False
    if is_known(f"{head}-{tail}"):
        return True
    return min(len(head), len(tail)) > 3 and is_known(head) and is_known(tail)


def _blank_spans(text: str, spans: Iterable[Span]) -> str:
    pieces, done = [], 0
    for start, end in sorted(spans):
        if end > done:
            start = max(start, done)
            is_between_words = text[end : end + 1].isalnum()
            pieces += [text[done:start], (" " if is_between_words else GAP) * (end - start)]
            done = end
    return "".join(pieces) + text[done:]


def _with_spaces(text: str) -> str:
    """Beside a space, or at an edge, a gap can be plain spaces."""

    def fill(gap: re.Match[str]) -> str:
        sides = text[gap.start() - 1 : gap.start()], text[gap.end() : gap.end() + 1]
        return gap[0] if all(side.strip() for side in sides) else " " * len(gap[0])

    return _GAPS.sub(fill, text) if GAP in text else text
