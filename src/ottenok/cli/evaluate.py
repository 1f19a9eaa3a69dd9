"""`ottenok evaluate`: scores on public corpora and on a table of cases."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ottenok.cli import training
from ottenok.cli.scores import Json, show_scores
from ottenok.compatibility import needing_extra
from ottenok.errors import OttenokError
from ottenok.papers import DEFAULT_ENCODER

if TYPE_CHECKING:
    from ottenok.analyzer import Analyzer

app = typer.Typer(name="evaluate", help="Score a model or a submission.", no_args_is_help=True)

Corpus = Annotated[str, typer.Option(help="A folder, or a name from `ottenok data list`.")]
Model = Annotated[str, typer.Option(help="A model's name or folder.")]
Pairs = Annotated[Path | None, typer.Option(help="A list of known pairs, as for `analyze`.")]
Split = Annotated[str, typer.Option(help="test, dev or train.")]


@app.command()
def attitudes(
    corpus: Corpus = "rusentrel",
    submission: Annotated[
        list[Path] | None,
        typer.Option(help="A leaderboard zip to score instead of a model; repeat it for folds."),
    ] = None,
    model: Annotated[str | None, typer.Option(help="A name or folder; base by default.")] = None,
    pairs: Pairs = None,
    split: Annotated[
        str | None,
        typer.Option(
            help="test, dev, train, all or fold-0 to fold-2. By default test, or the zip's."
        ),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Save the model's answers as a zip.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Document-level attitudes on RuSentRel, by its leaderboard's measure."""
    from dataclasses import asdict
    from statistics import fmean

    from ottenok.corpora import catalogue, rusentrel
    from ottenok.evaluate import attitudes as scorer
    from ottenok.evaluate.given import with_given_entities
    from ottenok.evaluate.submissions import read_submission, write_submission
    from ottenok.formats import refuse_overwrite

    if submission and (model or pairs or output):
        raise OttenokError("--submission is scored as it is; drop --model, --pairs and --output")
    folder = catalogue.locate(corpus)
    catalogue.identify(folder, "attitudes")
    runs = [read_submission(path) for path in submission or ()]
    if not runs:
        numbers = scorer.articles_of(split or "test")
        if output:
            refuse_overwrite(output, [pairs])
        gold = rusentrel.read_articles(folder, numbers)
        found = with_given_entities(_load(model or "base", pairs=pairs, implied=True), gold)
        runs = [{n: list(document.attitudes) for n, document in zip(numbers, found, strict=True)}]
        if output:
            write_submission(output, runs[0])
    reports: list[dict[str, Any]] = []
    for answers in runs:
        name = split or scorer.split_of(answers)
        scores = scorer.score(folder, answers, scorer.articles_of(name))
        reports.append({"split": name} | asdict(scores))
    if len(reports) == 1:
        show_scores(reports[0], as_json)
    else:
        means = {key: fmean(report[key] for report in reports) for key in ("f1", "two_scale_f1")}
        rows = [{key: report[key] for key in ("split", *means)} for report in reports]
        show_scores(means | {"runs": rows}, as_json)


@app.command()
def sentences(
    corpus: Corpus = "open-sentiment-corpus",
    model: Model = "base",
    split: Split = "test",
    folds: Annotated[
        int | None, typer.Option(min=2, help="Cross-validate: adapt the model anew for each fold.")
    ] = None,
    architecture: training.Architecture = None,
    vectors: training.Vectors = None,
    encoder: training.Encoder = DEFAULT_ENCODER,
    epochs: training.Epochs = None,
    as_json: Json = False,
) -> None:
    """Four-class sentiment on OpenSentimentCorpus, SemEval, ROMIP, or a table of your own."""
    from ottenok.corpora.catalogue import read
    from ottenok.evaluate.sentences import score
    from ottenok.train.own.sentences import check_sentences, read_labelled

    if (architecture or epochs) and not folds:
        raise OttenokError("--architecture and --epochs are for training; add --folds 4")
    is_table = Path(corpus).is_file()
    gold = read_labelled([Path(corpus)]) if is_table else read(corpus, split, "sentences")
    if not folds:
        found = _load(model, only_sentiment=True).map(d.text for d in gold)
        show_scores(score(gold, found), as_json)
        return
    check_sentences(gold)
    with needing_extra("train"):
        options: dict[str, Any] = {"vectors": vectors, "encoder": encoder}
        job = training.make_job("sentences", model, architecture, epochs, 0, **options)
        show_scores(job.cross_validate(gold, folds), as_json)


@app.command()
def entities(
    corpus: Corpus = "nerel", model: Model = "base", split: Split = "test", as_json: Json = False
) -> None:
    """Names by exact span and type, on NEREL or factRuEval."""
    from ottenok.corpora.catalogue import read
    from ottenok.document import Document
    from ottenok.evaluate.entities import score

    gold, analyzer = read(corpus, split, "entities"), _load(model)
    found = (Document(d.text, entities=analyzer.find_entities(d.text)) for d in gold)
    show_scores(score(gold, found), as_json)


@app.command()
def tone(
    corpus: Corpus = "rusentne-2023",
    model: Model = "base",
    pairs: Pairs = None,
    split: Split = "test",
    as_json: Json = False,
) -> None:
    """The sentiment towards given entities, on RuSentNE."""
    from ottenok.corpora.catalogue import read
    from ottenok.evaluate.given import with_given_entities
    from ottenok.evaluate.tone import score

    gold = read(corpus, split, "tone")
    show_scores(score(gold, with_given_entities(_load(model, pairs=pairs), gold)), as_json)


@app.command()
def opinions(
    corpus: Corpus = "ruopinionne-2024",
    model: Model = "base",
    pairs: Pairs = None,
    split: Split = "test",
    as_json: Json = False,
) -> None:
    """Opinions from raw text: on RuOpinionNE, on SemEval's targets, or on your own JSONL."""
    from dataclasses import asdict

    from ottenok.evaluate import pairs as pair_scorer
    from ottenok.evaluate.opinions import score_targets, score_tuples
    from ottenok.train.own.opinions import read_opinions

    gold = read_opinions([Path(corpus)], split)
    found = list(_load(model, pairs=pairs).map(d.text for d in gold))
    scores = {"targets": score_targets(gold, found)}
    if any(opinion.expression[1] for document in gold for opinion in document.opinions):
        scores["tuples"] = score_tuples(gold, found)
    of_pairs = asdict(pair_scorer.score(gold, found)) if any(d.attitudes for d in gold) else {}
    show_scores(of_pairs | {"opinions": {name: asdict(s) for name, s in scores.items()}}, as_json)


@app.command("whole-texts")
def whole_texts(
    labels: Annotated[Path, typer.Argument(help="JSONL of parties and their attitudes.")],
    texts: Annotated[
        list[Path] | None, typer.Option(help="A corpus folder with the texts; repeat it for more.")
    ] = None,
    model: Model = "base",
    as_json: Json = False,
) -> None:
    """Attitudes in whole articles and posts, with the default settings."""
    from ottenok.corpora import news
    from ottenok.evaluate.whole_texts import read_labels, score

    by_id = {str(record.id): record.text for folder in texts or () for record in news.read(folder)}
    gold = read_labels(labels, by_id)
    show_scores(score(gold, _load(model).map(labelled.text for labelled in gold)), as_json)


@app.command()
def cases(
    file: Annotated[Path, typer.Argument(help="A table of kind, text and expected.")],
    model: Model = "base",
    pairs: Pairs = None,
    as_json: Json = False,
) -> None:
    """Your own texts against what you expect of them."""
    from ottenok.evaluate.cases import read_cases, score

    listed = read_cases(file)
    show_scores(score(listed, _load(model, pairs=pairs).map(case.text for case in listed)), as_json)


def _load(model: str, **options: Any) -> "Analyzer":
    from ottenok.analyzer import Analyzer

    return Analyzer(model, **options)
