"""Distant supervision on a collection of news.

    python benchmarks/annotate.py speed --data DATA     `annotate run` against `analyze`
    python benchmarks/annotate.py counts --data DATA    what each lexicon yields, and their overlap

DATA holds the folders `news` and `rusentiframes`.
"""

import argparse
import json
import random
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from pathlib import Path

from command import run_ottenok

from ottenok.annotate.headlines import TitleReader
from ottenok.annotate.pairlist import DEFAULT_THRESHOLDS, Thresholds
from ottenok.annotate.recogniser import Recogniser
from ottenok.annotate.workspace import Workspace
from ottenok.corpora import news
from ottenok.document import Document
from ottenok.formats import write_table
from ottenok.record import Record
from ottenok.text.frames import Lexicon

SETTINGS = [(DEFAULT_THRESHOLDS, False), (Thresholds(), False), (Thresholds(), True)]


def is_held_out(identifier: object) -> bool:
    """The built-in lexicon was developed on the other half."""
    return int(str(identifier), 16) % 2 == 0


def save(records: Iterable[Record], path: Path) -> int:
    count = 0
    with path.open("w", encoding="utf-8") as file:
        for count, record in enumerate(records, 1):  # noqa: B007
            title = record.meta["title"]
            row = {"id": record.id, "title": title, "text": record.text[len(title) + 2 :]}
            file.write(json.dumps(row, ensure_ascii=False) + "\n")
    return count


def speed(options: argparse.Namespace, folder: Path) -> None:
    def measure(command: str, step: int, stem: str, note: str) -> float:
        source = folder / f"every-{step}.jsonl"
        if step not in sizes:
            sizes[step] = save(islice(news.read(options.data / "news"), 0, None, step), source)
        workers = ["--workers", str(options.workers)] if options.workers else []
        output = folder / f"{stem}.jsonl"
        run = run_ottenok(*command.split(), source, "-o", output, "-m", options.model, *workers)
        if run.status:
            raise SystemExit(run.errors)
        print(
            f"{command:12} {note:10} {sizes[step]:6,} articles {run.seconds:6.1f} s "
            f"{sizes[step] / run.seconds:7.1f} a second {run.megabytes:5.0f} MB"
        )
        return sizes[step] / run.seconds

    sizes: dict[int, int] = {}
    slow = measure("analyze", options.step, "analyzed", f"1 in {options.step}")
    measure("annotate run", 4, "quarter", "1 in 4")
    fast = measure("annotate run", 1, "all", "all")
    measure("annotate run", 1, "all", "again")
    print(f"annotate run reads {fast / slow:.0f} times the articles per second of analyze")


def counts(options: argparse.Namespace, folder: Path) -> None:
    source = folder / "news.jsonl"
    save(news.read(options.data / "news"), source)
    model = Recogniser(options.model)
    recognise = cache(model)
    lexicons = {
        "built-in": Lexicon.load(),
        "RuSentiFrames": Lexicon.load(options.data / "rusentiframes"),
    }
    sample = []
    for name, lexicon in lexicons.items():
        with Workspace(folder / f"{name}.tsv", create=True) as workspace:
            shared = {"find_entities": recognise, "workers": options.workers}
            workspace.collect([source], lexicon=lexicon, analyze=model.analyze, **shared)
            print(f"{name}: {workspace.counts()}, {sum(1 for _ in workspace.pairs()):,} pairs")
            for thresholds, keep_doubtful in SETTINGS:
                workspace.trust(thresholds)
                documents = list(workspace.documents(keep_doubtful=keep_doubtful, **shared))
                found = Counter(
                    trusted=sum(bool(pair.sign) for pair in workspace.pairs()),
                    documents=len(documents),
                    sentences=sum(len(document.sentences) for document in documents),
                )
                found.update(a.label for document in documents for a in document.attitudes)
                print(f"  {thresholds}, {keep_doubtful=}: {dict(found)}")
                run = {
                    "lexicon": name,
                    "or_confirmed": thresholds.or_confirmed,
                    "paper": keep_doubtful,
                }
                sample += [run | row for row in draw(documents)]
    ours, theirs = (
        dict(held_out_pairs(TitleReader(lexicon, recognise, model.analyze), options.data))
        for lexicon in lexicons.values()
    )
    both = ours.keys() & theirs.keys()
    print(
        f"held-out title pairs: built-in {len(ours):,}, RuSentiFrames {len(theirs):,}, both "
        f"{len(both):,} ({len(both) / len(theirs):.1%} of RuSentiFrames'); the signs agree in "
        f"{sum(ours[key] == theirs[key] for key in both) / len(both):.1%}"
    )
    if options.sample:
        write_table(options.sample, sample)


def draw(documents: Iterable[Document]) -> Iterator[dict[str, object]]:
    """Up to 100 attitudes of each half, in a random order."""
    attitudes = [(document, attitude) for document in documents for attitude in document.attitudes]
    random.Random(0).shuffle(attitudes)
    for held_out in (True, False):
        half = (item for item in attitudes if is_held_out(item[0].id) == held_out)
        for document, attitude in islice(half, 100):
            ends = {"subject": attitude.subject, "object": attitude.object, "label": attitude.label}
            yield {"held_out": held_out} | ends | {"title": document.sentence_text(0)}


def held_out_pairs(reader: TitleReader, data: Path) -> Iterator[tuple[tuple[object, ...], str]]:
    for record in news.read(data / "news"):
        for subject, object, sign in reader(record).pairs if is_held_out(record.id) else ():
            yield (record.id, subject, object), sign


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("task", choices=["speed", "counts"])
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--model", default="base")
    parser.add_argument("--workers", type=int)
    parser.add_argument("--step", type=int, default=60, help="analyze reads one article in so many")
    parser.add_argument("--sample", type=Path, help="a table to write attitudes to check in")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        (speed if options.task == "speed" else counts)(options, Path(folder))


if __name__ == "__main__":
    main()
