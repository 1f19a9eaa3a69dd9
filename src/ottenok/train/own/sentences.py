"""A user's texts with their classes."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from ottenok.corpora import catalogue
from ottenok.corpora.labels import one_sentence
from ottenok.corpora.splits import sentence_key
from ottenok.document import SENTIMENTS, Document
from ottenok.errors import OttenokError
from ottenok.formats import Row, names
from ottenok.formats.columns import column_names, find_text, find_texts
from ottenok.formats.fields import make_record
from ottenok.formats.jsons import read_json
from ottenok.formats.sources import raise_error, reporting
from ottenok.formats.tables import quoted, read_tables
from ottenok.storage.values import cell_text
from ottenok.text.language import is_foreign
from ottenok.train.own.files import sources_of
from ottenok.train.own.labels import class_of, classes_of, spelling_of

LEAST_TEXTS, LEAST_IN_CLASS = 20, 5
_LABEL = (
    *("label", "метка", "sentiment", "тональность", "class", "класс", "polarity", "разметка"),
    *("target", "оценка", "rating", "рейтинг"),
)


def read_labelled(
    paths: Iterable[Path],
    text_column: str | Sequence[str] | None = None,
    label_column: str | None = None,
    meanings: str | None = None,
    encoding: str | None = None,
) -> list[Document]:
    """From tables and JSONL, or from the training split of a public corpus."""
    documents: list[Document] = []
    rows: list[tuple[str, str, str]] = []
    for path in paths:
        if path.is_dir() or (not path.exists() and str(path) in catalogue.CORPORA):
            documents += catalogue.read(path, "train", "sentences")
        else:
            rows += _labelled_rows(path, column_names(text_column), label_column, encoding)
    classes = classes_of((label for _, _, label in rows), meanings)
    unknown = [(at, label) for at, _, label in rows if label and not classes[spelling_of(label)]]
    if unknown:
        raise OttenokError(
            f'{unknown[0][0]}: unknown label "{unknown[0][1][:40]}" (rows with unknown labels: '
            f"{len(unknown)}; the labels: {quoted(dict.fromkeys(label for _, label in unknown))}). "
            f"Write {', '.join(SENTIMENTS)}, in English or Russian, or say what yours mean: "
            "--labels 1=negative,5=positive"
        )
    left_out = []
    for place, text, label in rows:
        if (name := classes[spelling_of(label)]) and sentence_key(text):
            documents.append(one_sentence(text, name))
        else:
            left_out.append(place)
    if left_out:
        message = "rows left out for lack of a text or a label: %d; the first is %r"
        logging.getLogger(__name__).warning(message, len(left_out), left_out[0])
    labelled = {classes[spelling_of(label)] for _, _, label in rows if label}
    if empty := labelled - {document.sentiment for document in documents}:
        raise OttenokError(f"the class {empty.pop()} is empty: none of its rows has a text")
    if not documents:
        raise OttenokError("no row has both a text and a label")
    return documents


def check_sentences(documents: Sequence[Document]) -> None:
    """Raise unless there is enough to learn from."""
    counts = Counter(label for _, label in {(sentence_key(d.text), d.sentiment) for d in documents})
    for label in SENTIMENTS:
        if 0 < counts[label] < LEAST_IN_CLASS:
            raise OttenokError(
                f"the class {label} has too few distinct texts: {counts[label]}, and training "
                f"needs {LEAST_IN_CLASS}; add some, or leave the class out"
            )
    if len(counts) == 1:
        raise OttenokError(f"every text is {next(iter(counts))}; training needs two classes")
    if counts.total() < LEAST_TEXTS:
        raise OttenokError(
            f"too few distinct labelled texts: {counts.total()}, and training needs {LEAST_TEXTS}"
        )
    if 2 * sum(is_foreign(document.text) for document in documents) > len(documents):
        raise OttenokError("most of the texts are not in Russian, so `analyze` would not read them")


def _labelled_rows(
    path: Path, asked: Sequence[str], label_column: str | None, encoding: str | None
) -> list[tuple[str, str, str]]:
    """(place, text, label). Beside a sheet with labels, the others are notes and summaries."""
    labelled, complaints = [], []
    known = [*asked, label_column or "label", *names.ANY_TEXT, *_LABEL]
    for name, rows in _tables(path, known, encoding):
        cells = [row.cells for row in rows]
        columns = list(dict.fromkeys(column for row in cells for column in row))
        try:
            with reporting(name):
                label = _find_label(columns, cells, label_column)
                others = [column for column in columns if column != label]
                keys = [find_text(others, cells, c) for c in asked] or find_texts(others, cells)
        except OttenokError as error:
            complaints.append(error)
            continue
        for row in rows:
            with reporting(row.place):
                parts = {key: row.cells.get(key) for key in keys}
                text = make_record(parts, keys, row.place, whole=False, is_table=True).text
            labelled.append((row.place, text.strip(), cell_text(row.cells.get(label)).strip()))
    if not labelled:
        raise complaints[0] if complaints else OttenokError(f"{path} has no rows")
    return labelled


def _tables(path: Path, known: list[str], encoding: str | None) -> Iterator[tuple[str, list[Row]]]:
    for source in sources_of(path, encoding):
        with reporting(source.name):
            if source.format not in ("json", "jsonl"):
                tables = [(t.name, list(t.rows)) for t in read_tables(source, known, raise_error)]
            else:
                rows = [Row(0, place, item) for place, _, item in read_json(source, raise_error)]
                if not all(isinstance(row.cells, dict) for row in rows):
                    raise OttenokError('expected records such as {"text": "…", "label": "mixed"}')
                tables = [(source.name, rows)]
        yield from ((name, rows) for name, rows in tables if rows)


def _find_label(columns: list[str], rows: Sequence[Mapping[str, Any]], asked: str | None) -> str:
    """The column asked for, or the one named like a label, or the only one that holds classes."""
    if column := names.find(columns, [asked] if asked else _LABEL):
        return column
    if asked:
        raise OttenokError(f'no column "{asked}" among {quoted(columns)}')
    fitting = [
        column
        for column in columns
        if 2 * sum(bool(class_of(cell_text(row.get(column)))) for row in rows) > len(rows)
    ]
    if len(fitting) != 1:
        raise OttenokError(
            f"cannot tell which column holds the labels; pick one of {quoted(fitting or columns)} "
            "with --label-column"
        )
    return fitting[0]
