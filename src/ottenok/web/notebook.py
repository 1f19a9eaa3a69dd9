"""How a Document and a Graph draw themselves in Jupyter."""

from collections.abc import Iterator
from html import escape

from ottenok.document import Document, Sentiment
from ottenok.graph import Graph
from ottenok.graph.files import camp_numbers
from ottenok.web.marks import MentionMark, mentions_by_sentence
from ottenok.web.page import render_page
from ottenok.web.rows import opens_paragraph

MAX_SENTENCES = 300
MAX_EDGES = 100
# Translucent, to suit both light and dark themes.
_COLOURS = {"positive": "#12917033", "negative": "#d6452f33", "mixed": "#d9990040"}
_SIGNS = {"positive": "+", "negative": "−", "neutral": "", "mixed": "±"}


def document_html(document: Document) -> str:
    """Plain HTML with inline styles, which shows in an untrusted notebook too."""
    mentions = mentions_by_sentence(document)
    parts = []
    for index, sentence in enumerate(document.sentences[:MAX_SENTENCES]):
        text = "".join(_marked(document, index, mentions.get(index, [])))
        parts.append("<br>" * opens_paragraph(document, index) + _tinted(text, sentence.sentiment))
    parts += _rest(len(document.sentences), "sentences")
    attitudes = [
        f"{_tinted(f'{escape(a.subject)} → {escape(a.object)}', a.label)} {a.confidence:.2f}"
        for a in document.attitudes[:MAX_SENTENCES]
    ] + _rest(len(document.attitudes), "attitudes")
    # The classes keep MathJax from reading two dollar signs as a formula.
    return (
        '<div class="tex2jax_ignore mathjax_ignore" style="line-height:1.9;max-width:60em">'
        f"<p>{' '.join(parts)}</p><p>{'<br>'.join(attitudes)}</p></div>"
    )


def graph_html(graph: Graph) -> str:
    """The report's own drawing of the heaviest edges, in a frame of its own."""
    camps, edges = camp_numbers(graph), graph.edges[:MAX_EDGES]
    names = dict.fromkeys(name for edge in edges for name in (edge.subject, edge.object))
    data = {
        "nodes": [(name, graph.nodes[name].type, camps.get(name, 0)) for name in names],
        "edges": [(edge.subject, edge.object, edge.weight) for edge in edges],
        "total": len(graph.edges),
    }
    return (
        '<iframe sandbox="allow-scripts" title="Graph" style="width:100%;height:600px;border:0" '
        f'srcdoc="{escape(render_page("figure", "Ottenok", data))}"></iframe>'
    )


def _marked(document: Document, index: int, mentions: list[MentionMark]) -> Iterator[str]:
    text, done = document.sentence_text(index), 0
    for start, end, number in mentions:
        entity = document.entities[number]
        hint = escape(f"{entity.name} ({entity.type}), {entity.sentiment}")
        yield f'{escape(text[done:start])}<b title="{hint}">{escape(text[start:end])}</b>'
        done = end
    yield escape(text[done:])


def _tinted(markup: str, sentiment: Sentiment) -> str:
    style = f"background:{_COLOURS.get(sentiment, 'none')};padding:2px 3px;border-radius:3px"
    sign = f"<b>{_SIGNS[sentiment]}</b>&nbsp;" if _SIGNS[sentiment] else ""
    return f'<span title="{sentiment}" style="{style}">{sign}{markup}</span>'


def _rest(count: int, things: str) -> list[str]:
    left = count - MAX_SENTENCES
    return [f"<i>and {left:,} more {things}</i>"] if left > 0 else []
