"""The main journeys, in headless Chromium."""

import json
import socket
import threading
from contextlib import ExitStack

import pytest

from ottenok.graph import Graph
from ottenok.web.report import write_report

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=20_000)

MARKUP = "<img src=x onerror=alert(1)>"
GRAPH = "document.querySelector('.canvas')._cyreg.cy"


@pytest.fixture
def page(browser):
    """Any script error, policy violation or request to another place fails the test."""
    page, faults = browser.new_page(locale="en-GB"), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
    page.route(
        lambda url: not url.startswith(("file:", "blob:", "http://127.0.0.1:")),
        lambda route: (faults.append(route.request.url), route.abort()),
    )
    yield page
    page.close()
    assert not faults


@pytest.fixture
def open_report(page, analyzer, tmp_path):
    def open_with(records, **options):
        write_report(analyzer.map(records), tmp_path / "report.html", **options)
        page.goto((tmp_path / "report.html").as_uri())

    return open_with


@pytest.fixture
def open_workbench(page, make_app):
    import uvicorn

    with ExitStack() as stack:

        def open_with(**options):
            listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
            server = uvicorn.Server(uvicorn.Config(make_app(**options), log_level="warning"))
            thread = threading.Thread(target=server.run, args=([listener],))
            thread.start()
            stack.callback(thread.join)
            stack.callback(setattr, server, "should_exit", True)
            page.goto(f"http://127.0.0.1:{listener.getsockname()[1]}/")

        yield open_with


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def go(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def drop(page, records):
    content = "\n".join(map(json.dumps, records)).encode()
    file = {"name": "news.jsonl", "mimeType": "text/plain", "buffer": content}
    page.locator("input[type=file]").set_input_files(file)


def downloaded(page, name):
    with page.expect_download() as download:
        press(page, name)
    return download.value.path().read_text("utf-8-sig")


def test_from_an_edge_to_its_evidence_and_the_text(page, open_report, news):
    open_report(news)
    edge = f"{GRAPH}.edges().filter((e) => e.scratch('item').subject === 'Мали')"
    page.locator(".canvas").click(position=page.evaluate(f"{edge}.renderedMidpoint()"))
    expect(page.locator("blockquote mark")).to_have_text(["Мали", "хвалит", "Перу"])
    page.locator("blockquote a").click()
    expect(page.locator(".sentence.positive.lit")).to_have_text("+🙂 Мали хвалит Перу.")
    go(page, "Чили")
    expect(page.locator(".card", has_text="Critics").locator(".row")).to_have_text(
        ["Перу2", "Лима1"]
    )
    page.get_by_label("Capitals and governments").check()
    expect(page.locator(".card", has_text="Critics").locator(".row")).to_have_text(["Перу3"])


def test_filters_layouts_timeline_shares_and_language(page, open_report, news):
    open_report(news)
    press(page, "− against")
    press(page, "Radial")
    expect(page.locator(".stage footer")).to_contain_text("2 edges")
    assert page.evaluate(f"{GRAPH}.edges().map((e) => e.style('line-style'))") == ["dashed"] * 2
    go(page, "Timeline")
    page.get_by_label("Only pairs with both signs").check()
    expect(page.locator(".matrix .badge")).to_have_text(["−1", "−1", "+1"])
    go(page, "Shares")
    expect(page.locator(".shares tbody tr")).to_have_text(["Север2± 100%", "Юг2+ 50%− 50%"])
    page.locator(".shares a.mixed").click()
    expect(page.locator(".entry")).to_have_count(2)
    page.get_by_label("From", exact=True).fill("2025-02-01")
    expect(page.locator(".entry")).to_have_count(1)
    press(page, "RU")
    expect(page.locator(".summary")).to_have_text("3 документа · 4 участника · 4 связи")


def test_markup_stays_text_in_every_view(page, open_report):
    odd = f"</script><!--{MARKUP}"
    record = {"id": odd, "text": f"Перу осуждает {MARKUP}", odd: odd, "date": "2025-01-01"}
    open_report([record, {"id": odd, "text": "", "date": odd}], title=odd)
    for view in "Graph", "Shares", "Entities", "Timeline", "Reader", MARKUP:
        go(page, view)
        expect(page.locator("main")).to_contain_text(MARKUP)
        expect(page.locator("img")).to_have_count(0)
    expect(page.locator(".notice")).to_contain_text("1 unreadable date")
    assert page.title() == odd


def test_an_empty_report_says_so(page, open_report):
    open_report([], language="ru")
    expect(page.locator("main")).to_have_text("Документов нет.")


def test_a_graph_draws_itself_in_a_notebook(page, analyzer, news):
    page.set_content(Graph.from_documents(analyzer.map(news))._repr_html_())
    expect(page.frame_locator("iframe").locator("footer")).to_contain_text("5 edges")
    assert page.frames[1].evaluate(f"{GRAPH}.nodes().length") == 5


def test_paste_correct_and_download_behind_a_token(page, open_workbench, news):
    open_workbench(token="key")
    page.get_by_label("token").fill("key")
    press(page, "Enter")
    page.get_by_label("Paste a text").fill("Того осуждает Мали. Ужин остыл.")
    press(page, "Analyze")
    page.get_by_label("Class of sentence 2").select_option(index=1)
    expect(page.locator(".sentence.negative")).to_have_count(2)
    press(page, "+ for")
    expect(page.locator(".verb")).to_have_text("for →")
    page.reload()
    expect(page.locator(".sentence.negative")).to_have_count(2)
    go(page, "Add and download")
    assert "Ужин остыл.,negative" in downloaded(page, "corrected-sentences.csv")
    drop(page, news)
    expect(page.locator(".row", has_text="news.jsonl")).to_contain_text("4 documents")
    go(page, "Graph")
    expect(page.locator(".stage footer")).to_contain_text("6 edges")
    go(page, "API")
    expect(page.locator("h2").first).to_have_text("POST /api/analyze")


def test_the_operator_desk(page, open_workbench, news):
    open_workbench()
    go(page, "Operator desk")
    expect(page.get_by_role("heading", name="Add news with titles")).to_be_visible()
    drop(page, news)
    expect(page.locator("tbody tr").first).to_contain_text("Перу → Чили")
    page.get_by_label("Main name").fill("Перу, Лима")
    press(page, "Merge")
    expect(page.locator("tbody td")).to_contain_text(["Перу → Чили", "1", "3", "− against"])
    page.get_by_role("slider").last.fill("0.8")
    expect(page.locator(".toolbar")).to_contain_text("Trusted 0")
    press(page, "flip")
    expect(page.locator("tbody .verb")).to_have_text("+ for")
    assert json.loads(downloaded(page, "corpus.jsonl"))["id"] == "n4"
    press(page, "Перу → Чили")
    expect(page.locator("blockquote mark.frame")).to_have_text(["осуждает"] * 3 + ["хвалит"])
