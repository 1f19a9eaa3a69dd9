"""The files that the workbench hands out. A client picks one by name and never names a path."""

import shutil
from collections.abc import Callable, Iterable
from pathlib import Path
from tempfile import mkdtemp

from fastapi import HTTPException
from fastapi.responses import FileResponse
from starlette.background import BackgroundTask

from ottenok.document import Document
from ottenok.formats import write_results, write_table
from ottenok.formats.levels import COLUMNS
from ottenok.graph import DateReader, Graph
from ottenok.text.names import Synonyms
from ottenok.web.corrections import attitude_examples, corrected, sentence_examples
from ottenok.web.database import WorkspaceDatabase
from ottenok.web.report import write_report

DOWNLOADS = {
    "results": ["report.html", "results.xlsx", "results.jsonl", *(f"{n}.csv" for n in COLUMNS)],
    "graph": ["graph.gexf", "graph.graphml", "graph.csv", "graph.json"],
    "corrections": ["corrected-sentences.csv", "corrected-attitudes.jsonl"],
}


def download(workspace: WorkspaceDatabase, synonyms: Synonyms | None, name: str) -> FileResponse:
    documents = map(corrected, workspace.results())
    changed = workspace.results(only_corrected=True)

    def write(path: Path) -> None:
        if name == "report.html":
            write_report(documents, path, synonyms=synonyms)
        elif name in DOWNLOADS["graph"]:
            Graph.from_documents(documents, synonyms=synonyms, dates=DateReader()).save(path)
        elif name == "corrected-sentences.csv":
            write_table(path, sentence_examples(changed), ("text", "label"))
        elif name == "corrected-attitudes.jsonl":
            write_documents(path, attitude_examples(changed))
        else:
            write_documents(path, documents)

    if not any(name in names for names in DOWNLOADS.values()):
        raise HTTPException(404, "there is no such download")
    return temporary_file(name, write)


def write_documents(path: Path, documents: Iterable[Document]) -> None:
    level = path.stem if path.stem in COLUMNS else None
    with path.open("wb") as file:
        write_results(documents, file, path.suffix[1:], level)


def temporary_file(name: str, write: Callable[[Path], object]) -> FileResponse:
    path = Path(mkdtemp(prefix="ottenok-"), name)
    try:
        write(path)
    except BaseException:
        shutil.rmtree(path.parent)
        raise
    return FileResponse(path, filename=name, background=BackgroundTask(shutil.rmtree, path.parent))
