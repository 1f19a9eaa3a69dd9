"""Ottenok beside its peers in one run, on long articles that no model was trained or tuned on.

Ottenok's time is the whole command's. A peer's leaves out its start-up, reading and splitting,
and a slow peer gets a random sample of the sentences.
"""

import argparse
import json
import random
import statistics
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from command import checked, run_ottenok, run_python
from texts import long_articles, write

from ottenok import Document

STANDINS = Path(__file__).with_name("standins.py")
# The peer, what it is, how many sentences it reads, and the run of ours that does its job.
PEERS = [
    ("arelight", "ARElight stand-in", 150, "ottenok analyze"),
    ("arelight-tuned", "the same, sorted and unpadded", 150, "ottenok analyze"),
    ("pipeline", "BERT-base pipeline", 600, "ottenok analyze --only-sentiment"),
    ("ottenok-names", "Analyzer.find_entities", 4000, None),
    ("natasha", "natasha's tagger", 4000, "Analyzer.find_entities"),
]


def sentences_of(results: Path) -> Iterator[dict]:
    with results.open(encoding="utf-8") as lines:
        for document in map(Document.from_dict, map(json.loads, lines)):
            starts = [start for entity in document.entities for start, _ in entity.mentions]
            for index, sentence in enumerate(document.sentences):
                mentions = sum(sentence.start <= start < sentence.end for start in starts)
                yield {"text": document.sentence_text(index), "mentions": mentions}


def sample(sentences: list[dict], size: int) -> list[dict]:
    """Evenly along the number of mentions, which decides what a sentence costs ARElight."""
    shuffled = random.Random(0).sample(sentences, len(sentences))
    ranked = sorted(range(len(shuffled)), key=lambda index: shuffled[index]["mentions"])
    step = max(1, len(ranked) // size)
    return [shuffled[index] for index in sorted(ranked[step // 2 :: step])]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="a folder of the corpora")
    parser.add_argument("--articles", type=int, default=150)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    articles = long_articles(options.data)[: options.articles]
    rates: dict[str, float] = {}
    print("| run | sentences a second | start-up, s | peak memory, MB | Ottenok's lead |")
    print("|---|---|---|---|---|")
    with TemporaryDirectory() as folder:
        source, out = write(Path(folder, "in.jsonl"), articles), Path(folder, "out.jsonl")
        for flags in (["--only-sentiment"], []):
            title, repeats = " ".join(["ottenok analyze", *flags]), range(options.repeats)
            runs = [checked(run_ottenok("analyze", source, "-o", out, *flags)) for _ in repeats]
            sentences = list(sentences_of(out))
            speeds = sorted(len(sentences) / run.seconds for run in runs)
            rates[title] = statistics.median(speeds)
            firsts = (run_ottenok("analyze", "-t", "Канада осудила Чили.", *flags) for _ in repeats)
            first = statistics.median(checked(run).seconds for run in firsts)
            print(
                f"| {title} | {rates[title]:.0f} ({speeds[0]:.0f}–{speeds[-1]:.0f}) | {first:.2f} "
                f"| {max(run.megabytes for run in runs):.0f} | |",
                flush=True,
            )
        for name, title, size, ours in PEERS:
            chosen, report = sample(sentences, size), Path(folder, "seconds")
            run = checked(run_python(STANDINS, name, write(source, chosen), report))
            seconds = float(report.read_text())
            rates[title] = len(chosen) / seconds
            lead = f"{rates[ours] / rates[title]:.1f}×" if ours else ""
            print(
                f"| {title} | {rates[title]:.1f} | {run.seconds - seconds:.2f} "
                f"| {run.megabytes:.0f} | {lead} |",
                flush=True,
            )
    pairs = statistics.fmean(s["mentions"] * (s["mentions"] - 1) for s in sentences)
    print(f"\n{len(articles)} articles, {len(sentences)} sentences, {pairs:.1f} pairs a sentence")


if __name__ == "__main__":
    main()
