"""The manual's `sh` and `python` blocks run as written, each page's in order."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
PAGES = [*sorted(ROOT.glob("README*.md")), *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(sh|python)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\((?!https?:)([^)#]*)#?([^)]*)")
HEADING = re.compile(r"^#+ (.*)", re.MULTILINE)
CARDS = sorted(ROOT.glob("src/ottenok/model/shipped/*/README.md"))


def blocks_of(page):
    return BLOCK.findall(page.read_text("utf-8"))


@pytest.mark.skipif(not shutil.which("bash"), reason="the examples are for bash")
@pytest.mark.parametrize("page", list(filter(blocks_of, PAGES)), ids=lambda page: page.name)
def test_examples_run(page, tmp_path):
    shutil.copytree(ROOT / "samples", tmp_path / "samples")
    shutil.copytree(ROOT / "benchmarks" / "cases", tmp_path / "benchmarks" / "cases")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for language, runner in (("sh", ["bash", "-eo", "pipefail"]), ("python", [sys.executable])):
        if script := "\n".join(code for kind, code in blocks_of(page) if kind == language):
            done = subprocess.run(
                [*runner, "-c", script],
                cwd=tmp_path,
                env=os.environ | {"PATH": path},
                stdin=subprocess.DEVNULL,
                capture_output=True,
                text=True,
            )
            assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("page", PAGES + CARDS, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    for name, anchor in LINK.findall(page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists()
        if anchor:
            headings = HEADING.findall(target.read_text("utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]
