"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Option

Model = Annotated[str, Option("--model", "-m", help="A model's name, or its folder.")]
TextColumn = Annotated[
    str | None, Option("--text-column", help="The column or JSON key that holds the text.")
]
Synonyms = Annotated[
    Path | None, Option("--synonyms", help="Names of one entity on each line, with commas between.")
]
Frames = Annotated[Path | None, Option("--frames", help="A lexicon in RuSentiFrames' format.")]
Pairs = Annotated[Path | None, Option("--pairs", help="A pair list from `ottenok annotate`.")]
Workers = Annotated[
    int | None, Option("--workers", min=1, help="How many cores to use.", show_default="all")
]
Engine = Annotated[
    Literal["local", "ray"], Option("--engine", help="This machine's cores, or a Ray cluster.")
]
