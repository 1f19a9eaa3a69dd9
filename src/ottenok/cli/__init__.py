"""The `ottenok` command. Each subcommand is a module here with a Typer `app`."""

import io
import logging
import signal
import sys
from importlib import import_module
from typing import Annotated

import typer

from ottenok.cli.progress import inert
from ottenok.errors import OttenokError

_COMMANDS = (
    "analyze",
    "summary",
    "report",
    "graph",
    "serve",
    "annotate",
    "frames",
    "data",
    "train",
    "evaluate",
)


def _show_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        typer.echo(f"ottenok {version('ottenok')}")
        raise typer.Exit


def _main_options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Print the release.")
    ] = False,
) -> None:
    pass


def build_app(commands: tuple[str, ...] = _COMMANDS) -> typer.Typer:
    app = typer.Typer(
        help="How each Russian sentence feels, and who is for or against whom.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    app.callback()(_main_options)
    for name in commands:
        app.add_typer(import_module(f"ottenok.cli.{name}").app)
    return app


def main() -> None:
    # Start-up time counts, so only the command that was asked for is imported.
    asked = tuple(name for name in sys.argv[1:2] if name in _COMMANDS)
    # Windows gives a pipe the local code page, which lacks «→» and is wrong for JSON.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="replace")
    notes = logging.StreamHandler()
    notes.setFormatter(logging.Formatter("ottenok: %(message)s"))
    logging.getLogger("ottenok").addHandler(notes)
    # So that `kill` and `docker stop` clear the drafts away, as Ctrl-C does.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        build_app(asked or _COMMANDS)(prog_name="ottenok")
    except (OttenokError, OSError) as error:
        sys.exit(f"ottenok: {inert(str(error))}")
    except MemoryError:
        sys.exit("ottenok: out of memory; split the input, or lower --workers")
