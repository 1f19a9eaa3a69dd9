"""What limits `ottenok analyze` on many cores: the work that only its main process can do.

It runs with more workers than cores, so that worker processes start on any machine.
"""

import argparse
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import psutil
from texts import long_articles, short_texts, write

from ottenok import cli
from ottenok.pipeline.assembled import Pipeline

ANALYZE = Pipeline.__call__


def measure(source: Path, workers: int) -> tuple[float, float, int]:
    """Processor seconds outside the analysis and in it, in this process; and a worker's memory."""
    inside, memory = [], [0]

    def timed(pipeline: Pipeline, records: list) -> list:
        start = time.thread_time()
        documents = ANALYZE(pipeline, records)
        with suppress(psutil.Error):
            memory.extend(child.memory_info().rss for child in psutil.Process().children())
        inside.append(time.thread_time() - start)
        return documents

    command = f"ottenok analyze --workers {workers} -o".split()
    with (
        patch.object(Pipeline, "__call__", timed),
        patch("sys.argv", [*command, str(source.with_name("out.jsonl")), str(source)]),
        suppress(SystemExit),
    ):
        start = time.process_time()
        cli.main()
    return time.process_time() - start - sum(inside), sum(inside), max(memory)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="a folder of the corpora")
    parser.add_argument("--articles", type=int, default=150)
    options = parser.parse_args()
    inputs = {
        "long articles": long_articles(options.data)[: options.articles],
        "posts and reviews": short_texts(options.data)[: 10 * options.articles],
    }
    print("| input | share that cannot be spread | done in workers | a worker's memory, MB |")
    print("|---|---|---|---|")
    with TemporaryDirectory() as folder:
        for title, texts in inputs.items():
            source = write(Path(folder, "in.jsonl"), texts)
            analysis = measure(source, 1)[1]
            serial, here, memory = measure(source, 2 * psutil.cpu_count())
            shares = f"{serial / (serial + analysis):.1%} | {1 - here / analysis:.0%}"
            print(f"| {len(texts):,} {title} | {shares} | {memory / 2**20:.0f} |", flush=True)


if __name__ == "__main__":
    main()
