"""The `ottenok` command. Each subcommand is a module here with a Typer `app`."""

import sys
from importlib import import_module

import typer

from ottenok.errors import OttenokError

_COMMANDS = (
    "analyze",
    "report",
    "graph",
    "serve",
    "annotate",
    "frames",
    "data",
    "train",
    "evaluate",
)


def build_app(commands: tuple[str, ...] = _COMMANDS) -> typer.Typer:
    app = typer.Typer(
        help="How each Russian sentence feels, and who is for or against whom.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    app.callback()(lambda: None)
    for name in commands:
        app.add_typer(import_module(f"ottenok.cli.{name}").app)
    return app


def main() -> None:
    # Start-up time counts, so only the command that was asked for is imported.
    asked = tuple(name for name in sys.argv[1:2] if name in _COMMANDS)
    try:
        build_app(asked or _COMMANDS)(prog_name="ottenok")
    except (OttenokError, OSError) as error:
        sys.exit(f"ottenok: {error}")
