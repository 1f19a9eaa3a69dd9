"""The subcommands of `ottenok train` for researchers: tables, attention, and contexts."""

from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

from ottenok.cli import training
from ottenok.cli.progress import warn
from ottenok.cli.scores import Json, show_scores
from ottenok.compatibility import needing_extra
from ottenok.papers import DEFAULT_ENCODER

app = typer.Typer()
reproduce = typer.Typer(name="reproduce", help="Compute a paper's table.", no_args_is_help=True)
app.add_typer(reproduce)

Data = Annotated[
    Path | None, Option(help="A folder of corpora.", show_default="where `data fetch` puts them")
]
Output = Annotated[Path, Option("--output", "-o", help="A folder for the results.")]
Split = Annotated[
    Literal["train", "test"], Option(help="Of a public corpus: the makers' part to read.")
]


@reproduce.command("attitudes")
def reproduce_attitudes(
    output: Output,
    data: Data = None,
    models: Annotated[
        str, Option(help="Names, or baseline, classical, networks, berts, shipped; with commas.")
    ] = "all",
    variants: Annotated[str, Option(help="plain, grid, joint, pretrain.")] = "all",
    splits: Annotated[str, Option(help="test, folds, or fold-0 to fold-2.")] = "all",
    vectors: training.Vectors = None,
    encoder: training.Encoder = DEFAULT_ENCODER,
    frozen_layers: training.FrozenLayers = 0,
    epochs: training.Epochs = None,
    seed: training.Seed = 0,
    distant_items: Annotated[
        int | None, Option(min=1, help="Read only so many news items of RuAttitudes.")
    ] = None,
    keep_models: Annotated[
        bool, Option("--keep-models", help="Save the test split's models that have attention.")
    ] = False,
) -> None:
    """The first paper's table, on RuSentRel. Finished cells are kept, so it resumes."""
    from ottenok.corpora.catalogue import cache_folder
    from ottenok.papers.experiments import attitudes as table
    from ottenok.papers.experiments.cells import Cells, chosen

    data = data or cache_folder()
    lexicons = {"frames": data / "rusentiframes", "lexicon": data / "rusentilex"}
    setup = {"vectors": vectors, "encoder": encoder, "frozen_layers": frozen_layers}
    setup |= {"epochs": epochs, "seed": seed} | {k: p for k, p in lexicons.items() if p.exists()}
    cells, progress = Cells(output, warn), training.StepProgress(is_quiet=True)
    with needing_extra("train"):
        path = table.Experiment(data, cells, setup, distant_items, keep_models, progress).run(
            chosen("model", models, table.MODELS),
            chosen("variant", variants, table.VARIANTS),
            chosen("split", splits, table.PARTS),
        )
    typer.echo(path.read_text("utf-8"), nl=False)


@reproduce.command("sentences")
def reproduce_sentences(
    output: Output,
    data: Data = None,
    models: Annotated[str, Option(help="Names, or networks, berts, shipped; with commas.")] = "all",
    corpora: Annotated[str, Option(help="Names, or russian, english; with commas.")] = "all",
    folds: Annotated[int, Option(min=1, max=4, help="How many of the four folds to run.")] = 4,
    vectors: training.Vectors = None,
    encoder: training.Encoder = DEFAULT_ENCODER,
    frozen_layers: training.FrozenLayers = 0,
    epochs: training.Epochs = None,
    seed: training.Seed = 0,
) -> None:
    """The second paper's table. Finished cells are kept, so it resumes."""
    from ottenok.corpora.catalogue import cache_folder
    from ottenok.papers.experiments import sentences as table
    from ottenok.papers.experiments.cells import Cells, chosen

    setup = {"vectors": vectors, "encoder": encoder, "frozen_layers": frozen_layers}
    setup |= {"epochs": epochs, "seed": seed}
    cells, progress = Cells(output, warn), training.StepProgress(is_quiet=True)
    with needing_extra("train"):
        path = table.Experiment(data or cache_folder(), cells, setup, progress).run(
            chosen("model", models, table.MODELS), chosen("corpus", corpora, table.CORPORA), folds
        )
    typer.echo(path.read_text("utf-8"), nl=False)


@app.command()
def attention(
    models: Annotated[list[Path], Argument(help="Folders of attentive networks or BERT variants.")],
    output: Output,
    corpus: Annotated[Path, Option(help="Anything that `train attitudes` reads.")] = Path(
        "rusentrel"
    ),
    split: Split = "test",
    as_json: Json = False,
) -> None:
    """Statistics and plots of the attention on frames and sentiment words."""
    from ottenok.train.own.attitudes import read_attitudes

    with needing_extra("train"):
        from ottenok.papers.attention import analyse

        report = analyse(models, read_attitudes([corpus], split), output)
    # A terminal is too narrow for whole paths.
    rows = {
        key: [row | {"model": Path(row["model"]).name} for row in report[key]]
        for key in ("networks", "layers")
    }
    show_scores(report if as_json else rows, as_json)


@app.command()
def contexts(
    data: Annotated[list[Path], Argument(help="Anything that `train attitudes` reads.")],
    output: Annotated[Path, Option("--output", "-o", help="A .jsonl file, or a table.")],
    opennre: Annotated[
        bool, Option("--opennre", help="Write OpenNRE's input, with rel2id.json beside it.")
    ] = False,
    split: Split = "train",
    reach: Annotated[int, Option(min=1, help="The farthest apart, in words, that pairs are.")] = 50,
) -> None:
    """Export sentences with a marked pair and its label, to train elsewhere."""
    from ottenok.formats import refuse_overwrite
    from ottenok.papers.contexts import contexts_of
    from ottenok.papers.exporting import write_contexts
    from ottenok.papers.terms import Lexicons
    from ottenok.text.frames import Lexicon
    from ottenok.train.own.attitudes import read_attitudes

    refuse_overwrite(output, [path for path in data if path.exists()])
    lexicons = Lexicons(Lexicon(()))  # With no frames, each word is a term.
    found = (c for d in read_attitudes(data, split) for c in contexts_of(d, lexicons, reach))
    format = "opennre" if opennre else output.suffix.lower().removeprefix(".")
    write_contexts(output, found, format)
