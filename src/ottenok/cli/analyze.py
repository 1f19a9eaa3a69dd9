"""`ottenok analyze`: texts in, results out."""

import hashlib
import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Annotated, Any

import typer

import ottenok
from ottenok.cli import options
from ottenok.cli.output import Format, Output
from ottenok.cli.progress import Problems, Unread, track, warn
from ottenok.document import Document
from ottenok.errors import OttenokError
from ottenok.formats import read_records, refuse_overwrite
from ottenok.formats.levels import Level
from ottenok.formats.records import InputFormat
from ottenok.formats.sources import MB, format_of, list_files
from ottenok.model.folder import Folder
from ottenok.parallel import bursts
from ottenok.record import Record
from ottenok.storage.atomic import is_stream
from ottenok.storage.journal import Journal
from ottenok.storage.stamps import is_regular, stamp
from ottenok.storage.values import plain
from ottenok.text.decoding import decode

app = typer.Typer()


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
    text_column: options.TextColumns = None,
    input_format: Annotated[
        InputFormat | None,
        typer.Option(help="Overrides the extensions; `lines` makes each line a document."),
    ] = None,
    encoding: options.Encoding = None,
    model: options.Model = "base",
    only_sentiment: Annotated[
        bool, typer.Option("--only-sentiment", help="Skip entities, opinions and attitudes.")
    ] = False,
    implied: options.Implied = False,
    targets: options.Targets = None,
    synonyms: options.Synonyms = None,
    frames: options.Frames = None,
    pairs: options.Pairs = None,
    workers: options.Workers = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on with an interrupted run to the same -o.")
    ] = False,
    engine: options.Engine = "local",
) -> None:
    """Find how each text feels, what it praises or blames, and who is for or against whom."""
    if only_sentiment and level in ("entities", "opinions", "attitudes"):
        raise OttenokError(f"--only-sentiment finds no {level}; drop it or change --level")
    output = Output.choose(out, format, level)
    files = options.input_files(paths, text)
    modes = {"only_sentiment": only_sentiment, "implied": implied}
    aids = {"targets": targets, "synonyms": synonyms, "frames": frames, "pairs": pairs}
    journal = None
    if output.path and not is_stream(output.path):
        from importlib.metadata import version

        folder = Folder.open(model)
        model_files = filter(Path.is_file, folder.path.iterdir())
        settings = {
            "the input": _stamp(files, text),
            "--model": folder.identity,
            "--only-sentiment": only_sentiment,
            "--implied": implied,
            "--text-column": text_column,
            "--input-format": input_format,
            "--encoding": encoding,
            "--format": output.shows_whole_rows,
            "the release of ottenok": version("ottenok"),
        } | {f"--{name}": path and _stamp(list_files(path)) for name, path in aids.items()}
        journal = Journal(output.path, settings)
        inputs = [*files, *aids.values(), *model_files]
        for written in (output.path, journal.path, journal.settings_path):
            refuse_overwrite(written, inputs)
        _warn_if_inside(output, paths or ())
    else:  # After `> folder/out.jsonl` the run would read its own results without end.
        refuse_overwrite(output.path or "/dev/stdout", files)
    if resume and not (journal and all(map(is_regular, files))):
        raise OttenokError("--resume needs files to read and -o FILE; a pipe cannot be read again")

    problems, unread = Problems(), Unread()
    read = partial(
        read_records, files, text_column=text_column, format=input_format, encoding=encoding
    )
    records = chain(
        _given(text, output.shows_whole_rows),
        read(on_error=problems, whole_rows=output.shows_whole_rows),
    )
    total = read(on_error=lambda _: None) if all(map(_is_cheap_to_count, files)) else None
    analyze_all = _make_engine(engine, workers, model, modes, aids)
    if journal is None:
        is_live = engine == "local" and not all(map(is_regular, files))
        documents = unread.count(
            chain.from_iterable(map(analyze_all, bursts(records) if is_live else [records]))
        )
        fills_terminal = output.path is None and sys.stdout.isatty()
        output.write(documents if fills_terminal else track(documents, total=total))
    else:
        with journal.open(resume=resume):
            deque(unread.count(journal), maxlen=0)
            documents = unread.count(analyze_all(islice(records, journal.count, None)))
            documents = track(documents, total=total, done=journal.count)
            is_written = _write_file(documents, journal, output, problems)
        if not is_written:
            cause = "nothing could be read" if problems.count else "the input has no text"
            raise OttenokError(f"{cause}, so {output.path} was not written")
    unread.warn_if_any()
    problems.raise_if_any()


def _make_engine(
    engine: str, workers: int | None, model: str, modes: dict[str, Any], aids: dict[str, Any]
) -> Callable[[Iterable[Record]], Iterator[Document]]:
    build: Callable[..., ottenok.Analyzer] = partial(ottenok.Analyzer, **modes)
    if engine == "local":
        return build(model, workers=workers, **aids).map

    from ottenok.cluster import ray_map

    # A cluster's workers start in a folder of their own.
    model = Folder.open(model).address
    aids = {name: path and path.absolute() for name, path in aids.items()}
    return partial(ray_map, partial(build, model, workers=1, **aids), workers=workers)


def _write_file(
    documents: Iterable[Document], journal: Journal, output: Output, problems: Problems
) -> bool:
    """An input with no text never replaces an earlier output."""
    try:
        journal.extend(documents, keep_dates=output.shows_whole_rows)
        if not any(document.text.strip() for document in journal):
            if problems.count or output.has_earlier_file:
                return False
            warn("the input has no text")
        if output.is_plain_records:
            journal.become_output()
        else:
            output.write(journal)
    except BaseException:
        if journal.count:
            warn(f"{journal.count:,} documents are kept in {journal.path}; add --resume to go on")
        raise
    return True


def _given(text: str | None, whole_row: bool) -> Iterator[Record]:
    if text is not None:
        if plain(text) != text:  # The terminal's encoding is not the locale's.
            text = decode(os.fsencode(text))
        yield Record(text, meta={"text": text} if whole_row else {})


def _is_cheap_to_count(file: Path) -> bool:
    """A second pass would double the memory of a big file that is read whole."""
    streams = format_of(file.name.removesuffix(".gz")) not in ("json", "xlsx")
    return is_regular(file) and (streams or file.stat().st_size < 20 * MB)


def _stamp(files: Iterable[Path], text: str | None = None) -> str:
    facts = [text, *((str(file), stamp(file)) for file in files)]
    return hashlib.sha256(ascii(facts).encode()).hexdigest()


def _warn_if_inside(output: Output, paths: Iterable[Path]) -> None:
    """Result records are known for ours, but a table or a page looks like any other."""
    if output.path and not output.is_plain_records and format_of(output.path.name):
        for path in paths:
            if path.resolve() in output.path.resolve().parents:
                warn(f"{output.path} is inside {path}, so a later run will take it for an input")
