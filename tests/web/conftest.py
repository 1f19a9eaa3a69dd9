import re
import socket
import threading
from collections import defaultdict
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import pytest

from ottenok import Attitude, Document, Entity, Evidence, Opinion, Sentence
from ottenok.pipeline.verdict import overall
from ottenok.record import Record
from ottenok.text.sentences import split_sentences
from ottenok.web.workbench.renaming import tone_of

VERBS = {"хвалит": ("positive", "хвалить"), "осуждает": ("negative", "осуждать")}
NAME = re.compile("Перу|Лима|Чили|Мали|Того|Евросоюз|ЕС|Лавров[ау]?|<img[^>]*>")
TITLES = {"ЕС": "Евросоюз", "Лаврова": "Лавров", "Лаврову": "Лавров"}
REVIEW = re.compile("(Номер|Завтрак) (?:(хороший)|(плохой))")


class Rules:
    """Stands in for the model, so that the tests know every label."""

    def __init__(self, targets=()):
        self.gate = threading.Event()
        self.gate.set()
        self._names = re.compile("|".join([NAME.pattern, *targets]))

    def find_entities(self, text):
        spans = defaultdict(list)
        for match in self._names.finditer(text):
            spans[TITLES.get(match[0], match[0])].append(match.span())
        return tuple(Entity(name, "GEO", tuple(found)) for name, found in spans.items())

    def __call__(self, source):
        assert self.gate.wait(30)
        record, sentences, attitudes, opinions = Record.parse(source), [], [], []
        text = record.text
        for index, span in enumerate(split_sentences(text)):
            found = [
                Opinion(index, label, 0.9, None, m.span(1), m.span(m.lastindex), m[1].lower())
                for m in REVIEW.finditer(text, *span)
                for label in ["positive" if m[2] else "negative"]
            ]
            verbs = list(re.compile("|".join(VERBS)).finditer(text, *span))
            if len(verbs) == 1 and len(names := list(NAME.finditer(text, *span))) == 2:
                label, frame = VERBS[verbs[0][0]]
                pair = [TITLES.get(name[0], name[0]) for name in names]
                spans = names[0].span(), names[1].span(), verbs[0].span()
                reason = re.compile(r"за \w+").search(text, *span)
                evidence = Evidence(index, frame, *spans, reason and reason.span())
                sure = 0.5 if "якобы" in text[slice(*span)] else 0.9
                attitudes.append(Attitude(*pair, label, sure, (evidence,)))
                found.append(Opinion(index, label, sure, *spans, pair[1]))
            label = tone_of([*(o.label for o in found), *(VERBS[verb[0]][0] for verb in verbs)])
            sentences.append(Sentence(*span, label, {label: 1.0}))
            opinions += found
        entities = tuple(
            replace(e, sentiment=tone_of(o.label for o in opinions if o.topic == e.name))
            for e in self.find_entities(text)
        )
        sentiment = overall(sentence.sentiment for sentence in sentences)
        found = sentiment, tuple(sentences), entities, tuple(attitudes)
        return Document(text, record.id, record.meta, *found, opinions=tuple(opinions))

    def map(self, sources):
        return map(self, sources)


@pytest.fixture
def analyzer():
    return Rules()


@pytest.fixture
def inputs():
    return Path(__file__).parents[1] / "formats" / "inputs"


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
        add_workbench(app, analyzer, tmp_path / "workspace", rebuild=Rules, pair_list=pair_list)
        return app

    return make


@pytest.fixture
def connect(make_app):
    """A client that calls the application directly, with no socket."""
    from fastapi.testclient import TestClient

    return lambda **options: TestClient(make_app(**options), "http://127.0.0.1:8000")


@pytest.fixture
def serve(make_app):
    """Starts the server on a free port of loopback, and returns the port."""
    import uvicorn

    from ottenok.web.connections import ImpatientProtocol

    with ExitStack() as stack:

        def start(**options):
            listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            app = make_app(**options)
            server = uvicorn.Server(uvicorn.Config(app, http=ImpatientProtocol, log_level="error"))
            thread = threading.Thread(target=server.run, args=([listener],))
            thread.start()
            stack.callback(thread.join)
            stack.callback(setattr, server, "should_exit", True)
            return listener.getsockname()[1]

        yield start
