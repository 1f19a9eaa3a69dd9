"""One peer on a JSONL file of texts, as a process of its own, so that its memory can be measured.

ARElight's weights and a Russian BERT's are replaced by multilingual BERT with untrained heads:
the arithmetic is the same, and the answers mean nothing.
"""

import json
import sys
import time
from collections.abc import Callable
from itertools import permutations
from pathlib import Path

BERT = "google-bert/bert-base-multilingual-cased"
Work = Callable[[list[dict]], object]


def arelight(is_tuned: bool = False) -> Work:
    """A pass per sentence for names, then one per ordered pair of mentions, in batches of 10."""
    import torch
    from transformers import AutoModel, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(BERT)
    tagger, classifier = (AutoModel.from_pretrained(BERT, dtype=torch.float32) for _ in range(2))

    def run(model: torch.nn.Module, texts: list[str], padding: str, length: int) -> None:
        texts = sorted(texts, key=len) if is_tuned else texts
        for start in range(0, len(texts), 10):
            batch = tokenizer(
                texts[start : start + 10],
                padding="longest" if is_tuned else padding,
                truncation=True,
                max_length=length,
                return_tensors="pt",
            )
            with torch.inference_mode():
                model(**batch)

    def work(sentences: list[dict]) -> None:
        run(tagger, [sentence["text"] for sentence in sentences], "longest", 512)
        pairs = [s["text"] for s in sentences for _ in permutations(range(s["mentions"]), 2)]
        run(classifier, pairs, "max_length", 128)

    return work


def pipeline() -> Work:
    import transformers

    classify = transformers.pipeline("text-classification", BERT, device="cpu")
    # Sorted batches: several times the speed of the pipeline's defaults.
    return lambda sentences: classify(
        sorted((sentence["text"] for sentence in sentences), key=len),
        batch_size=16,
        truncation=True,
    )


def natasha() -> Work:
    from natasha import NewsEmbedding, NewsNERTagger

    tagger = NewsNERTagger(NewsEmbedding())
    return lambda sentences: list(tagger.map([sentence["text"] for sentence in sentences]))


def ottenok_names() -> Work:
    from ottenok import Analyzer
    from ottenok.parallel import ordered_map

    find = Analyzer().find_entities
    return lambda sentences: list(ordered_map(find, (sentence["text"] for sentence in sentences)))


PEERS = {
    "arelight": arelight,
    "arelight-tuned": lambda: arelight(is_tuned=True),
    "pipeline": pipeline,
    "natasha": natasha,
    "ottenok-names": ottenok_names,
}

if __name__ == "__main__":
    name, source, report = sys.argv[1:]
    with Path(source).open(encoding="utf-8") as lines:
        sentences = list(map(json.loads, lines))
    work = PEERS[name]()
    work([{"text": "Канада осудила Чили.", "mentions": 2}])
    start = time.perf_counter()
    work(sentences)
    Path(report).write_text(str(time.perf_counter() - start))
