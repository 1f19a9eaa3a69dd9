"""The figures of docs/quality.md: one model on every test set, through the public interface."""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import fmean
from tempfile import TemporaryDirectory

from renaming import renamed

from ottenok import Analyzer, Document, Entity
from ottenok.corpora import (
    bank_reviews,
    nerel,
    news,
    opensentiment,
    ruopinionne,
    rusentitweet,
    rusentne,
    rusentrel,
    semeval,
    sentirueval,
)
from ottenok.evaluate import (
    attitudes,
    cases,
    entities,
    opinions,
    pairs,
    sentences,
    tone,
    whole_texts,
)
from ottenok.evaluate.given import with_given_entities
from ottenok.evaluate.measures import Bin, reliability
from ottenok.formats.groups import synonyms_path, write_lines
from ottenok.formats.pairs import Pair, write_pairs

CASES = Path(__file__).with_name("cases")
WHOLE_TEXTS = Path(__file__).with_name("whole-texts") / "test.jsonl"
Rows = Iterator[tuple[str, str]]


def shares_right(bins: dict[str, Bin]) -> str:
    sure = {name: part for name, part in bins.items() if part.confidence >= 0.7}
    return ", ".join(f"{name}: {part.precision:.2f} of {part.count}" for name, part in sure.items())


def of_sentences(model: str, data: Path) -> Rows:
    analyzer = Analyzer(model, only_sentiment=True)
    for name, corpus in (("open-sentiment-corpus", opensentiment), ("semeval-2016-ru", semeval)):
        gold = corpus.read(data / name, "test")
        found = list(analyzer.map(document.text for document in gold))
        scores = sentences.score(gold, found)
        figures = f"{scores.balanced_f1:.3f} / {scores.balanced_mixed_f1:.3f}"
        mixed = scores.classes["mixed"].support
        yield f"{name} ({scores.count}, {mixed} mixed): balanced F / mixed F", figures
        yield f"{name}: F at the natural shares", f"{scores.f1:.3f}"
        outcomes = (
            (max(guess.sentences[0].scores.values()), guess.sentiment == truth.sentiment)
            for truth, guess in zip(gold, found, strict=True)
            if len(guess.sentences) == 1
        )
        yield f"{name}: share right, by score", shares_right(reliability(outcomes))


def training_pairs(folder: Path, path: Path) -> Path:
    """A pair list of the training articles' attitudes, with the names that those articles use."""
    groups = rusentrel.Groups(folder)
    numbers = (*rusentrel.articles_of("train"), *rusentrel.articles_of("dev"))
    counts: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for number in numbers:
        for attitude in groups.attitudes(rusentrel.read_gold(folder, number)):
            counts[attitude.subject, attitude.object][attitude.label] += 1
    names = defaultdict(dict)
    for article in rusentrel.read_articles(folder, numbers):
        for start, end in (span for entity in article.entities for span in entity.mentions):
            names[groups.find(article.text[start:end])][article.text[start:end]] = None
    known = (Pair(*pair, count["positive"], count["negative"]) for pair, count in counts.items())
    write_pairs(path, (pair.judged(min_count=1) for pair in known))
    listed = dict.fromkeys(name for pair in counts for name in pair)
    write_lines(synonyms_path(path), ([name, *names[name]] for name in listed))
    return path


def of_articles(model: str, data: Path, with_pairs: bool = False) -> Rows:
    folder, numbers = data / "rusentrel", rusentrel.articles_of("test")
    gold = rusentrel.read_articles(folder, numbers)
    with TemporaryDirectory() as scratch:
        listed = training_pairs(folder, Path(scratch, "pairs.tsv")) if with_pairs else None
        found = list(with_given_entities(Analyzer(model, pairs=listed, implied=True), gold))
    scores = attitudes.score(folder, {d.id: d.attitudes for d in found}, numbers)
    title = "RuSentRel with a pair list" if with_pairs else "RuSentRel"
    yield f"{title}: F1 / unrepeated", f"{100 * scores.f1:.1f} / {100 * scores.unrepeated_f1:.1f}"
    for sign, part in scores.signs.items():
        yield f"{title}, {sign}: precision / recall", f"{part.precision:.2f} / {part.recall:.2f}"
    outcomes = (
        (ours.confidence, (ours.subject, ours.object, ours.label) in stated)
        for truth, guess in zip(gold, found, strict=True)
        for stated in [{(a.subject, a.object, a.label) for a in truth.attitudes}]
        for ours in guess.attitudes
    )
    yield f"{title}: share right, by confidence", shares_right(reliability(outcomes))


def of_pairs(model: str, data: Path) -> Rows:
    return of_articles(model, data, with_pairs=True)


def of_renamed(model: str, data: Path) -> Rows:
    folder, numbers = data / "rusentrel", rusentrel.articles_of("test")
    gold = [
        renamed(article, Random(article.id)) for article in rusentrel.read_articles(folder, numbers)
    ]
    found = with_given_entities(Analyzer(model, implied=True), gold)
    f1 = attitudes.score(folder, {d.id: d.attitudes for d in found}, numbers).f1
    yield "RuSentRel, renamed: F1", f"{100 * f1:.1f}"


def of_whole_texts(model: str, data: Path) -> Rows:
    texts = {r.id: r.text for name in ("news", "posts-2024") for r in news.read(data / name)}
    gold = whole_texts.read_labels(WHOLE_TEXTS, texts)
    scores = whole_texts.score(gold, Analyzer(model).map(labelled.text for labelled in gold))
    title = f"Whole texts ({scores.required} required, {scores.reported} reported)"
    figures = (scores.precision, scores.blind_precision, scores.recall)
    yield f"{title}: precision / blind / recall", " / ".join(f"{x:.3f}" for x in figures)
    yield "Whole texts: share right, by confidence", shares_right(scores.reliability)


def of_verdicts(model: str, data: Path) -> Rows:
    reviews = [
        d for d in bank_reviews.read(data / "bank-reviews", "test") if d.meta["stars"] in (1, 5)
    ]
    tweets = rusentitweet.read(data / "rusentitweet", "test")
    analyzer = Analyzer(model, only_sentiment=True)
    for title, gold in (("Bank reviews of one and five stars", reviews), ("RuSentiTweet", tweets)):
        classes = sentences.score(gold, analyzer.map(d.text for d in gold)).classes.values()
        yield f"{title} ({len(gold)}): macro F", f"{fmean(c.f1 for c in classes if c.support):.3f}"


def of_brands(model: str, data: Path) -> Rows:
    gold = sentirueval.read(data / "sentirueval-2015-tweets", "test")
    analyzer = Analyzer(
        model, targets={first: rest for first, *rest in sentirueval.BRANDS.values()}
    )
    f1 = tone.score(gold, analyzer.map(document.text for document in gold)).f1
    yield f"SentiRuEval, listed brands ({len(gold)} tweets): mean F1 of the two signs", f"{f1:.3f}"


def of_targets(model: str, data: Path) -> Rows:
    gold = semeval.read(data / "semeval-2016-ru", "test")
    f1 = opinions.score_targets(gold, Analyzer(model).map(d.text for d in gold)).f1
    yield f"SemEval ({len(gold)} sentences): target and sign, F1", f"{f1:.3f}"


def of_cases(model: str, _: Path) -> Rows:
    analyzer = Analyzer(model)
    for kind in ("attitudes", "sentences", "names", "long-sentences", "posts", "awkward-names"):
        listed = cases.read_cases(CASES / f"{kind}-test.tsv")
        scores = cases.score(listed, analyzer.map(case.text for case in listed))
        yield f"Cases, {kind} ({scores.count})", f"{scores.accuracy:.1%}"


def of_tone(model: str, data: Path) -> Rows:
    gold = rusentne.read(data / "rusentne-2023", "test")
    f1 = tone.score(gold, with_given_entities(Analyzer(model), gold)).f1
    yield "RuSentNE: mean F1 of the two signs", f"{100 * f1:.1f}"


def of_opinions(model: str, data: Path) -> Rows:
    gold = ruopinionne.read(data / "ruopinionne-2024", "test")
    found = list(Analyzer(model).map(document.text for document in gold))
    yield "RuOpinionNE: tuple F1", f"{opinions.score_tuples(gold, found).f1:.3f}"
    scores = pairs.score(gold, found)
    figures = " / ".join(f"{100 * x:.1f}" for x in (scores.f1, scores.precision, scores.recall))
    yield f"RuOpinionNE ({scores.named_gold_pairs} named pairs): F1 / precision / recall", figures
    yield "RuOpinionNE: share right, by confidence", shares_right(scores.reliability)


def slovnet_documents(texts: list[str]) -> Iterator[Document]:
    from natasha import NewsEmbedding, NewsNERTagger

    for text, markup in zip(texts, NewsNERTagger(NewsEmbedding()).map(texts), strict=True):
        found = (Entity("", span.type, ((span.start, span.stop),)) for span in markup.spans)
        yield Document(text, entities=tuple(found))


def of_names(model: str, data: Path) -> Rows:
    gold, analyzer = nerel.read(data / "nerel", "test"), Analyzer(model)
    ours = (Document(d.text, entities=analyzer.find_entities(d.text)) for d in gold)
    for name, found in ((model, ours), ("slovnet", slovnet_documents([d.text for d in gold]))):
        scores = entities.score(gold, found)
        types = ", ".join(f"{kind} {100 * part.f1:.1f}" for kind, part in scores.types.items())
        yield f"NEREL names, {name}: F1", f"{100 * scores.f1:.1f} ({types})"


PARTS = {
    "whole-texts": of_whole_texts,
    "targets": of_targets,
    "verdicts": of_verdicts,
    "brands": of_brands,
    "renamed": of_renamed,
    "sentences": of_sentences,
    "articles": of_articles,
    "pairs": of_pairs,
    "cases": of_cases,
    "tone": of_tone,
    "opinions": of_opinions,
    "names": of_names,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="a folder of the corpora")
    parser.add_argument("--model", default="base")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    options = parser.parse_args()
    print(f"| test set and measure | {options.model} |\n|---|---|")
    for part in options.only:
        for title, figures in PARTS[part](options.model, options.data):
            print(f"| {title} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
