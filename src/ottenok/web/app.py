"""The server as an ASGI application."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, RedirectResponse

from ottenok.analyzer import Analyzer
from ottenok.errors import OttenokError
from ottenok.page import render_page
from ottenok.text.names import Synonyms
from ottenok.web.api import api_routes
from ottenok.web.bodies import json_response
from ottenok.web.database import WorkspaceDatabase
from ottenok.web.desk import desk_routes
from ottenok.web.desk_news import Newsroom
from ottenok.web.guard import Guard
from ottenok.web.workbench import workbench_routes
from ottenok.web.worker import Worker


def create_app(
    analyzer: Analyzer,
    *,
    token: str | None = None,
    hosts: Collection[str] = (),
    workers: int | None = None,
    max_queue: int = 128,
) -> FastAPI:
    """The API alone. It answers to loopback's names and to the `hosts`."""
    app = FastAPI(
        title="Ottenok",
        summary="How each Russian sentence feels, and who is for or against whom",
        version=version("ottenok"),
        # The stock pages load their scripts from a CDN.
        docs_url=None,
        redoc_url=None,
        exception_handlers={OttenokError: _explain, RequestValidationError: _explain},
    )
    app.add_middleware(Guard, token=token, hosts={host.lower() for host in hosts})
    app.include_router(api_routes(analyzer, workers, max_queue))
    return app


def add_workbench(
    app: FastAPI,
    analyzer: Analyzer,
    folder: Path,
    *,
    synonyms: Path | None = None,
    pair_list: Path | None = None,
    model: str = "base",
    frames: Path | None = None,
) -> None:
    """`model` and `frames` are those of the analyzer, for the operator desk to record."""
    newsroom = Newsroom(
        folder / "desk", analyzer.find_entities, pair_list=pair_list, model=model, frames=frames
    )
    workspace = WorkspaceDatabase(folder)
    worker = Worker(workspace, analyzer)

    @asynccontextmanager
    async def working(_: FastAPI) -> AsyncIterator[None]:
        worker.start()
        newsroom.resume()
        yield
        worker.stop()

    router = APIRouter(lifespan=working, include_in_schema=False)

    @router.get("/")
    def page() -> Response:
        return HTMLResponse(
            render_page("workbench", "Ottenok", {}), 200, {"X-Frame-Options": "DENY"}
        )

    @router.get("/docs")
    def reference() -> Response:
        return RedirectResponse("./#/api")

    app.include_router(router)
    groups = Synonyms.load(synonyms) if synonyms else None
    app.include_router(workbench_routes(workspace, worker, groups))
    app.include_router(desk_routes(newsroom))


async def _explain(_: Request, error: Exception) -> Response:
    detail = str(error)
    if isinstance(error, RequestValidationError):
        detail = "; ".join(f"{problem['loc'][-1]}: {problem['msg']}" for problem in error.errors())
    return json_response({"detail": detail}, 422)
