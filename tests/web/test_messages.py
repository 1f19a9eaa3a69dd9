import ast
import re
from pathlib import Path

import pytest

import ottenok

messages = pytest.importorskip("ottenok.web.workbench.messages")

# What the workbench's page may have to show.
SOURCES = (
    "formats",
    "record.py",
    "text/decoding.py",
    "text/watchlist.py",
    "web/workbench",
    "web/bodies.py",
)
# These never reach it: an upload has no folders, outputs, options or data frames.
ELSEWHERE = re.compile(
    "no such file|the folder has no|the output|is a folder|cannot open the workspace|result"
    "|name ends in|DataFrame|of the frame|a column's name|no format|no level|unknown encoding"
)


def written(node):
    """A message with a 7 for whatever varies."""
    parts = node.values if isinstance(node, ast.JoinedStr) else [node]
    return "".join(str(part.value) if isinstance(part, ast.Constant) else "7" for part in parts)


def all_messages():
    for source in (Path(ottenok.__file__).parent / name for name in SOURCES):
        for path in sorted(source.glob("*.py")) if source.is_dir() else [source]:
            for node in ast.walk(ast.parse(path.read_text("utf-8"))):
                name = isinstance(node, ast.Call) and getattr(node.func, "id", None)
                if name in ("OttenokError", "HTTPException", "note", "placed") and node.args:
                    yield written(node.args[-1])


def test_every_message_has_its_russian_in_messages_tsv():
    clauses = {
        clause
        for message in all_messages()
        if not ELSEWHERE.search(message)
        for clause in messages.for_page(message, "en").split("; ")
        if re.search("[a-z]{2}", clause)
    }
    assert sorted(clause for clause in clauses if messages.in_russian(clause) == clause) == []


@pytest.mark.parametrize(
    ("message", "english", "russian"),
    [
        (
            "a.csv, line 3: binary data, not text; pick one with --text-column",
            "a.csv, line 3: binary data, not text",
            "a.csv, строка 3: это двоичные данные, а не текст",
        ),
        ("oops; split it, or use --x", "oops; split it", "oops; разделите файл на части"),
        ("/home/a b/w/pairs.tsv: oops", "pairs.tsv: oops", "pairs.tsv: oops"),
        ("C:\\w\\pairs.tsv: oops", "pairs.tsv: oops", "pairs.tsv: oops"),
    ],
)
def test_a_message_names_no_flag_or_folder(message, english, russian):
    assert [messages.for_page(message, language) for language in ("en", "ru")] == [english, russian]
