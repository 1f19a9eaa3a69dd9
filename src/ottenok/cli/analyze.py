"""`ottenok analyze`: texts in, results out."""

import hashlib
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

import ottenok
from ottenok.cli import options
from ottenok.cli.output import Format, Output
from ottenok.cli.progress import Problems, track, warn
from ottenok.document import Document
from ottenok.errors import OttenokError
from ottenok.formats import read_records, refuse_overwrite
from ottenok.formats.atomic import is_stream
from ottenok.formats.journal import Journal
from ottenok.formats.levels import Level
from ottenok.formats.sources import MB, STDIN, format_of, list_files
from ottenok.formats.values import plain
from ottenok.record import Record
from ottenok.text.decoding import decode

app = typer.Typer()

InputFormat = Literal[
    "txt", "lines", "jsonl", "json", "csv", "tsv", "xlsx", "parquet", "docx", "html"
]


@app.command()
def analyze(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(help="Files, folders or archives; - or a pipe is standard input."),
    ] = None,
    text: Annotated[str | None, typer.Option("--text", "-t", help="A text to analyze.")] = None,
    out: Annotated[
        Path | None, typer.Option("--output", "-o", help="A file; its extension sets the format.")
    ] = None,
    format: Annotated[
        Format | None, typer.Option(help="By default a terminal gets the view and a pipe JSONL.")
    ] = None,
    level: Annotated[Level | None, typer.Option(help="What one row stands for.")] = None,
    text_column: options.TextColumn = None,
    input_format: Annotated[
        InputFormat | None,
        typer.Option(help="Overrides the extensions; `lines` makes each line a document."),
    ] = None,
    model: options.Model = "base",
    only_sentiment: Annotated[
        bool, typer.Option("--only-sentiment", help="Skip entities and attitudes.")
    ] = False,
    synonyms: options.Synonyms = None,
    frames: options.Frames = None,
    pairs: options.Pairs = None,
    workers: options.Workers = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on with an interrupted run to the same -o.")
    ] = False,
    engine: options.Engine = "local",
) -> None:
    """Find each sentence's sentiment, the entities, and who is for or against whom."""
    if not paths and text is None and sys.stdin.isatty():
        raise OttenokError('nothing to read; name a file, pipe one in, or use --text "…"')
    if only_sentiment and level in ("entities", "attitudes"):
        raise OttenokError(f"--only-sentiment finds no {level}; drop it or change --level")
    output = Output.choose(out, format, level)
    files = list_files(paths or ([STDIN] if text is None else []))
    aids = {"synonyms": synonyms, "frames": frames, "pairs": pairs}
    journal = None
    if output.path and not is_stream(output.path):
        from importlib.metadata import version

        model_files = sorted(Path(model).iterdir()) if Path(model).is_dir() else []
        settings = {
            "the input": _stamp(files, text),
            "--model": [model, _stamp(model_files)],
            "--only-sentiment": only_sentiment,
            "--text-column": text_column,
            "--input-format": input_format,
            "--format or --level": output.shows_whole_rows,
            "the release of ottenok": version("ottenok"),
        } | {f"--{name}": path and _stamp(list_files(path)) for name, path in aids.items()}
        journal = Journal(output.path, settings)
        for written in (output.path, journal.path, journal.settings_path):
            refuse_overwrite(written, [*files, *aids.values(), *model_files])
    if resume and not (journal and all(map(_is_regular, files))):
        raise OttenokError("--resume needs files to read and -o FILE; a pipe cannot be read again")

    problems = Problems()
    read = partial(read_records, files, text_column=text_column, format=input_format)
    records = chain(
        _given(text, output.shows_whole_rows),
        read(on_error=problems, whole_rows=output.shows_whole_rows),
    )
    total = read(on_error=lambda _: None) if all(map(_is_cheap_to_count, files)) else None
    analyze_all = _make_engine(engine, workers, model, only_sentiment, aids)
    if journal is None:
        documents = analyze_all(records)
        fills_terminal = output.path is None and sys.stdout.isatty()
        output.write(documents if fills_terminal else track(documents, total=total))
    else:
        with journal.open(resume=resume):
            documents = analyze_all(islice(records, journal.count, None))
            _write_file(
                track(documents, total=total, done=journal.count), journal, output, problems
            )
    problems.raise_if_any()


def _make_engine(
    engine: str, workers: int | None, model: str, only_sentiment: bool, aids: dict[str, Any]
) -> Callable[[Iterable[Record]], Iterator[Document]]:
    build = partial(ottenok.Analyzer, only_sentiment=only_sentiment)
    if engine == "local":
        return build(model, workers=workers, **aids).map

    from ottenok.cluster import ray_map

    # A cluster's workers start in a folder of their own.
    model = str(Path(model).absolute()) if Path(model).is_dir() else model
    aids = {name: path and path.absolute() for name, path in aids.items()}
    return partial(ray_map, partial(build, model, workers=1, **aids), workers=workers)


def _write_file(
    documents: Iterable[Document], journal: Journal, output: Output, problems: Problems
) -> None:
    try:
        journal.extend(documents, keep_dates=output.shows_whole_rows)
        if problems.count and not journal.count:
            raise OttenokError(f"nothing could be read, so {output.path} was not written")
        if output.is_plain_records:
            journal.become_output()
        else:
            output.write(journal)
    except BaseException:
        if journal.count:
            warn(f"{journal.count:,} documents are kept in {journal.path}; add --resume to go on")
        raise


def _given(text: str | None, whole_row: bool) -> Iterator[Record]:
    if text is not None:
        if plain(text) != text:  # The terminal's encoding is not the locale's.
            text = decode(os.fsencode(text))
        yield Record(text, meta={"text": text} if whole_row else {})


def _is_regular(file: Path) -> bool:
    return file != STDIN and not is_stream(file)


def _is_cheap_to_count(file: Path) -> bool:
    """A second pass would double the memory of a big file that is read whole."""
    streams = format_of(file.name.removesuffix(".gz")) not in ("json", "xlsx")
    return _is_regular(file) and (streams or file.stat().st_size < 20 * MB)


def _stamp(files: Iterable[Path], text: str | None = None) -> str:
    """Changes when the text does, or a file's name, size or time of last change."""
    facts: list[Any] = [text]
    for file in files:
        stat = file.stat() if _is_regular(file) else None
        facts.append((str(file), stat and (stat.st_size, stat.st_mtime_ns)))
    return hashlib.sha256(ascii(facts).encode()).hexdigest()
