"""What the workbench's page asks of the server. These routes are no part of the public API."""

import threading
from collections.abc import Callable
from functools import lru_cache
from typing import Annotated, Any

from fastapi import APIRouter, Body, Path, Response

from ottenok.document import Sentiment, Sign
from ottenok.graph import DateReader
from ottenok.record import Record
from ottenok.storage.values import json_line
from ottenok.text.names import Synonyms
from ottenok.web.bodies import MAX_BODY, OWN_LIMIT, json_response
from ottenok.web.contents import contents
from ottenok.web.corrections import corrected, with_attitude, with_sentence
from ottenok.web.database import Stored, WorkspaceDatabase
from ottenok.web.downloads import DOWNLOADS, download
from ottenok.web.rows import document_row
from ottenok.web.uploads import FileName, Upload, read_file
from ottenok.web.worker import Worker

Key = Annotated[int, Path(ge=0, lt=2**63)]


def workbench_routes(
    workspace: WorkspaceDatabase, worker: Worker, synonyms: Synonyms | None
) -> APIRouter:
    router = APIRouter(prefix="/workbench", include_in_schema=False, max_body_size=MAX_BODY)
    correcting = threading.Lock()

    @lru_cache(maxsize=1)
    def cached_contents(revision: object) -> bytes:
        documents = ((stored.key, corrected(stored)) for stored in workspace.results())
        return json_line(contents(documents, synonyms=synonyms))

    @router.get("/status")
    def status() -> Response:
        return json_response(
            {"uploads": workspace.uploads(), "failure": worker.failure, "downloads": DOWNLOADS}
        )

    @router.post("/uploads", max_body_size=OWN_LIMIT)
    def add(data: Upload, name: FileName, text_column: str | None = None) -> dict[str, int]:
        key = workspace.add(name, *read_file(name, data, text_column))
        worker.wake()
        return {"key": key}

    @router.post("/texts", max_body_size=OWN_LIMIT)
    def paste(data: Upload, name: FileName) -> dict[str, int]:
        key = workspace.add(name, [Record(data.decode(errors="replace"))], [])
        worker.wake()
        return {"key": key}

    @router.delete("/uploads/{key}")
    def remove(key: Key) -> None:
        workspace.remove(key)
        worker.wake()

    @router.get("/contents")
    def everything() -> Response:
        body = cached_contents(workspace.revision)
        return Response(body, media_type="application/json")

    @router.get("/documents/{key}")
    def document(key: Key) -> Response:
        stored = workspace.result(key)
        row = document_row(corrected(stored), key, DateReader()(stored.result))
        return json_response(row | {"corrections": stored.corrections})

    def correct(key: int, change: Callable[[Stored], dict[str, Any]]) -> Response:
        with correcting:
            workspace.set_corrections(key, change(workspace.result(key)))
        return document(key)

    @router.put("/documents/{key}/sentence")
    def correct_sentence(
        key: Key, index: Annotated[int, Body()], label: Annotated[Sentiment, Body()]
    ) -> Response:
        return correct(key, lambda stored: with_sentence(stored, index, label))

    @router.put("/documents/{key}/attitude")
    def correct_attitude(
        key: Key,
        subject: Annotated[str, Body()],
        object: Annotated[str, Body()],
        label: Annotated[Sign | None, Body()] = None,
    ) -> Response:
        return correct(key, lambda stored: with_attitude(stored, subject, object, label))

    @router.delete("/documents/{key}/corrections")
    def take_back(key: Key) -> Response:
        return correct(key, lambda _: {})

    @router.get("/downloads/{name}")
    def get_file(name: str) -> Response:
        return download(workspace, synonyms, name)

    return router
