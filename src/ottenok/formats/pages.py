"""Web pages: the article, without what surrounds or repeats it."""

import warnings
from typing import Any

from ottenok.formats.binary import parsing

MAX_HTML_SIZE = 20 * 2**20
_NOT_THE_ARTICLE = [
    # Of a short page, trafilatura would otherwise keep everything.
    *("//nav", "//footer", "//aside", "//*[@role='navigation']"),
    *("//*[@itemprop='telephone']", "//*[@itemprop='publisher']"),
]
_MOST_COPIES = 5


def parse_page(page: str) -> Any:
    from lxml import html

    if "<html" not in page[:10_000].lower():
        page = f"<html><body>{page}</body></html>"
    with parsing("HTML"):
        parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
        return html.document_fromstring(page.encode(), parser)


def read_article(tree: Any) -> dict[str, Any]:
    with warnings.catch_warnings(action="ignore"):  # It frets over proxies, which we never use.
        import trafilatura

    _drop_copies(tree)
    with parsing("HTML"):
        article: Any = trafilatura.bare_extraction(
            tree,
            include_comments=False,
            with_metadata=True,
            prune_xpath=_NOT_THE_ARTICLE,
            date_extraction_params={"extensive_search": False, "original_date": True},
        )
    if article is None:
        return {"text": ""}
    paragraphs = [line for line in (article.text or "").splitlines() if line.strip()]
    if paragraphs[:1] == [article.title]:
        del paragraphs[0]
    found = {"title": article.title, "date": article.date, "url": article.url}
    return {"text": "\n\n".join(paragraphs)} | {key: value for key, value in found.items() if value}


def _drop_copies(tree: Any) -> None:
    """Sites repeat an article for search engines, in a block that only their styles hide."""
    for body in tree.xpath("//body//*[@itemprop='articleBody']")[:_MOST_COPIES]:
        text = _shown_letters(body)
        if not text or _shown_letters(tree).count(text) < 2:
            continue
        scopes = body.xpath("ancestor::*[@itemscope][1]")
        copy = scopes[0] if scopes and _shown_letters(scopes[0]).count(text) == 1 else body
        for part in copy.iter():  # The attributes stay, since they may hold the date.
            part.text = None
            part.tail = part.tail if part is copy else None


def _shown_letters(element: Any) -> str:
    parts = element.xpath(".//text()[not(ancestor::script or ancestor::head)]")
    return "".join(filter(str.isalnum, "".join(parts)))
