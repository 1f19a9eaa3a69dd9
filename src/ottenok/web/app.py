"""The server as an ASGI application."""

from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path

from fastapi import APIRouter, FastAPI, HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, RedirectResponse

from ottenok.analyzer import Analyzer
from ottenok.errors import OttenokError
from ottenok.page import render_page
from ottenok.text.names.lists import read_groups
from ottenok.web.api import api_routes
from ottenok.web.bodies import json_response
from ottenok.web.guard import Guard
from ottenok.web.workbench.bench import Bench
from ottenok.web.workbench.desk import desk_routes
from ottenok.web.workbench.desk_news import DeskNews
from ottenok.web.workbench.lists import Groups, as_mapping, parse_list
from ottenok.web.workbench.messages import speaker
from ottenok.web.workbench.routes import workbench_routes
from ottenok.web.workbench.worker import Worker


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
        exception_handlers=dict.fromkeys(
            (OttenokError, RequestValidationError, HTTPException), _explain
        ),
    )
    app.add_middleware(Guard, token=token, hosts={host.lower() for host in hosts})
    app.include_router(api_routes(analyzer, workers, max_queue))
    return app


def add_workbench(
    app: FastAPI,
    analyzer: Analyzer,
    folder: Path,
    *,
    rebuild: Callable[..., Analyzer],
    targets: Path | None = None,
    synonyms: Path | None = None,
    pair_list: Path | None = None,
    model: str = "base",
    frames: Path | None = None,
) -> None:
    """`rebuild(targets=…)` makes the analyzer anew, when the page adds to the watchlist.

    The other options are those of the analyzer. The desk records `model` and `frames`.
    """
    news = DeskNews(folder / "desk", analyzer, pair_list=pair_list, model=model, frames=frames)
    given = read_groups(targets) if targets else []

    def watching(added: Groups) -> Analyzer:
        return rebuild(targets=as_mapping([*given, *added])) if added else analyzer

    bench = Bench(folder, read_groups(synonyms) if synonyms else ())
    with bench.reading() as db:
        worker = Worker(bench, watching(parse_list(db.get("watchlist"))))

    @asynccontextmanager
    async def working(_: FastAPI) -> AsyncIterator[None]:
        worker.start()
        news.resume()
        yield
        worker.stop()
        bench.close()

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
    app.include_router(workbench_routes(bench, worker, watching))
    app.include_router(desk_routes(news))


async def _explain(request: Request, error: Exception) -> Response:
    detail, status, headers = str(error), 422, None
    if isinstance(error, HTTPException):
        detail, status, headers = error.detail, error.status_code, error.headers
    elif isinstance(error, RequestValidationError):
        detail = "; ".join(f"{problem['loc'][-1]}: {problem['msg']}" for problem in error.errors())
    if request.scope["path"].startswith("/workbench/"):
        detail = speaker(request)(detail)
    return json_response({"detail": detail}, status, headers)
