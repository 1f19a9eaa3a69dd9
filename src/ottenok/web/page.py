"""A self-contained page out of the files in `static/`.

The scripts of a page are joined in order and share one scope, so there is no build step.
"""

import base64
import hashlib
import html
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from string import Template
from typing import Any, Literal

from ottenok.storage.values import json_line

Kind = Literal["figure", "report", "workbench"]

_STATIC = Path(__file__).parent / "static"
_LIBRARIES = ("cytoscape", "d3-dispatch", "d3-quadtree", "d3-timer", "d3-force")
_DRAWING = ("words", "dom", "layout", "drawing")
_VIEWS = (
    *(*_DRAWING, "data", "charts", "text"),
    *("graph", "entities", "timeline", "shares", "reader", "shell"),
)
_SCRIPTS: dict[Kind, tuple[str, ...]] = {
    "figure": (*_DRAWING, "figure"),
    "report": (*_VIEWS, "report"),
    "workbench": (*_VIEWS, "server", "intake", "corrections", "desk", "reference", "workbench"),
}


def render_page(kind: Kind, title: str, data: Mapping[str, Any]) -> str:
    # "<" is the only character that can end a script element.
    embedded = json_line(data).decode().replace("<", "\\u003c")
    title = html.escape(title.encode(errors="replace").decode())
    return Template(_read("page.html")).substitute(_fixed_parts(kind), title=title, data=embedded)


@cache
def _fixed_parts(kind: Kind) -> dict[str, str]:
    libraries = "\n".join(
        f"/*\n{_read(f'vendor/{name}.LICENSE')}*/\n{_read(f'vendor/{name}.min.js')}"
        for name in _LIBRARIES
    )
    script = "\n".join(_read(f"{name}.js") for name in _SCRIPTS[kind])
    # Should markup ever slip through, the browser runs these two scripts alone and calls no one.
    policy = (
        f"default-src 'none'; script-src {_digest(libraries)} {_digest(script)}; "
        "style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'"
    ) + "; connect-src 'self'" * (kind == "workbench")
    style = _read("base.css") + _read("views.css")
    return {"libraries": libraries, "script": script, "style": style, "policy": policy}


def _digest(script: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"


def _read(name: str) -> str:
    return (_STATIC / name).read_text("utf-8")
