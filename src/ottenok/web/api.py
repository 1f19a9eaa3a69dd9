"""The HTTP API: one document, a batch, health."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from typing import Any

from fastapi import APIRouter, HTTPException, Request, Response
from pydantic import BaseModel, ConfigDict

from ottenok.analyzer import Analyzer
from ottenok.document import Attitude, Entity, Language, Opinion, Sentiment
from ottenok.errors import OttenokError
from ottenok.formats.sources import MB, reporting
from ottenok.parallel import cores
from ottenok.record import Record
from ottenok.web.bodies import MAX_BODY, decode_json, json_response, read_body

MAX_BATCH = 1000


# These models are for OpenAPI alone: the checks are `Record.parse`'s, as on the command line.
class InputRecord(BaseModel):
    """Other keys pass through to `meta`. Given `entities` replace recognition."""

    model_config = ConfigDict(extra="allow")
    text: str
    id: str | int | None = None
    title: str | None = None
    entities: list[Entity] | None = None


class Sentence(BaseModel):
    """Its words are `text[start:end]` of the record."""

    start: int
    end: int
    sentiment: Sentiment
    scores: dict[Sentiment, float]
    language: Language


class ResultRecord(BaseModel):
    """Offsets count Unicode code points in `text`."""

    version: int
    id: str | int | None
    text: str
    meta: dict[str, Any]
    language: Language
    sentiment: Sentiment
    scores: dict[Sentiment, float]
    sentences: list[Sentence]
    entities: list[Entity]
    opinions: list[Opinion]
    attitudes: list[Attitude]


class Problem(BaseModel):
    detail: str


_PROBLEMS: dict[int | str, dict[str, Any]] = {
    401: {"model": Problem, "description": "The server has a token, and the request lacks it"},
    413: {"model": Problem, "description": f"Over {MAX_BODY // MB} MB or {MAX_BATCH} records"},
    422: {"model": Problem, "description": "Not JSON, or not an input record"},
    429: {"model": Problem, "description": "The queue is full; see Retry-After"},
}


def api_routes(analyzer: Analyzer, workers: int | None, max_queue: int) -> APIRouter:
    router, queue = APIRouter(prefix="/api"), _Queue(workers or cores(), max_queue)
    release = version("ottenok")
    record = InputRecord.model_json_schema(ref_template="#/components/schemas/{model}")
    del record["$defs"]  # Entity is among the components already, as part of a result.

    def one(body: Any) -> Any:
        if not isinstance(body, dict):
            raise OttenokError('expected a record such as {"text": "…"}; lists go to /api/batch')
        return analyzer(body).to_dict()

    def many(body: Any) -> Any:
        if not isinstance(body, list):
            raise OttenokError('expected a list of records such as [{"text": "…"}]')
        if len(body) > MAX_BATCH:
            raise HTTPException(413, f"a batch holds at most {MAX_BATCH} records")
        records = []
        for number, item in enumerate(body, 1):
            with reporting(f"record {number}"):
                records.append(Record.parse(item))
        return [document.to_dict() for document in analyzer.map(records)]

    @router.post(
        "/analyze",
        response_model=ResultRecord,
        responses=_PROBLEMS,
        openapi_extra=_takes(record, {"text": "Канада осудила Чили."}),
    )
    async def analyze(request: Request) -> Response:
        """One input record in, one result record out."""
        return await queue.answer(request, one)

    @router.post(
        "/batch",
        response_model=list[ResultRecord],
        responses=_PROBLEMS,
        openapi_extra=_takes({"type": "array", "items": record}, [{"id": 1, "text": "Отлично!"}]),
    )
    async def batch(request: Request) -> Response:
        """A list of input records in, their results out in the same order."""
        return await queue.answer(request, many)

    @router.get("/health")
    async def health() -> dict[str, str | int]:
        """Answers once the model is loaded, however busy the server is."""
        return {"status": "ok", "version": release, "queue": queue.size}

    return router


def _takes(schema: dict[str, Any], example: Any) -> dict[str, Any]:
    content = {"application/json": {"schema": schema, "example": example}}
    return {"requestBody": {"required": True, "content": content}}


class _Queue:
    """Only the event loop touches `size`, so it needs no lock."""

    def __init__(self, workers: int, limit: int) -> None:
        # Spare threads, so that a few long texts do not hold up the short ones.
        self._threads = ThreadPoolExecutor(workers + 2)
        self._limit = limit
        self.size = 0

    async def answer(self, request: Request, work: Callable[[Any], Any]) -> Response:
        body = await read_body(request, MAX_BODY)
        if self.size >= self._limit:
            raise HTTPException(429, "the queue is full; try again", {"Retry-After": "1"})
        self.size += 1
        try:
            task = self._threads.submit(lambda: json_response(work(decode_json(body))))
            return await asyncio.wrap_future(task)
        finally:
            self.size -= 1
