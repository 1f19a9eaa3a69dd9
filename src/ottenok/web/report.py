"""Results as one HTML file that works offline."""

from collections.abc import Iterable
from typing import Literal

from ottenok.document import Document
from ottenok.formats.results import checked
from ottenok.graph import DateReader
from ottenok.page import render_page
from ottenok.storage.atomic import atomic
from ottenok.storage.paths import StrPath
from ottenok.text.names import Synonyms
from ottenok.web.contents import contents


def write_report(
    documents: Iterable[Document],
    path: StrPath,
    *,
    title: str | None = None,
    language: Literal["ru", "en"] | None = None,
    synonyms: Synonyms | None = None,
    dates: DateReader | None = None,
) -> None:
    """Without a `language` the interface follows the browser's."""
    with atomic(path) as temporary:
        data = contents(enumerate(map(checked, documents), 1), synonyms=synonyms, dates=dates)
        page = render_page("report", title or "Ottenok", data | {"title": title, "lang": language})
        temporary.write_bytes(page.encode())
