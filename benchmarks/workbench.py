"""A large workspace: how long a pasted text and each kind of correction take to reach the screen.

    python benchmarks/workbench.py RESULTS.jsonl [--documents 50000] [--workspace FOLDER]

The results are repeated. In each repeat the names that occur only once are spelled anew, so that
the workspace gains names as real news does. A FOLDER is filled once, and kept for later runs.
"""

import argparse
import random
import shutil
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

from playwright.sync_api import Page, sync_playwright
from report import PAINTED
from serve import server

from ottenok import Document
from ottenok.formats import read_results
from ottenok.record import Record
from ottenok.web.names import Renaming
from ottenok.web.workbench.bench import Bench
from ottenok.web.workbench.renaming import renamed
from ottenok.web.workbench.uploads import Batch

UPLOAD_SIZE = 1000
ROUNDS = 7
# From the action to the first frame that shows the page drawn anew.
TIMED = """async (act) => {
  const before = document.querySelector("main").firstChild;
  const start = performance.now();
  act();
  do await new Promise(requestAnimationFrame);
  while (before.isConnected || !document.querySelector(".prose"));
  return (performance.now() - start) / 1000;
}"""


def repeats(source: Path) -> Iterator[Document]:
    documents, chance = list(read_results(source)), random.Random(0)
    uses = Counter(entity.name for document in documents for entity in document.entities)

    def respelled(name: str) -> Renaming:
        syllables = "".join(chance.choice("бвгдзклмнпрст") + chance.choice("аеиоу") for _ in "12")
        return Renaming(name[:-3] + syllables + name[-3:])

    for number, document in enumerate(cycle(documents)):
        rare = [entity.name for entity in document.entities if uses[entity.name] == 1]
        names = {name: respelled(name) for name in rare if number >= len(documents)}
        yield replace(renamed(document, names), id=number, text=f"{document.text} {number}")


def fill(folder: Path, source: Path, count: int) -> None:
    bench, documents = Bench(folder), islice(repeats(source), count)
    while batch := list(islice(documents, UPLOAD_SIZE)):
        records = [Record(document.text) for document in batch]
        bench.add(Batch("news", records, [None] * len(batch), [], []))
        tickets = [ticket for ticket, _ in bench.waiting(UPLOAD_SIZE)]
        bench.finish(list(zip(tickets, batch, strict=True)))
    bench.close()


def measure(page: Page) -> None:
    seconds: dict[str, list[float]] = {}

    def timed(name: str, selector: str, script: str = "e.click()") -> None:
        act = f"() => {{ const e = document.querySelector({selector!r}); {script} }}"
        seconds.setdefault(name, []).append(page.evaluate(f"({TIMED})({act})"))
        page.evaluate(PAINTED)

    for _ in range(ROUNDS):
        page.click("nav a[href='#/intake']")
        text = f"Канада осудила Россию за пошлины. Анна Лебедева поддержала Чили. {time.time()}"
        page.get_by_label("Paste a text").fill(text)
        timed("a pasted text", "button.primary")
        change = "e.value = 'mixed'; e.dispatchEvent(new Event('change'))"
        timed("a sentence's class", "select.badge", change)
        timed("an attitude", ".editable [aria-pressed=false]")
        timed("undo", ".undo")
        for name, title in ("Анна Лебедева", "a rare name"), ("Россия", "a common name"):
            page.get_by_label(f"Edit “{name}”").click()
            page.get_by_label("Name", exact=True).fill(f"{name} 2")
            page.get_by_label("Where").select_option("everywhere")
            timed(f"renaming {title} everywhere", "dialog .primary")
            timed(f"undoing that, {title}", ".undo")
    for name, values in seconds.items():
        print(f"{name}: median {statistics.median(values):.2f} s, worst {max(values):.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path)
    parser.add_argument("--documents", type=int, default=50_000)
    parser.add_argument("--workspace", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        folder = options.workspace or Path(temporary, "workspace")
        if not folder.exists():
            fill(folder, options.results, options.documents)
        with server("--workspace", str(folder)) as port, sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(locale="en")
            page.set_default_timeout(600_000)
            for name in "the first page after a start", "a later page":
                start = time.perf_counter()
                page.goto(f"http://127.0.0.1:{port}/")
                page.evaluate(PAINTED)
                print(f"{name}: {time.perf_counter() - start:.1f} s")
            print(page.inner_text(".sizes"))
            measure(page)


if __name__ == "__main__":
    main()
