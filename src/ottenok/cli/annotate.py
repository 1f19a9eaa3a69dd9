"""`ottenok annotate`: from raw news to a labelled corpus."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer
from typer import Argument, Option

from ottenok.cli import options
from ottenok.cli.progress import Problems, track, warn
from ottenok.document import Document
from ottenok.formats import list_texts, refuse_overwrite
from ottenok.formats.sources import list_files

if TYPE_CHECKING:
    from ottenok.annotate.pairlist import Thresholds
    from ottenok.annotate.scanning import ReadTitles
    from ottenok.formats.pairs import Pair

app = typer.Typer(
    name="annotate", help="Label attitudes in news by their titles.", no_args_is_help=True
)

News = Annotated[list[Path], Argument(help="Files, folders or archives of news with titles.")]
PairList = Annotated[Path, Argument(help="The list that `annotate pairs` wrote.")]
Corpus = Annotated[
    Path, Option("--output", "-o", help="A .jsonl file, or .txt for RuAttitudes 2.0.")
]
Format = Annotated[
    Literal["jsonl", "ruattitudes"] | None, Option(help="Overrides the output's extension.")
]
FirstLine = Annotated[
    bool, Option("--first-line", help="Where there is no title, take the first line for it.")
]
RuWordNet = Annotated[bool, Option("--ruwordnet", help="Group names by RuWordNet too.")]
RuWordNetFile = Annotated[
    Path | None, Option(help="RuWordNet's database, if it is not where its package puts it.")
]
MinCount = Annotated[
    int | None,
    Option(
        min=1,
        help="The fewest stories of a trusted pair.",
        show_default="as before; or 2, or 1 that the model confirms",
    ),
]
MinDifference = Annotated[
    float | None,
    Option(
        min=0,
        max=1,
        help="The least gap between its signs' shares.",
        show_default="as before, or 0.3",
    ),
]
Neutral = Annotated[bool, Option("--neutral", help="Add neutral pairs.")]
KeepDoubtful = Annotated[
    bool, Option("--keep-doubtful", help="Use the paper's rules alone, without the model's word.")
]


@app.command()
def pairs(
    news: News,
    out: Annotated[Path, Option("--output", "-o", help="The pair list: .tsv, .csv or .xlsx.")],
    frames: options.Frames = None,
    synonyms: options.Synonyms = None,
    ruwordnet: RuWordNet = False,
    ruwordnet_file: RuWordNetFile = None,
    first_line: FirstLine = False,
    text_column: options.TextColumns = None,
    encoding: options.Encoding = None,
    model: options.Model = "base",
    workers: options.Workers = None,
    engine: options.Engine = "local",
) -> None:
    """Count who is for or against whom in the titles. An interrupted run goes on by itself."""
    problems = Problems()
    _collect(
        *(news, out, frames, synonyms, ruwordnet, ruwordnet_file, first_line, text_column),
        *(encoding, model, workers, engine, problems),
    )
    problems.raise_if_any()


@app.command()
def trust(
    pair_list: PairList, min_count: MinCount = None, min_difference: MinDifference = None
) -> None:
    """Apply the thresholds, your decisions and your synonyms to the pair list."""
    from ottenok.annotate.companions import companions_of
    from ottenok.annotate.pairlist import Thresholds
    from ottenok.annotate.workspace import Workspace
    from ottenok.formats.pairs import read_pairs, write_pairs

    list_files(pair_list)
    if pair_list.is_dir() or companions_of(pair_list).store.exists():
        with Workspace(pair_list) as workspace:
            thresholds = _changed(workspace.thresholds, min_count, min_difference)
            workspace.trust(thresholds)
    else:  # A list that came alone is judged by the counts in it.
        thresholds = _changed(Thresholds(), min_count, min_difference)
        write_pairs(pair_list, (thresholds.judge(pair) for pair in read_pairs(pair_list)))
    _say_trusted(read_pairs(pair_list), thresholds)


@app.command()
def label(
    pair_list: PairList,
    out: Corpus,
    format: Format = None,
    neutral: Neutral = False,
    keep_doubtful: KeepDoubtful = False,
    workers: options.Workers = None,
) -> None:
    """Write the titles that agree with a trusted pair, and the sentences that hold that pair."""
    from ottenok.annotate.export import write_corpus
    from ottenok.annotate.workspace import Workspace

    list_files(pair_list)
    counts: Counter[str] = Counter()
    with Workspace(pair_list) as workspace:
        workspace.refuse_overwrite(out)
        documents = workspace.documents(
            neutral=neutral, keep_doubtful=keep_doubtful, workers=workers
        )
        write_corpus(_counted(track(documents), counts), out, workspace.lexicon, format)
    warn(
        f"{counts['documents']:,} documents with {counts['attitudes']:,} attitudes in "
        f"{counts['sentences']:,} sentences are in {out}"
    )


@app.command()
def run(
    news: News,
    out: Corpus,
    pair_list: Annotated[
        Path | None, Option("--pairs", help="The pair list.", show_default="OUTPUT.pairs.tsv")
    ] = None,
    format: Format = None,
    frames: options.Frames = None,
    synonyms: options.Synonyms = None,
    ruwordnet: RuWordNet = False,
    ruwordnet_file: RuWordNetFile = None,
    min_count: MinCount = None,
    min_difference: MinDifference = None,
    neutral: Neutral = False,
    keep_doubtful: KeepDoubtful = False,
    first_line: FirstLine = False,
    text_column: options.TextColumns = None,
    encoding: options.Encoding = None,
    model: options.Model = "base",
    workers: options.Workers = None,
    engine: options.Engine = "local",
) -> None:
    """Run pairs, trust and label."""
    from ottenok.annotate.export import corpus_format

    format = format or corpus_format(out)
    refuse_overwrite(out, [*list_texts(news), frames, synonyms])
    pair_list = pair_list or out.with_name(f"{out.stem}.pairs.tsv")
    problems = Problems()
    _collect(
        *(news, pair_list, frames, synonyms, ruwordnet, ruwordnet_file, first_line, text_column),
        *(encoding, model, workers, engine, problems),
    )
    trust(pair_list, min_count, min_difference)
    label(pair_list, out, format, neutral, keep_doubtful, workers)
    problems.raise_if_any()


def _collect(
    news: list[Path],
    out: Path,
    frames: Path | None,
    synonyms: Path | None,
    ruwordnet: bool,
    ruwordnet_file: Path | None,
    first_line: bool,
    text_column: list[str] | None,
    encoding: str | None,
    model: str,
    workers: int | None,
    engine: str,
    problems: Problems,
) -> None:
    from ottenok.annotate.headlines import MAX_TITLE_LENGTH
    from ottenok.annotate.suggestions import load_ruwordnet
    from ottenok.annotate.workspace import Workspace
    from ottenok.text.frames import Lexicon

    list_files(news)
    refuse_overwrite(out, [frames, synonyms])
    lexicon = Lexicon.load(frames)
    thesaurus = load_ruwordnet(ruwordnet_file) if ruwordnet or ruwordnet_file else None
    with Workspace(out, create=True) as workspace:
        workspace.collect(
            news,
            lexicon=lexicon,
            model=model,
            read_titles=_on_ray(frames, model, first_line, workers) if engine == "ray" else None,
            first_line=first_line,
            text_column=text_column,
            encoding=encoding,
            synonyms=synonyms,
            thesaurus=thesaurus,
            workers=workers,
            on_error=problems,
            watch=lambda headlines: track(headlines, "articles"),
        )
        counts = workspace.counts()
    if untitled := counts.articles - counts.titled:
        warn(
            f"passed over {untitled:,} articles with no title of 1 to {MAX_TITLE_LENGTH} characters"
        )
    warn(
        f"{counts.with_pairs:,} of {counts.articles:,} articles have a pair in the title, and tell "
        f"{counts.stories:,} stories; the list is in {out}"
    )


def _on_ray(frames: Path | None, model: str, first_line: bool, workers: int | None) -> "ReadTitles":
    from ottenok.annotate.headlines import TitleReader
    from ottenok.annotate.recogniser import Recogniser
    from ottenok.cluster import ray_map
    from ottenok.model.folder import Folder
    from ottenok.text.frames import Lexicon

    frames, model = frames and frames.absolute(), Folder.open(model).address

    def build() -> TitleReader:
        recogniser = Recogniser(model)
        return TitleReader(Lexicon.load(frames), recogniser, recogniser.analyze, first_line)

    return partial(ray_map, build, workers=workers)


def _changed(saved: "Thresholds", count: int | None, difference: float | None) -> "Thresholds":
    return replace(
        saved,
        min_count=saved.min_count if count is None else count,
        min_difference=saved.min_difference if difference is None else difference,
        or_confirmed=saved.or_confirmed and count is None,
    )


def _say_trusted(listed: Iterable["Pair"], thresholds: "Thresholds") -> None:
    signs = Counter(pair.sign for pair in listed)
    warn(
        f"{signs.total() - signs[None]:,} of {signs.total():,} pairs are trusted "
        f"({signs['positive']:,} positive, {signs['negative']:,} negative) at --min-count "
        f"{thresholds.min_count} --min-difference {thresholds.min_difference}"
        + ", or with one story that the model confirms"
        * thresholds.or_confirmed
    )


def _counted(documents: Iterable[Document], counts: Counter[str]) -> Iterator[Document]:
    for document in documents:
        counts.update(
            documents=1, attitudes=len(document.attitudes), sentences=len(document.sentences)
        )
        yield document
