"""Options that several commands share."""

import os
import sys
from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from ottenok.errors import OttenokError
from ottenok.formats import list_texts
from ottenok.storage.paths import STDIN

Model = Annotated[str, Option("--model", "-m", help="A model's name, or its folder.")]
TextColumns = Annotated[
    list[str] | None,
    Option("--text-column", help="The column or JSON key that holds the text; repeatable."),
]
Encoding = Annotated[
    str | None, Option("--encoding", help="Of the input, such as cp1251.", show_default="detected")
]
Synonyms = Annotated[
    Path | None, Option("--synonyms", help="Names of one entity on each line, with commas between.")
]
Targets = Annotated[
    Path | None,
    Option("--targets", help="Names to find wherever they occur, listed like synonyms."),
]
Implied = Annotated[
    bool, Option("--implied", help="Also report attitudes that the text only implies.")
]
Frames = Annotated[Path | None, Option("--frames", help="A lexicon in RuSentiFrames' format.")]
Pairs = Annotated[Path | None, Option("--pairs", help="A pair list from `ottenok annotate`.")]
Workers = Annotated[
    int | None, Option("--workers", min=1, help="How many cores to use.", show_default="all")
]
Engine = Annotated[
    Literal["local", "ray"], Option("--engine", help="This machine's cores, or a Ray cluster.")
]


def input_files(paths: list[Path] | None, text: str | None) -> list[Path]:
    """What a command with PATH… and --text reads; with neither, standard input."""
    if not paths and text is None and sys.stdin.isatty():
        raise OttenokError('nothing to read; name a file, pipe one in, or use --text "…"')
    for name in map(str, paths or ()):
        # Unlike pathlib's, this test bears a name that is too long.
        if " " in name and not os.path.exists(name):  # noqa: PTH110
            raise OttenokError(f"{name[:200]}: no such file or folder; a text goes after --text")
    return list_texts(paths or ([STDIN] if text is None else []))
