import re
import shutil
import threading
from collections import defaultdict

import pytest

from ottenok import Attitude, Document, Entity, Evidence, Sentence
from ottenok.pipeline.verdict import overall
from ottenok.record import Record
from ottenok.text.sentences import split_sentences

VERBS = {"хвалит": ("positive", "хвалить"), "осуждает": ("negative", "осуждать")}
NAME = re.compile("Перу|Лима|Чили|Мали|Того|<img[^>]*>")


class Rules:
    """Stands in for the model, so that the tests know every label."""

    def __init__(self):
        self.gate = threading.Event()
        self.gate.set()

    def find_entities(self, text):
        spans = defaultdict(list)
        for match in NAME.finditer(text):
            spans[match[0]].append(match.span())
        return tuple(Entity(name, "GEO", tuple(found)) for name, found in spans.items())

    def __call__(self, source):
        assert self.gate.wait(30)
        record, sentences, attitudes = Record.parse(source), [], []
        for index, (start, end) in enumerate(split_sentences(record.text)):
            text = record.text[start:end]
            verbs = [VERBS[verb] for verb in VERBS if verb in text]
            label = "mixed" if verbs[1:] else verbs[0][0] if verbs else "neutral"
            sentences.append(Sentence(start, end, label, {label: 1.0}))
            if len(verbs) == 1 and len(names := NAME.findall(text)) == 2:
                attitudes.append(Attitude(*names, label, 0.9, (Evidence(index, verbs[0][1]),)))
        sentiment = overall(sentence.sentiment for sentence in sentences)
        found = tuple(sentences), self.find_entities(record.text), tuple(attitudes)
        return Document(record.text, record.id, record.meta, sentiment, *found)

    def map(self, sources):
        return map(self, sources)


@pytest.fixture
def analyzer():
    return Rules()


@pytest.fixture
def news():
    rows = [
        ("2025-01-10", "Север", "Перу осуждает Чили", "🙂 Мали хвалит Перу. Идёт дождь."),
        ("2025-02-10", "Север", "Перу снова осуждает Чили", "Того хвалит Чили."),
        ("2025-03-10", "Юг", "Лима осуждает Чили", "Подробностей нет."),
        ("2025-12-10", "Юг", "Перу хвалит Чили", "Споры позади."),
    ]
    return [
        {"id": f"n{number}", **dict(zip(("date", "source", "title", "text"), row, strict=True))}
        for number, row in enumerate(rows, 1)
    ]


@pytest.fixture
def make_app(analyzer, tmp_path):
    pytest.importorskip("fastapi")
    from ottenok.web.app import add_workbench, create_app

    def make(pair_list=None, **options):
        app = create_app(analyzer, **options)
        add_workbench(app, analyzer, tmp_path / "workspace", pair_list=pair_list)
        return app

    return make


@pytest.fixture
def connect(make_app):
    """A client that calls the application directly, with no socket."""
    from fastapi.testclient import TestClient

    return lambda **options: TestClient(make_app(**options), "http://127.0.0.1:8000")


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("there is no chromium on PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)
