"""A self-contained page out of the files in `static/`.

The scripts are ES modules. An import map holds each as a data URL, so there is no build step.
"""

import base64
import hashlib
import html
import json
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from string import Template
from typing import Any, Literal

from ottenok.storage.values import json_line

Kind = Literal["figure", "report", "workbench"]

_STATIC = Path(__file__).parent / "static"
_LIBRARIES = ("d3-dispatch", "d3-quadtree", "d3-timer", "d3-force")
_IMPORT = re.compile(r'"ottenok/([\w/]+\.js)";$', re.MULTILINE)


def render_page(kind: Kind, title: str, data: Mapping[str, Any]) -> str:
    # "<" is the only character that can end a script element.
    embedded = json_line(data).replace(b"<", b"\\u003c")
    heading = html.escape(title).encode(errors="replace")
    # Should markup ever slip through, the browser runs our scripts alone and calls no one. A text
    # cannot hold its own digest, so it cannot guess the nonce, and equal data make equal files.
    nonce = hashlib.sha256(heading + embedded).hexdigest()
    policy = (
        f"default-src 'none'; script-src 'nonce-{nonce}'; style-src 'unsafe-inline'; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    ) + "; connect-src 'self'" * (kind == "workbench")
    return Template(_read("page.html")).substitute(
        _fixed_parts(kind),
        policy=policy,
        nonce=nonce,
        title=heading.decode(),
        data=embedded.decode(),
    )


def render_frame(data: Mapping[str, Any]) -> str:
    """The drawing of a graph, in a frame of its own, for a notebook."""
    return (
        '<iframe sandbox="allow-scripts" title="Graph" style="width:100%;height:600px;border:0" '
        f'srcdoc="{html.escape(render_page("figure", "Ottenok", data))}"></iframe>'
    )


@cache
def _fixed_parts(kind: Kind) -> dict[str, str]:
    libraries = "\n".join(
        f"/*\n{_read(f'vendor/{name}.LICENSE')}*/\n{_read(f'vendor/{name}.min.js')}"
        for name in _LIBRARIES
    )
    return {
        "kind": kind,
        "libraries": libraries,
        "modules": json.dumps({"imports": _modules(f"{kind}.js")}),
        "style": _read("base.css") + _read("views.css"),
    }


def _modules(entry: str) -> dict[str, str]:
    """The entry and all that it imports, each by the name that imports use."""
    urls, names = {}, [entry]
    for name in names:
        source = f"{_read(name)}//# sourceURL={name}"
        encoded = base64.b64encode(source.encode()).decode()
        urls[f"ottenok/{name}"] = f"data:text/javascript;base64,{encoded}"
        names += [found for found in _IMPORT.findall(source) if found not in names]
    return urls


def _read(name: str) -> str:
    return (_STATIC / name).read_text("utf-8")
