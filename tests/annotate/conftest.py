import json
import re
from itertools import combinations

import pytest

from ottenok.annotate.headlines import TitleReader
from ottenok.annotate.workspace import Workspace
from ottenok.document import SIGNS, Attitude, Document
from ottenok.record import Record
from ottenok.text.frames import Lexicon
from ottenok.text.names import group_mentions

NAMES = {
    "GEO": r"Канад\w+|Чили|Перу|Куб[аыеу]|Оттав\w+|Российск\w+ Федераци\w+|Росси\w+|РФ|Иран\w*",
    "PER": r"(?:(?:Олег|Иван)\w* )?(?:Дронов|Белов)\w*|Шевченко",
    "ORG": r"Ромашк\w+|Зар[яиюе]|Рассвет\w*",
    "PRODUCT": r"Сапсан\w*",
    "LOC": r"Байкал\w*|Урал\w*",
}


class Recogniser:
    """Stands in for the model, and remembers what it was shown."""

    def __init__(self):
        self.seen = []

    def __call__(self, text):
        self.seen.append(text)
        found = [(*m.span(), kind) for kind, rule in NAMES.items() for m in re.finditer(rule, text)]
        return group_mentions(text, found)

    def analyze(self, record):
        """Each name has both attitudes to each later one, unless the title has «вряд»."""
        confidence = 0.5 if "вряд" in record.text else 0.9
        pairs = combinations((entity.name for entity in record.entities), 2)
        found = tuple(Attitude(*pair, sign, confidence) for pair in pairs for sign in SIGNS)
        return Document(record.text, entities=record.entities, attitudes=found)


@pytest.fixture
def recognise(monkeypatch):
    stand_in = Recogniser()
    monkeypatch.setattr("ottenok.annotate.workspace.Recogniser", lambda model: stand_in)
    return stand_in


@pytest.fixture
def read_title(recognise):
    reader = TitleReader(Lexicon.load(), recognise, recognise.analyze)
    return lambda title, **more: reader(Record.parse({"title": title, "text": ""} | more))


@pytest.fixture
def write_news(tmp_path):
    def write(items, name="news.jsonl"):
        rows = (item if isinstance(item, tuple) else (item, "") for item in items)
        lines = (json.dumps({"id": i, "title": t, "text": b}) for i, (t, b) in enumerate(rows))
        (tmp_path / name).write_text("\n".join(lines))
        return tmp_path / name

    return write


@pytest.fixture
def workspace(tmp_path):
    with Workspace(tmp_path / "pairs.tsv", create=True) as opened:
        yield opened


@pytest.fixture
def collect(workspace, write_news, recognise):
    """Collect pairs from titles or (title, body), and give their counts."""

    def run(items, **options):
        workspace.collect([write_news(items)], find_entities=recognise, workers=1, **options)
        return {(p.subject, p.object): (p.positive, p.negative) for p in workspace.pairs()}

    return run
