"""The whole command beside an earlier release's, in turns within one run."""

import argparse
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from command import checked, run_ottenok
from texts import long_articles, short_texts, write


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="a folder of the corpora")
    parser.add_argument("--earlier", type=Path, required=True, help="a checkout of that release")
    parser.add_argument("--articles", type=int, default=150)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    inputs = {
        "long articles": long_articles(options.data)[: options.articles],
        "posts and reviews": short_texts(options.data)[: 10 * options.articles],
        "sentence": [{"text": "Канада осудила Чили."}],
    }
    print("| input | earlier, s | now, s | lead | earlier, MB | now, MB |\n" + "|---" * 6 + "|")
    with TemporaryDirectory() as folder:
        for title, texts in inputs.items():
            command = "analyze", write(Path(folder, "in.jsonl"), texts), "-o", Path(folder, "out")
            turns = [
                [
                    checked(run_ottenok(*command, source=source))
                    for source in (options.earlier, None)
                ]
                for _ in range(options.repeats * (5 if len(texts) == 1 else 1))
            ]
            sides = list(zip(*turns, strict=True))
            earlier, now = (median(run.seconds for run in runs) for runs in sides)
            memory = " | ".join(f"{max(run.megabytes for run in runs):.0f}" for runs in sides)
            figures = f"{earlier:.2f} | {now:.2f} | {earlier / now:.2f}× | {memory}"
            print(f"| {len(texts):,} {title} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
