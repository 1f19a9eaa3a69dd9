"""Peak memory of `ottenok analyze` as the number of short documents grows."""

import argparse
import json
import sys
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from command import run_ottenok
from prose import sentences


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[1000, 100_000])
    parser.add_argument("--format", default="jsonl", help="the extension of the output")
    options = parser.parse_args()
    print("| documents | seconds | peak memory, MB |\n|---|---|---|")
    for size in options.sizes:
        with TemporaryDirectory() as folder:
            source = Path(folder, "in.jsonl")
            with source.open("w") as file:
                file.writelines(json.dumps({"text": s}) + "\n" for s in islice(sentences(), size))
            run = run_ottenok("analyze", source, "-o", Path(folder, f"out.{options.format}"))
        if run.status:
            sys.exit(f"status {run.status}: {run.errors}")
        print(f"| {size:,} | {run.seconds:.1f} | {run.megabytes:.0f} |", flush=True)


if __name__ == "__main__":
    main()
