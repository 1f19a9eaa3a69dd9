"""Each journey runs twice: wide in English, and at a phone's width in Russian."""

import re
import shutil
from pathlib import Path

import pytest

import ottenok.page
from ottenok.web.report import write_report

STATIC = Path(ottenok.page.__file__).parent / "static"
WORDS = {
    key: {"en": english, "ru": russian}
    for path in STATIC.glob("*/words.js")
    for key, english, russian in re.findall(
        r'(\w+): \[\s*"(.*?)",\s*"(.*?)"', path.read_text("utf-8")
    )
}
OVERFLOWING = """() => [...document.querySelectorAll("body *")].filter((element) => {
  const { left, right, width } = element.getBoundingClientRect();
  const scrolls = element.closest(".matrix, .sample, .drawing");
  return width && !scrolls && (left < -1 || right > innerWidth + 1);
}).map((element) => element.outerHTML.slice(0, 80))"""


class User:
    """Finds controls by the interface's own words, and types with real key presses."""

    def __init__(self, page, language):
        self.page, self.language = page, language

    def word(self, key, *values):
        return WORDS[key][self.language].format(*values) if key in WORDS else key

    def settle(self):
        self.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        self.page.wait_for_selector("main[aria-busy=false]", state="attached")

    def visit(self, view):
        self.page.locator("nav").get_by_text(self.word(view), exact=True).click()
        self.settle()

    def press(self, key, within=None):
        (within or self.page).get_by_role("button", name=self.word(key), exact=True).click()

    def field(self, key, *values):
        return self.page.get_by_label(self.word(key, *values), exact=True)

    def type(self, key, text):
        self.field(key).click()
        self.page.keyboard.press("Control+a")
        self.page.keyboard.type(text)

    def card(self, key):
        heading = self.page.locator("h2", has_text=re.compile(f"^{re.escape(self.word(key))}"))
        return self.page.locator(".card").filter(has=heading)

    def download(self, button):
        with self.page.expect_download() as download:
            button.click()
        return download.value.path().read_bytes()

    def sees_everything(self):
        self.settle()
        return self.page.evaluate(OVERFLOWING) == []


@pytest.fixture(scope="package")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("there is no chromium on PATH")
    api = pytest.importorskip("playwright.sync_api")
    api.expect.set_options(timeout=15_000)
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(params=[(1280, "en"), (390, "ru")], ids=["wide-en", "narrow-ru"])
def user(browser, request):
    """Any script error, policy violation or request to another place fails the test."""
    width, language = request.param
    page, faults = browser.new_page(locale=language, viewport={"width": width, "height": 700}), []
    page.set_default_timeout(15_000)
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
    page.route(
        lambda url: not url.startswith(("file:", "blob:", "data:", "http://127.0.0.1:")),
        lambda route: (faults.append(route.request.url), route.abort()),
    )
    yield User(page, language)
    page.close()
    assert not faults


@pytest.fixture
def report(analyzer, tmp_path):
    """Writes a report of the records, and returns its address."""

    def write(records, **options):
        write_report(analyzer.map(records), tmp_path / "report.html", **options)
        return (tmp_path / "report.html").as_uri()

    return write


@pytest.fixture
def mixed(news):
    """News and reviews, with a complaint that begins in the later half."""
    texts = [
        "Перу якобы осуждает Чили.",
        "Перу осуждает Чили за пошлины.",
        "ЕС хвалит Лаврова. Есть вопросы.",
        "Евросоюз молчит, и лес шумит.",
        *["Завтрак хороший."] * 3,
    ]
    early = [{"text": text, "date": "2025-01-20", "source": "Юг"} for text in texts]
    late = [
        {"text": f"Номер плохой, уже {n} дня.", "date": "2025-12-20", "source": "Север"}
        for n in range(8)
    ]
    return [*news, *early, *late]
