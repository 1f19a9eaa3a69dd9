"""Results as one HTML file that works offline."""

from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Literal

from ottenok.document import Document
from ottenok.errors import OttenokError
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
    keep_columns: Collection[str] = (),
) -> None:
    """Without a `language` the interface follows the browser's.

    Of the documents' `meta` it keeps the title, the date, the link, the columns that group the
    documents and hold no contacts, and `keep_columns`.
    """
    with atomic(path) as temporary:
        data = contents(
            map(checked, documents), synonyms=synonyms, dates=dates, keep_columns=keep_columns
        )
        if not data["documents"] and Path(path).is_file() and Path(path).stat().st_size:
            raise OttenokError(f"there are no documents, so {path} is left as it was")
        page = render_page("report", title or "Ottenok", data | {"title": title, "lang": language})
        temporary.write_bytes(page.encode())
