"""The name rules alone: each case's mentions are given, so the tagger plays no part."""

import argparse
from pathlib import Path

from ottenok.document import Document, Sentence
from ottenok.evaluate import cases
from ottenok.formats import read_table
from ottenok.text.markup import mask_markup
from ottenok.text.names import group_mentions
from ottenok.text.sentences import split_sentences

CASES = Path(__file__).with_name("cases")


def grouped(text: str, listed: str) -> Document:
    """`listed` is the `mentions` column: «PER Олег Панин; ORG Ozon», in the text's order."""
    masked, mentions, end = mask_markup(text), [], 0
    for mention in filter(None, listed.split("; ")):
        kind, _, name = mention.partition(" ")
        start = text.index(name, end)
        end = start + len(name)
        mentions.append((start, end, kind))
    sentences = tuple(Sentence(*span) for span in split_sentences(masked))
    return Document(text, sentences=sentences, entities=group_mentions(masked, mentions))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("split", choices=["dev", "test"])
    path = CASES / f"names-{parser.parse_args().split}.tsv"
    rows = read_table(path, ["text", "mentions"])
    scores = cases.score(cases.read_cases(path), (grouped(r["text"], r["mentions"]) for r in rows))
    for failure in scores.failures:
        print(f"{failure.text}\n    expected {failure.expected}; found {failure.found}")
    print(f"{scores.passed} of {scores.count} pass")


if __name__ == "__main__":
    main()
