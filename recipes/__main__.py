"""`python -m recipes base --data DATA -o my-base`"""

from pathlib import Path
from typing import Annotated, Literal

import typer

from ottenok.cli.training import Seed, StepProgress
from ottenok.errors import OttenokError
from ottenok.model.folder import Folder
from recipes.build import Build
from recipes.sources import Material
from recipes.stages import RECIPES


def main(
    name: Annotated[Literal["base", "large"], typer.Argument(help="The model to build.")],
    data: Annotated[Path, typer.Option(help="The corpora, each in a folder of its name.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The folder to save it in.")],
    start: Annotated[str | None, typer.Option(help="A model to go on from.")] = None,
    first_stage: Annotated[int, typer.Option(min=1, help="The stage to begin with.")] = 1,
    teacher: Annotated[str, typer.Option(help="The model that teaches `base`.")] = "large",
    seed: Seed = 0,
) -> None:
    """Build one of Ottenok's own models. It takes hours, and resumes if stopped."""
    recipe = RECIPES[name]._replace(stages=RECIPES[name].stages[first_stage - 1 :])
    try:
        folder = Folder.open(start) if start else None
        Build(recipe, Material(data, seed), output, folder, teacher, StepProgress()).run()
    except OttenokError as error:
        raise SystemExit(f"error: {error}") from error


if __name__ == "__main__":
    typer.run(main)
