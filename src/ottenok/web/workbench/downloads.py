"""The files that the workbench hands out. A client picks one by name and never names a path."""

import shutil
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from fastapi import HTTPException
from fastapi.responses import FileResponse
from starlette.background import BackgroundTask

from ottenok.document import Document
from ottenok.formats import write_results, write_table
from ottenok.formats.levels import COLUMNS
from ottenok.graph import DateReader, Graph
from ottenok.storage.spool import OURS
from ottenok.web.names import Renaming
from ottenok.web.report import write_report
from ottenok.web.workbench.bench import Bench
from ottenok.web.workbench.corrections import SentenceClass, sentence_at
from ottenok.web.workbench.database import Stored
from ottenok.web.workbench.renaming import renamed

DOWNLOADS = {
    "results": ["report.html", "results.xlsx", "results.jsonl", *(f"{n}.csv" for n in COLUMNS)],
    "graph": ["graph.gexf", "graph.graphml", "graph.csv", "graph.json"],
    "corrections": [
        "corrected-sentences.csv",
        "corrected-attitudes.jsonl",
        "corrected-opinions.jsonl",
    ],
}


def download(bench: Bench, name: str, upload: int | None) -> FileResponse:
    """Of one upload, or of all. While texts wait, the file's name says that it is partial."""
    if not any(name in names for names in DOWNLOADS.values()):
        raise HTTPException(404, "there is no such download")
    export = _Export(bench, upload)
    stem, suffix = name.split(".")
    saved_as = f"{stem}.partial.{suffix}" if export.is_partial else name
    return temporary_file(saved_as, lambda path: export.write(name, path))


def temporary_file(name: str, write: Callable[[Path], object]) -> FileResponse:
    path = Path(mkdtemp(prefix="ottenok-"), name)
    try:
        write(path)
    except BaseException:
        shutil.rmtree(path.parent)
        raise
    return FileResponse(path, filename=name, background=BackgroundTask(shutil.rmtree, path.parent))


class _Export:
    def __init__(self, bench: Bench, upload: int | None) -> None:
        with bench.reading() as db:
            uploads = [u for u in db.uploads() if upload in (None, u["key"])]
            self._keys, self._corrected = db.keys(upload), set(db.corrected_keys())
        self._bench, self._renamings, self._synonyms = bench, bench.renamings(), bench.synonyms()
        self._sources = {u["key"]: u["name"] for u in uploads}
        self._done, self._total = (sum(u[part] for u in uploads) for part in ("done", "total"))
        self.is_partial = self._done < self._total

    def write(self, name: str, path: Path) -> None:
        stem, suffix = name.split(".")
        documents = map(self._document, self._bench.stored(self._keys))
        if name == "report.html":
            title = f"Ottenok: {self._done:,} / {self._total:,}" if self.is_partial else None
            write_report(documents, path, title=title, synonyms=self._synonyms)
        elif stem == "graph":
            Graph.from_documents(documents, synonyms=self._synonyms, dates=DateReader()).save(path)
        elif name == "corrected-sentences.csv":
            write_table(path, self._sentence_examples(), ("text", "label"))
        else:
            kind = {"corrected-attitudes": "attitude", "corrected-opinions": "opinion"}.get(stem)
            is_table = suffix != "jsonl"
            stored = self._with(kind) if kind else self._bench.stored(self._keys)
            with path.open("wb") as file:
                level = next((level for level in COLUMNS if level == stem), None)
                documents = map(self._with_cells if is_table else self._document, stored)
                write_results(documents, file, suffix, level, whole_rows=is_table)

    def _with(self, kind: str) -> Iterable[Stored]:
        stored = self._bench.stored(key for key in self._keys if key in self._corrected)
        return (one for one in stored if any(c.kind == kind for c in one.corrections))

    def _sentence_examples(self) -> Iterator[dict[str, str]]:
        for stored in self._with("sentence"):
            changes = (c for c in stored.corrections if isinstance(c, SentenceClass))
            labels = {sentence_at(stored.result, c.start): c.label for c in changes}
            for index, label in sorted(labels.items()):
                yield {"text": stored.result.sentences[index].text, "label": label}

    def _document(self, stored: Stored) -> Document:
        """With every correction, and with an id that no other upload has."""
        doc = renamed(stored.document, self._renamings)
        if self._synonyms:
            names = {e.name for e in doc.entities} | {o.topic for o in doc.opinions if o.topic}
            titles = {name: self._synonyms.find(name) for name in names}
            doc = renamed(doc, {name: Renaming(title) for name, title in titles.items() if title})
        source = self._sources[stored.upload]
        if doc.id is None:
            return replace(doc, id=source)
        if len(self._sources) == 1 or str(doc.id).startswith(
            (f"{source}:", f"{source}[", f"{source}/")
        ):
            return doc
        return replace(doc, id=f"{source}:{doc.id}")

    def _with_cells(self, stored: Stored) -> Document:
        """`meta` is the input's whole row. Pasted texts and 0.1.0's uploads kept none."""
        doc = self._document(stored)
        cells: dict[str, Any] = stored.cells or {"id": doc.id, "text": doc.text, **doc.meta}
        if len(self._sources) > 1:
            cells = {key: cell for key, cell in cells.items() if key != "ottenok_id"}
            cells |= {f"{OURS}source": self._sources[stored.upload], f"{OURS}id": doc.id}
        return replace(doc, meta=cells)
