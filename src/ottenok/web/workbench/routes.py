"""What the workbench's page asks of the server. These routes are no part of the public API."""

from collections.abc import Callable
from itertools import islice
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Body, Path, Query, Response
from pydantic import Field

from ottenok.analyzer import Analyzer
from ottenok.errors import OttenokError
from ottenok.web.bodies import MAX_BODY, OWN_LIMIT, json_response
from ottenok.web.excerpts import Excerpt
from ottenok.web.wordforms import forms_of, plain_words
from ottenok.web.workbench.bench import Bench
from ottenok.web.workbench.corrections import Correction
from ottenok.web.workbench.downloads import DOWNLOADS, download
from ottenok.web.workbench.lists import Groups, parse_list
from ottenok.web.workbench.messages import Say
from ottenok.web.workbench.uploads import (
    FileName,
    TextColumns,
    Upload,
    first_rows,
    read_file,
    read_text,
    shortened,
)
from ottenok.web.workbench.worker import Worker

_KEY: dict[str, Any] = {"ge": 0, "lt": 2**63}
Key = Annotated[int, Path(**_KEY)]
_PREVIEW_TEXTS = 3


def workbench_routes(
    bench: Bench, worker: Worker, watching: Callable[[Groups], Analyzer]
) -> APIRouter:
    """`watching` makes the analyzer for a watchlist."""
    router = APIRouter(prefix="/workbench", include_in_schema=False, max_body_size=MAX_BODY)

    @router.get("/changes")
    def changes(say: Say, since: str = "", wait: bool = False) -> Response:
        def status() -> dict[str, Any]:
            with bench.reading() as db:
                uploads = db.uploads()
            for upload in uploads:
                upload |= {part: list(map(say, upload[part])) for part in ("problems", "notes")}
            failure = worker.failure and say(worker.failure)
            return {"uploads": uploads, "failure": failure, "downloads": DOWNLOADS}

        return Response(bench.changes(since, wait, status), media_type="application/json")

    @router.post("/previews", max_body_size=OWN_LIMIT)
    def preview(
        data: Upload, name: FileName, say: Say, text_column: TextColumns = None
    ) -> Response:
        found = first_rows(name, data)
        try:
            batch = read_file(name, data, text_column)
        except OttenokError as error:
            return json_response(found | {"refusal": say(str(error))})
        texts = (shortened(record.text) for record in batch.records if record.text.strip())
        return json_response(
            found
            | {
                "total": len(batch.records),
                "texts": list(islice(texts, _PREVIEW_TEXTS)),
                "broken": len(batch.problems),
                "problems": list(map(say, batch.problems[:_PREVIEW_TEXTS])),
                "notes": list(map(say, batch.notes)),
            }
        )

    @router.post("/uploads", max_body_size=OWN_LIMIT)
    def add(data: Upload, name: FileName, text_column: TextColumns = None) -> dict[str, int]:
        key = bench.add(read_file(name, data, text_column))
        worker.wake()
        return {"key": key}

    @router.post("/texts", max_body_size=OWN_LIMIT)
    def paste(data: Upload) -> dict[str, int]:
        key = bench.add(read_text(data.decode(errors="replace")))
        worker.wake()
        return {"key": key}

    @router.delete("/uploads/{key}")
    def remove(key: Key) -> None:
        bench.remove(key)
        worker.wake()

    @router.post("/excerpts")
    def excerpts(
        keys: Annotated[list[Annotated[int, Field(**_KEY)]], Body(embed=True)],
    ) -> Response:
        return json_response({s.key: Excerpt(s.document).to_dict() for s in bench.stored(keys)})

    @router.get("/words")
    def look_up(query: Annotated[str, Query(max_length=1000)]) -> Response:
        with bench.reading() as db:
            every = map(forms_of, plain_words(query))
            return json_response([{"forms": forms, "keys": db.holding(forms)} for forms in every])

    @router.post("/corrections")
    def correct(
        correction: Annotated[Correction, Body()],
        document: Annotated[int | None, Body(**_KEY)] = None,
    ) -> None:
        bench.correct(document, correction)

    @router.delete("/steps/{key}")
    def undo(key: Key) -> None:
        bench.undo(key)

    @router.get("/lists")
    def lists() -> dict[str, str]:
        with bench.reading() as db:
            return {name: db.get(name) for name in ("watchlist", "synonyms")}

    @router.put("/lists/{name}")
    def set_list(
        name: Literal["watchlist", "synonyms"], text: Annotated[str, Body(embed=True)]
    ) -> None:
        if name == "synonyms":
            bench.set_synonyms(text)
        elif text != lists()[name]:
            worker.analyzer = watching(parse_list(text))
            bench.set_watchlist(text)
            worker.wake()

    @router.get("/downloads/{name}")
    def get_file(name: str, upload: Annotated[int | None, Query(**_KEY)] = None) -> Response:
        return download(bench, name, upload)

    return router
