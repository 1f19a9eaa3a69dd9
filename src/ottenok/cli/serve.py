"""`ottenok serve`: the workbench and the HTTP API."""

import re
import socket
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

import ottenok
from ottenok.cli import options
from ottenok.cli.progress import warn
from ottenok.compatibility import needing_extra
from ottenok.errors import OttenokError

app = typer.Typer()


@app.command()
def serve(
    port: Annotated[int, Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    host: Annotated[str, Option(help="Any address but loopback needs a token.")] = "127.0.0.1",
    token: Annotated[
        str | None, Option(envvar="OTTENOK_TOKEN", help="A secret that clients must send.")
    ] = None,
    allow_host: Annotated[
        list[str] | None, Option(help="Another name that clients reach the server by; repeatable.")
    ] = None,
    workspace: Annotated[
        Path | None,
        Option(
            envvar="OTTENOK_WORKSPACE",
            help="The folder that keeps the workbench's texts and corrections.",
            show_default="in your user data folder",
        ),
    ] = None,
    desk: Annotated[
        Path | None, Option(help="A pair list from `ottenok annotate`, for the operator desk.")
    ] = None,
    api_only: Annotated[bool, Option("--api-only", help="No workbench; write nothing.")] = False,
    max_queue: Annotated[int, Option(min=1, help="Requests at work or waiting.")] = 128,
    model: options.Model = "base",
    targets: options.Targets = None,
    implied: options.Implied = False,
    synonyms: options.Synonyms = None,
    frames: options.Frames = None,
    pairs: options.Pairs = None,
    workers: options.Workers = None,
) -> None:
    """Open the workbench in a browser, and answer POST /api/analyze."""
    with needing_extra("serve", "the server"):
        import uvicorn

        from ottenok.web.app import add_workbench, create_app
        from ottenok.web.connections import ImpatientProtocol
    from platformdirs import user_data_path

    from ottenok.web.guard import is_loopback

    if token and not re.fullmatch("[!-~]+", token):
        raise OttenokError("a token is made of Latin letters, digits and punctuation")
    if not token and not is_loopback(host):
        raise OttenokError(
            f"others could reach --host {host}; set OTTENOK_TOKEN or --token to a long secret"
        )
    build = partial(
        ottenok.Analyzer,
        model,
        implied=implied,
        synonyms=synonyms,
        frames=frames,
        pairs=pairs,
        workers=workers,
    )
    analyzer = build(targets=targets)
    analyzer("Анна Лебедева похвалила Олега Ветрова.")  # Dictionaries load on first use.
    hosts = [host, *(allow_host or ())]
    server = create_app(analyzer, token=token, hosts=hosts, workers=workers, max_queue=max_queue)
    if not api_only:
        folder = workspace or user_data_path("ottenok", appauthor=False) / "workspace"
        add_workbench(
            server,
            analyzer,
            folder,
            rebuild=build,
            targets=targets,
            synonyms=synonyms,
            pair_list=desk,
            model=model,
            frames=frames,
        )
        warn(f"the workspace is {folder}")
    with _listen(host, port) as listener:
        name = f"[{host}]" if ":" in host else host
        warn(f"listening on http://{name}:{listener.getsockname()[1]}; Ctrl+C stops")
        config = uvicorn.Config(
            server,
            http=ImpatientProtocol,
            log_level="warning",
            ws="none",
            timeout_graceful_shutdown=10,
        )
        uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise OttenokError(
            f"cannot listen: {error.strerror}; try another --port or --host"
        ) from error
    # asyncio sets this only on sockets that it made itself; without it an answer waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
