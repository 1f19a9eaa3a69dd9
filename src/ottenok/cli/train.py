"""`ottenok train`: models from a user's own data, and the papers' experiments."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

import typer
from typer import Argument, Option

from ottenok.cli import options, papers, training
from ottenok.cli.progress import warn
from ottenok.cli.scores import Json, show_scores
from ottenok.compatibility import needing_extra
from ottenok.papers import ARCHITECTURES, DEFAULT_ENCODER, Task

app = typer.Typer(
    name="train", help="Adapt a model to your data, or train the papers'.", no_args_is_help=True
)
app.add_typer(papers.app)

Output = Annotated[Path, Option("--output", "-o", help="The folder to save the model in.")]
Start = Annotated[str, Option("--model", "-m", help="The model to adapt and to compare with.")]
JsonEncoding = Annotated[
    str | None, Option(help="Of JSONL files, such as cp1251.", show_default="detected")
]
Holdout = Annotated[
    float, Option(min=0, max=0.5, help="The share kept for scoring; 0 trains on everything.")
]


def _list_option(task: Task) -> Any:
    def show(is_asked: bool) -> None:
        if is_asked:
            typer.echo("\n".join(ARCHITECTURES[task]))
            raise typer.Exit

    return Option("--list", callback=show, is_eager=True, help="Print the architectures' names.")


@app.command()
def sentences(
    data: Annotated[list[Path], Argument(help="Tables of texts and labels, or a public corpus.")],
    output: Output,
    model: Start = "base",
    text_column: options.TextColumns = None,
    encoding: options.Encoding = None,
    label_column: Annotated[str | None, Option(help="The column that holds the label.")] = None,
    labels: Annotated[
        str | None, Option(help="What your labels mean, such as 1=negative,5=positive.")
    ] = None,
    holdout: Holdout = 0.2,
    epochs: training.Epochs = None,
    seed: training.Seed = 0,
    architecture: training.Architecture = None,
    vectors: training.Vectors = None,
    encoder: training.Encoder = DEFAULT_ENCODER,
    frozen_layers: training.FrozenLayers = 0,
    list_: Annotated[bool, _list_option("sentences")] = False,
    as_json: Json = False,
) -> None:
    """Learn the sentiment of texts, in two, three or four classes."""
    from ottenok.train.own.sentences import check_sentences, read_labelled

    documents = read_labelled(data, text_column, label_column, labels, encoding)
    check_sentences(documents)
    with needing_extra("train"):
        chosen: dict[str, Any] = {"vectors": vectors, "encoder": encoder}
        job = training.make_job(
            "sentences", model, architecture, epochs, seed, frozen_layers=frozen_layers, **chosen
        )
        _show(job.run(documents, output, holdout), as_json)


@app.command()
def attitudes(
    data: Annotated[
        list[Path], Argument(help="JSONL, folders of BRAT or RuSentRel, or `annotate`'s output.")
    ],
    output: Output,
    model: Start = "base",
    encoding: JsonEncoding = None,
    holdout: Holdout = 0.2,
    epochs: training.Epochs = None,
    seed: training.Seed = 0,
    architecture: training.Architecture = None,
    vectors: training.Vectors = None,
    encoder: training.Encoder = DEFAULT_ENCODER,
    frozen_layers: training.FrozenLayers = 0,
    frames: options.Frames = None,
    lexicon: training.Lexicon = None,
    grid: Annotated[bool, Option("--grid", help="Search a classical model's parameters.")] = False,
    distant: Annotated[
        Path | None, Option(help="RuAttitudes or `annotate`'s output, for distant supervision.")
    ] = None,
    supervision: Annotated[
        Literal["joint", "pretrain"], Option(help="Learn --distant with the data, or before it.")
    ] = "joint",
    list_: Annotated[bool, _list_option("attitudes")] = False,
    as_json: Json = False,
) -> None:
    """Learn who is for or against whom."""
    from ottenok.train.own.attitudes import check_attitudes, read_attitudes

    documents = read_attitudes(data, encoding=encoding)
    check_attitudes(documents)
    with needing_extra("train"):
        job = training.make_job(
            "attitudes",
            model,
            architecture,
            epochs,
            seed,
            read_attitudes([distant]) if distant else (),
            vectors=vectors,
            encoder=encoder,
            frozen_layers=frozen_layers,
            frames=frames,
            lexicon=lexicon,
            grid=grid,
            supervision=supervision if distant else "none",
        )
        _show(job.run(documents, output, holdout), as_json)


@app.command()
def opinions(
    data: Annotated[list[Path], Argument(help="JSONL with opinions, or ruopinionne-2024.")],
    output: Output,
    model: Start = "base",
    encoding: JsonEncoding = None,
    holdout: Holdout = 0.2,
    epochs: training.Epochs = None,
    seed: training.Seed = 0,
    as_json: Json = False,
) -> None:
    """Learn what is praised or blamed, in which words, and by whom."""
    from ottenok.train.own.job import Job
    from ottenok.train.own.opinions import check_opinions, read_opinions

    documents = read_opinions(data, encoding=encoding)
    check_opinions(documents)
    with needing_extra("train"):
        job = Job("opinions", model, None, epochs, seed, training.StepProgress(), warn)
        _show(job.run(documents, output, holdout), as_json)


def _show(report: Mapping[str, Any], as_json: bool) -> None:
    summary = {key: value for key, value in report.items() if not isinstance(value, dict)}
    if "after" in report:
        before, after = (_figures(report[when]) for when in ("before", "after"))
        summary["held-out score"] = {
            name: {"before": before[name], "after": after[name]} for name in after
        }
        if after["F1"] < before["F1"]:
            warn("on the held-out texts the new model scores below the starting one")
    show_scores(report if as_json else summary, as_json)


def _figures(scores: Mapping[str, Any]) -> dict[str, float]:
    figures = {key: scores[key] for key in ("accuracy", "precision", "recall") if key in scores}
    classes = scores.get("classes") or scores.get("signs", {})
    by_class = {f"{name} F1": part["f1"] for name, part in classes.items() if part["support"]}
    return {"F1": scores["f1"]} | figures | by_class
