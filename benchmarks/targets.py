"""The watchlist on SentiRuEval-2015's tweets: what it finds of a plain search, and its cost."""

import argparse
import gzip
import html
import random
import re
from pathlib import Path
from time import process_time

from prose import people

from ottenok import Analyzer
from ottenok.text.markup import mask_markup
from ottenok.text.sentences import split_sentences
from ottenok.text.watchlist import Watchlist
from ottenok.text.words import split_words

BRANDS = {
    "Сбербанк": ["Сбер"],
    "ВТБ": [],
    "Газпромбанк": [],
    "Альфа-Банк": [],
    "Банк Москвы": [],
    "Райффайзенбанк": ["Райффайзен"],
    "Уралсиб": [],
    "Россельхозбанк": ["РСХБ"],
    "Билайн": ["Вымпелком"],
    "МТС": [],
    "МегаФон": [],
    "Теле2": ["Tele2"],
    "Ростелеком": [],
    "Комстар": [],
    "Скайлинк": [],
}
Found = list[tuple[int, int, str]]


def read_tweets(folder: Path, split: str) -> list[str]:
    """Without repeats; the test tweets also without those of training."""
    tweets = {}
    for path in sorted(folder.glob(f"*-{split}*.xml.gz")):
        source = gzip.decompress(path.read_bytes()).decode()
        for text in re.findall(r'<column name="text">(.*?)</column>', source, re.S):
            tweets[_plain(html.unescape(text))] = html.unescape(text)
    seen = set() if split == "train" else set(map(_plain, read_tweets(folder, "train")))
    return [text for plain, text in tweets.items() if plain not in seen]


def _plain(text: str) -> str:
    return " ".join(mask_markup(text).lower().split())


def watched(watchlist: Watchlist, text: str) -> Found:
    """Spans of characters, found without the model."""
    masked, found = mask_markup(text), []
    for span in split_sentences(masked):
        words = split_words(masked, *span)
        for start, end, title in watchlist.find(masked, words):
            found.append((words[start].start, words[end - 1].end, title))
    return found


def searched(text: str) -> Found:
    """Each listed name as a substring, in any letter case."""
    return [
        (*match.span(), title)
        for title, others in BRANDS.items()
        for match in re.finditer("|".join([title, *others]), text, re.IGNORECASE)
    ]


def in_context(text: str, start: int, end: int, title: str) -> str:
    return f"{title}: {text[max(0, start - 50) : start]}[{text[start:end]}]{text[end : end + 50]}"


def seconds(job, texts: list[str]) -> float:
    start = process_time()
    for text in texts:
        job(text)
    return process_time() - start


def report_cost(tweets: list[str]) -> None:
    """CPU time of 10,000 names beside the analysis of the same tweets."""
    start = process_time()
    long = Watchlist.load(BRANDS | {name: [name.split()[1]] for name in people()[:5_000]})
    print(f"10,000 names load in {process_time() - start:.2f} s of CPU")
    analyzer = Analyzer(workers=1)
    analyzer(tweets[0])
    analysis = seconds(analyzer, tweets)
    split = {t: [split_words(t, *span) for span in split_sentences(t)] for t in tweets}
    search = seconds(lambda text: [long.find(text, words) for words in split[text]], tweets)
    print(f"and add {search / analysis:.1%} to the analysis of {len(tweets)} tweets")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="SentiRuEval-2015's four .xml.gz files")
    parser.add_argument("--split", choices=["train", "test"], default="test")
    parser.add_argument("--show", choices=["missed", "found"], help="print 200 of these, to read")
    parser.add_argument("--cost", action="store_true", help="also time a list of 10,000 names")
    arguments = parser.parse_args()
    tweets, watchlist = read_tweets(arguments.folder, arguments.split), Watchlist.load(BRANDS)
    lines: dict[str, list[str]] = {"missed": [], "found": []}
    total = 0
    for text in tweets:
        found = watched(watchlist, text)
        lines["found"] += [in_context(text, *mention) for mention in found]
        for start, end, title in searched(text):
            total += 1
            if not any(a < end and start < b and name == title for a, b, name in found):
                lines["missed"].append(in_context(text, start, end, title))
    if shown := lines.get(arguments.show):
        print(*random.Random(0).sample(shown, min(200, len(shown))), sep="\n")
    share = 1 - len(lines["missed"]) / total
    print(f"{len(tweets)} tweets: {share:.1%} of a plain search's {total} mentions are found,")
    print(f"among {len(lines['found'])} in all")
    if arguments.cost:
        report_cost(tweets[:300])


if __name__ == "__main__":
    main()
