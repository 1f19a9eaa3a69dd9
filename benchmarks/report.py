"""A large report: the time to write it, its size, and the time of each view in Chromium.

    python benchmarks/report.py RESULTS.jsonl [--documents 10000]

Too few results are repeated under new ids. A repeat adds no names, so that flatters the writing.
Undated results get dates, to give the timeline work.
"""

import argparse
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from datetime import date, timedelta
from itertools import cycle
from pathlib import Path

from command import run_ottenok
from playwright.sync_api import sync_playwright

from ottenok.formats import read_results, write_results

# The page is busy from the change of its address until the view is in place.
PAINTED = """async () => {
  const frame = () => new Promise(requestAnimationFrame);
  do await frame();
  while (document.querySelector("main")?.ariaBusy !== "false");
  await frame();
}"""


def write_input(source: Path, count: int, path: Path) -> None:
    days = ({"date": date(2024, 1, 1) + timedelta(number % 730)} for number in range(count))
    documents = (
        replace(document, id=number, meta=day | dict(document.meta))
        for number, (day, document) in enumerate(zip(days, cycle(read_results(source))))
    )
    with path.open("wb") as file:
        write_results(documents, file)


def browse(report: Path) -> None:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()

        def measure(name: str, action: Callable[..., object], argument: str) -> None:
            start = time.perf_counter()
            action(argument)
            page.evaluate(PAINTED)
            print(f"{name}: {time.perf_counter() - start:.2f} s")

        measure("open, with the overview drawn", page.goto, report.as_uri())
        print(*page.locator(".sizes, .notice").all_inner_texts(), sep="\n")
        for view in page.locator("nav a").evaluate_all("(all) => all.map((a) => a.hash)")[::-1]:
            measure(view, page.click, f"nav a[href='{view}']")
        for name, address in ("a search", "reader?query=решение"), ("a filter", "overview?fold=1"):
            measure(name, page.evaluate, f"location.hash = '#/{address}'")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path)
    parser.add_argument("--documents", type=int, default=10_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        results, report = Path(folder, "results.jsonl"), Path(folder, "report.html")
        write_input(options.results, options.documents, results)
        for command, out in ("graph", Path(folder, "graph.json")), ("report", report):
            run = run_ottenok(command, results, "-o", out)
            if run.status:
                sys.exit(run.errors)
            size = out.stat().st_size / 2**20
            print(
                f"{command}: {run.seconds:.1f} s, {run.megabytes:.0f} MB peak, {size:.1f} MB file"
            )
        browse(report)


if __name__ == "__main__":
    main()
