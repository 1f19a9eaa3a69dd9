"""Remake docs/report.png from the samples: python docs/screenshot.py. It needs chromium."""

import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

import ottenok
from ottenok.formats import read_records
from ottenok.web.report import write_report

DOCS = Path(__file__).resolve().parent

with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
    report = Path(folder, "report.html")
    articles = read_records(DOCS.parent / "samples" / "articles.jsonl")
    write_report(ottenok.Analyzer().map(articles), report, language="en")
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page(viewport={"width": 1360, "height": 1080}, device_scale_factor=1.5)
    page.goto(report.as_uri())
    page.wait_for_selector("main[aria-busy=false]")
    page.wait_for_timeout(300)  # The charts take their width.
    page.screenshot(path=DOCS / "report.png")
