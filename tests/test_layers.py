"""Each package imports only those in the rows above its own, lazy imports included."""

import ast
from pathlib import Path

import ottenok

ROWS = [
    "errors compatibility parallel",
    "processes",
    "document notebook record",
    "storage",
    "text",
    "formats",
    "model",
    "nn",
    "pipeline",
    "analyzer",
    "cluster",
    "page",
    "corpora",
    "graph",
    "summary",
    "annotate",
    "evaluate",
    "train",
    "papers",
    "web",
    "__init__",
    "cli",
    "__main__",
]
ROW_OF = {name: number for number, row in enumerate(ROWS) for name in row.split()}
ROOT = Path(ottenok.__file__).parent


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def test_imports_run_one_way():
    upwards = []
    for path in ROOT.rglob("*.py"):
        own = path.relative_to(ROOT).parts[0].removesuffix(".py")
        for top, name, *_ in (f"{module}.".split(".") for module in imported_by(path)):
            if top == "ottenok" and ROW_OF.get(name, ROW_OF["__init__"]) > ROW_OF[own]:
                upwards.append(f"{path.relative_to(ROOT)} imports {name or top}")
    assert upwards == []
