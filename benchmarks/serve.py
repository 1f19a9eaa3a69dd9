"""The HTTP API: the delay of one sentence, and 16 clients against the command line.

    python benchmarks/serve.py --data DATA

DATA holds the folder `news`. The clients run on the same machine, and share its cores.
"""

import argparse
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from itertools import islice
from pathlib import Path

from command import run_ottenok

from ottenok.corpora import news
from ottenok.text.sentences import split_sentences

CLIENTS = 16


@contextmanager
def server(*options: str) -> Iterator[int]:
    command = [sys.executable, "-m", "ottenok", "serve", "--port", "0", *options]
    variables = os.environ | {"OTTENOK_TOKEN": ""}
    with subprocess.Popen(command, env=variables, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield next(int(m[1]) for line in process.stderr if (m := re.search(r"1:(\d+)", line)))
        finally:
            process.terminate()


def send(port: int, texts: Sequence[str]) -> list[float]:
    """One client's seconds for each text that came back."""
    delays = []
    with closing(HTTPConnection("127.0.0.1", port)) as client:
        for text in texts:
            start = time.perf_counter()
            client.request("POST", "/api/analyze", json.dumps({"text": text}).encode())
            if json.load(client.getresponse()).get("text") == text:
                delays.append(time.perf_counter() - start)
    return delays


def command_seconds(texts: Sequence[str]) -> float:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "texts.jsonl")
        path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
        run = run_ottenok("analyze", path)
    if run.status:
        sys.exit(run.errors)
    return run.seconds


def compare(name: str, texts: Sequence[str], start_up: float) -> None:
    ours = command_seconds(texts) - start_up
    with server("--api-only") as port, ThreadPoolExecutor(CLIENTS) as pool:
        send(port, ["Проверка."])
        start = time.perf_counter()
        shares = [texts[client::CLIENTS] for client in range(CLIENTS)]
        answered = sum(map(len, pool.map(send, [port] * CLIENTS, shares)))
        seconds = time.perf_counter() - start
    print(
        f"{len(texts)} {name}: {len(texts) / seconds:.1f} a second with {CLIENTS} clients, "
        f"{len(texts) / ours:.1f} on the command line less its start-up; "
        f"{ours / seconds:.0%}; lost {len(texts) - answered}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--articles", type=int, default=192)
    options = parser.parse_args()
    articles = [r.text for r in islice(news.read(options.data / "news"), options.articles)]
    # Distinct, so that no answer comes from a cache.
    sentences = list({text[a:b]: None for text in articles for a, b in split_sentences(text)})

    with server("--api-only") as port:
        delays = send(port, sentences[:320])[20:]
    median, slow = statistics.median(delays), statistics.quantiles(delays, n=20)[-1]
    print(f"one sentence: median {1000 * median:.1f} ms, 95th percentile {1000 * slow:.1f} ms")
    start_up = min(command_seconds(["Проверка."]) for _ in range(2))
    compare("articles", articles, start_up)
    compare("sentences", sentences, start_up)


if __name__ == "__main__":
    main()
