"""Cross-validation for trainers."""

from collections.abc import Sequence

from ottenok.corpora.splits import position, sentence_key
from ottenok.document import Document
from ottenok.errors import OttenokError


def k_folds(
    documents: Sequence[Document], k: int = 4
) -> list[tuple[list[Document], list[Document]]]:
    """(train, test) for each fold. Classes are spread evenly, and copies of a text stay together.

    The folds depend on the texts and their classes, not on a seed.
    """
    keys = [sentence_key(document.text) for document in documents]
    classes = {key: document.sentiment for key, document in zip(keys, documents, strict=True)}
    if not 2 <= k <= len(classes):
        raise OttenokError(f"cannot make {k} folds of {len(classes)} distinct texts")
    order = sorted(classes, key=lambda key: (classes[key], position(key), key))
    fold_of = {key: index % k for index, key in enumerate(order)}
    placed = [(fold_of[key], document) for key, document in zip(keys, documents, strict=True)]
    return [
        ([d for at, d in placed if at != fold], [d for at, d in placed if at == fold])
        for fold in range(k)
    ]
