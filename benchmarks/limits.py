"""Time and peak memory of `ottenok analyze` on hard and hostile input."""

import argparse
import gzip
import json
import random
import sys
import zipfile
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from command import Run, run_ottenok
from prose import people, sentences

MB = 2**20


def book(path: Path, scale: float) -> None:
    with path.open("wb") as file:
        for number, sentence in enumerate(sentences(cast=300), 1):
            file.write((sentence + (" " if number % 5 else "\n\n")).encode())
            if file.tell() >= 5 * MB * scale:
                return


def run_on(path: Path, scale: float) -> None:
    words = cycle(["утром", "шёл", "дождь", "и", "люди", "спешили", "на", "работу"])
    filler = " ".join(islice(words, int(2000 * scale)))
    path.write_text(f"{filler} а потом Канада осудила Чили", "utf-8")


def roll_call(path: Path, scale: float) -> None:
    path.write_text(f"На съезд приехали {', '.join(people()[: int(1600 * scale)])}.", "utf-8")


def zip_bomb(path: Path, scale: float) -> None:
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive,
        archive.open("a.txt", "w", force_zip64=True) as member,
    ):
        for _ in range(max(300, int(2048 * scale))):
            member.write(b" " * MB)


def gzip_bomb(path: Path, scale: float) -> None:
    path.write_bytes(gzip.compress(b" " * MB) * max(300, int(2048 * scale)))


def deep_json(path: Path, _: float) -> None:
    path.write_text('{"text": "", "a": ' + "[" * 100_000 + "]" * 100_000 + "}")


def junk(path: Path, _: float) -> None:
    path.write_bytes(random.Random(0).randbytes(10 * MB))


# What it is, its file's name, what writes it, and whether it should be read.
CASES: list[tuple[str, str, Callable[[Path, float], None], bool]] = [
    ("a 5 MB book", "book.txt", book, True),
    ("2,000 words with no punctuation, then an attitude", "run-on.txt", run_on, True),
    ("1,600 names in one sentence", "names.txt", roll_call, True),
    ("a zip that unpacks to 2 GB", "bomb.zip", zip_bomb, False),
    ("a gz that unpacks to 2 GB", "bomb.jsonl.gz", gzip_bomb, False),
    ("JSON 100,000 levels deep", "deep.json", deep_json, False),
    ("10 MB of random bytes", "junk.txt", junk, False),
]


def describe(run: Run, output: Path) -> str:
    if run.status:
        message = run.errors.partition("\n")[0].split(": ", 2)[-1]
        return f"refused: {message}" if run.status == 1 else f"status {run.status}"
    # In this process a book's result would raise the peak of every later run.
    with output.open("rb") as file:
        if output.stat().st_size > MB:
            return "read"
        result = json.load(file)
    return ", ".join(f"{key}: {len(result[key]):,}" for key in ("entities", "attitudes"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="multiplies the inputs' sizes")
    parser.add_argument("--only", nargs="+", choices=[case[1] for case in CASES])
    parser.add_argument("--max-seconds", type=float, default=900)
    parser.add_argument("--max-megabytes", type=float, default=1000)
    options = parser.parse_args()
    failed = []
    print(f"| input (scale {options.scale:g}) | seconds | peak memory, MB | outcome |")
    print("|---|---|---|---|")
    for title, name, write, is_readable in CASES:
        if options.only and name not in options.only:
            continue
        with TemporaryDirectory() as folder:
            source, output = Path(folder, name), Path(folder, "out.jsonl")
            write(source, options.scale)
            run = run_ottenok("analyze", source, "-o", output, timeout=options.max_seconds)
            outcome = describe(run, output)
        print(f"| {title} | {run.seconds:.1f} | {run.megabytes:.0f} | {outcome} |", flush=True)
        is_right = run.status == (0 if is_readable else 1) and "Traceback" not in run.errors
        if not is_right or run.megabytes > options.max_megabytes:
            failed.append(name)
    if failed:
        sys.exit(f"past a cap, or the wrong outcome: {', '.join(failed)}")


if __name__ == "__main__":
    main()
