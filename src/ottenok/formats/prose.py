"""Files that hold one text each."""

import warnings
from collections.abc import Iterator
from typing import Any

from ottenok.formats.binary import parsing, read_office_file
from ottenok.formats.lines import check_not_binary
from ottenok.formats.sources import MB, Source
from ottenok.text.decoding import decode

MAX_TXT_SIZE = 80 * MB
MAX_HTML_SIZE = 20 * MB


def decode_source(source: Source, limit: int) -> str:
    text = decode(source.read(limit))
    check_not_binary(text)
    return text


def read_txt(source: Source) -> dict[str, Any]:
    return {"text": decode_source(source, MAX_TXT_SIZE)}


def read_docx(source: Source) -> dict[str, Any]:
    import docx

    with parsing("docx"):
        body = docx.Document(read_office_file(source)).element.body
        return {"text": "\n\n".join(filter(str.strip, _paragraphs(body)))}


def _paragraphs(body: Any) -> Iterator[str]:
    # Paragraph.text would miss tables, text boxes, content controls and tracked insertions.
    # Word stores a text box twice, the second time as a fallback for its old releases.
    for paragraph in body.xpath(".//w:p[not(ancestor::*[local-name() = 'Fallback'])]"):
        runs = paragraph.xpath(".//w:r[not(ancestor::w:del or ancestor::w:moveFrom)]")
        yield "".join(r.text for r in runs if next(r.iterancestors(paragraph.tag)) is paragraph)


def read_html(source: Source) -> dict[str, Any]:
    """The article, without menus and comments."""
    with warnings.catch_warnings(action="ignore"):  # It frets over proxies, which we never use.
        import trafilatura

    page = decode_source(source, MAX_HTML_SIZE)
    if "<html" not in page[:10_000].lower():
        page = f"<html><body>{page}</body></html>"
    with parsing("HTML"):
        article: Any = trafilatura.bare_extraction(
            page,
            include_comments=False,
            with_metadata=True,
            # Of a short page it would otherwise keep everything.
            prune_xpath=["//nav", "//footer", "//aside", "//*[@role='navigation']"],
            date_extraction_params={"extensive_search": False, "original_date": True},
        )
    if article is None:
        return {"text": ""}
    paragraphs = [line for line in (article.text or "").splitlines() if line.strip()]
    if paragraphs[:1] == [article.title]:
        del paragraphs[0]
    found = {"title": article.title, "date": article.date, "url": article.url}
    return {"text": "\n\n".join(paragraphs)} | {key: value for key, value in found.items() if value}
