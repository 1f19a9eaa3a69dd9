"""`ottenok frames`: look into a lexicon of frames."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from ottenok.cli import options
from ottenok.cli.progress import Problems, inert
from ottenok.errors import OttenokError
from ottenok.formats import read_records, refuse_overwrite
from ottenok.storage.atomic import atomic
from ottenok.storage.values import json_line, plain
from ottenok.text.frames import Frame, FrameMatch, Lexicon
from ottenok.text.sentences import split_sentences
from ottenok.text.words import normalise, split_words

app = typer.Typer(
    name="frames", help="Look words up, mark a text, or check a lexicon.", no_args_is_help=True
)

Json = Annotated[bool, Option("--json", help="Print a JSON object on each line.")]
_MARKS = {"positive": ("+", "green"), "negative": ("-", "red"), None: ("0", "blue")}


@app.command()
def lookup(
    words: Annotated[list[str], Argument(help="A word or a phrase, in any form.")],
    frames: options.Frames = None,
    as_json: Json = False,
) -> None:
    """Show the frames that a word or a phrase belongs to."""
    phrase = plain(" ".join(words))
    found = Lexicon.load(frames).look_up(phrase)
    if not found:
        raise OttenokError(f"the lexicon has no entry for «{inert(phrase)}»")
    for entry, frame in found:
        if as_json:
            typer.echo(json_line({"entry": entry, "id": frame.id} | frame.to_dict()), nl=False)
        else:
            typer.echo(inert("\n".join(_describe(entry, frame))))


@app.command()
def mark(
    paths: Annotated[list[Path] | None, Argument(help="Files, folders or archives.")] = None,
    text: Annotated[str | None, Option("--text", "-t", help="A text to mark.")] = None,
    frames: options.Frames = None,
    text_column: options.TextColumns = None,
    encoding: options.Encoding = None,
    as_json: Json = False,
) -> None:
    """Mark the frames in a text, each with the sign from its agent to its theme."""
    files, problems = options.input_files(paths, text), Problems()
    lexicon = Lexicon.load(frames)
    if text is not None:
        _print_marked(plain(text), None, lexicon, as_json)
    for record in read_records(
        files, text_column=text_column, encoding=encoding, on_error=problems
    ):
        _print_marked(record.text, record.id, lexicon, as_json)
    problems.raise_if_any()


@app.command()
def validate(
    path: Annotated[Path | None, Argument(help="A lexicon; by default the built-in one.")] = None,
) -> None:
    """Check a lexicon, and count its frames and entries."""
    lexicon = Lexicon.load(path)
    entries = lexicon.entries
    signs = Counter(frame.attitude and frame.attitude.sign for frame in lexicon.frames)
    typer.echo(
        f"{len(lexicon.frames):,} frames, {len(entries):,} entries, "
        f"{len(set(entries)):,} distinct\n"
        f"A0→A1: {signs['positive']:,} positive, {signs['negative']:,} negative, "
        f"{signs[None]:,} without a polarity"
    )
    homes = defaultdict(list)
    for frame in lexicon.frames:
        for entry in frame.entries if frame.attitude else ():
            homes[normalise(entry).lower()].append(frame)
    for entry, same in homes.items():
        if len({frame.attitude.sign for frame in same if frame.attitude}) > 1:
            ids = ", ".join(frame.id for frame in same)
            typer.echo(inert(f"«{entry}» has both signs, in frames {ids}; the first counts"))


@app.command()
def export(
    out: Annotated[Path, Option("--output", "-o", help="A JSON file.")],
    frames: options.Frames = None,
) -> None:
    """Write the lexicon in RuSentiFrames' format, to make your own from it."""
    refuse_overwrite(out, [frames])
    with atomic(out) as temporary:
        Lexicon.load(frames).save(temporary)


def _describe(entry: str, frame: Frame) -> Iterator[str]:
    yield f"{entry}: frame {frame.id} ({frame.name})"
    yield from (f"  {role}: {about}" for role, about in frame.roles.items())
    for source, target, sign, confidence in frame.polarity:
        yield f"  polarity {source}→{target}: {sign} {confidence}"
    for slot, conditions in (("effect on", frame.effect), ("state of", frame.state)):
        yield from (
            f"  {slot} {role}: {sign} {confidence}" for role, sign, confidence in conditions
        )
    for source, target, confidence in frame.value:
        yield f"  value of {target} to {source}: {confidence}"
    yield f"  entries: {', '.join(frame.entries)}"


def _find(text: str, lexicon: Lexicon) -> Iterator[tuple[int, int, FrameMatch]]:
    for span in split_sentences(text):
        words = split_words(text, *span)
        for match in lexicon.find(words):
            yield words[match.start].start, words[match.end - 1].end, match


def _print_marked(text: str, id: str | int | None, lexicon: Lexicon, as_json: bool) -> None:
    if as_json:
        found = [
            {"start": start, "end": end, "entry": match.entry, "frame": match.frame.id}
            | {"negated": match.negated, "sign": match.sign}
            for start, end, match in _find(text, lexicon)
        ]
        typer.echo(json_line({"id": id, "text": text, "frames": found}), nl=False)
        return
    parts, done = [], 0
    for start, end, match in _find(text, lexicon):
        sign, colour = _MARKS[match.sign]
        marked = f"[{text[start:end]} {sign}]"
        parts += [inert(text[done:start]), typer.style(inert(marked), fg=colour)]
        done = end
    typer.echo("".join([*parts, inert(text[done:])]))
