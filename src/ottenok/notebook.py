"""How a Document draws itself in Jupyter."""

from collections import defaultdict
from collections.abc import Iterator
from html import escape
from itertools import groupby
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ottenok.document import Document, Sentiment, Span

MAX_SENTENCES = 300
_COLOURS = {"positive": "#129170", "negative": "#d6452f", "mixed": "#d99900"}
_SIGNS = {"positive": "+", "negative": "−", "mixed": "±"}


def document_html(document: "Document") -> str:
    """Plain HTML with inline styles, which shows in an untrusted notebook too."""
    sentences, parts, done = document.sentences[:MAX_SENTENCES], [], 0
    looks = _looks(document, sentences[-1].end if sentences else 0)
    for sentence in sentences:
        gap = "<br>" if done and "\n" in document.text[done : sentence.start] else " "
        text = "".join(_marked(document.text, (sentence.start, sentence.end), looks))
        parts.append(gap + _tinted(text, sentence.sentiment))
        done = sentence.end
    parts += _rest(len(document.sentences), "sentences")
    attitudes = [
        f"{_tinted(f'{escape(a.subject)} → {escape(a.object)}', a.label)} {a.confidence:.2f}"
        for a in document.attitudes[:MAX_SENTENCES]
    ] + _rest(len(document.attitudes), "attitudes")
    # The classes keep MathJax from reading two dollar signs as a formula.
    return (
        '<div class="tex2jax_ignore mathjax_ignore" style="line-height:1.9;max-width:60em">'
        f"<p>{''.join(parts)}</p><p>{'<br>'.join(attitudes)}</p></div>"
    )


def _looks(document: "Document", limit: int) -> dict[int, dict[str, str]]:
    """For each character before `limit`, the tags around it with their attributes."""
    looks: dict[int, dict[str, str]] = defaultdict(dict)

    def mark(span: "Span", tag: str, hint: str, style: str = "") -> None:
        attributes = f'title="{escape(hint)}"' + (style and f' style="{style}"')
        for place in range(span[0], min(span[1], limit)):
            looks[place][tag] = attributes

    for entity in document.entities:
        for span in entity.mentions:
            mark(span, "b", f"{entity.name} ({entity.type}), {entity.sentiment}")
    for opinion in document.opinions:
        hint = f"{opinion.label}, of {opinion.topic}" if opinion.topic else opinion.label
        line = "wavy" if opinion.label == "negative" else "solid"
        mark(
            opinion.expression,
            "u",
            hint,
            f"text-decoration:underline {line} {_COLOURS[opinion.label]}",
        )
        if opinion.target:
            mark(opinion.target, "i", f"target: {opinion.topic}")
    return looks


def _marked(text: str, span: "Span", looks: dict[int, dict[str, str]]) -> Iterator[str]:
    for look, places in groupby(range(*span), lambda place: looks.get(place, {})):
        markup = escape("".join(text[place] for place in places))
        for tag, attributes in look.items():
            markup = f"<{tag} {attributes}>{markup}</{tag}>"
        yield markup


def _tinted(markup: str, sentiment: "Sentiment") -> str:
    if sentiment == "neutral":
        return markup
    # Translucent, to suit both light and dark themes.
    style = f"background:{_COLOURS[sentiment]}33;padding:2px 3px;border-radius:3px"
    return (
        f'<span title="{sentiment}" style="{style}"><b>{_SIGNS[sentiment]}</b>&nbsp;{markup}</span>'
    )


def _rest(count: int, things: str) -> list[str]:
    left = count - MAX_SENTENCES
    return [f" <i>and {left:,} more {things}</i>"] if left > 0 else []
