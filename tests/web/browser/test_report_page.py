import csv
import io
import random
import re
from xml.etree import ElementTree

import pytest

from ottenok.graph import Graph

expect = pytest.importorskip("playwright.sync_api").expect

MARKUP = "<img src=x onerror=alert(1)>"
VIEWS = ("entities", "topics", "graph", "timeline", "shares", "sentences", "reader", "overview")


def test_the_overview_answers_and_leads_to_the_sentences(user, report, mixed):
    page = user.page
    page.goto(report(mixed))
    expect(user.card("blamed_entities").locator("svg a").first).to_contain_text("Чили5")
    expect(user.card("shifts").locator("tbody tr").first.locator(".figure")).to_have_text(
        ["0", "8"]
    )
    user.card("quarrels").get_by_text("за пошлины").click()
    expect(page.locator("blockquote mark")).to_have_text(["Перу", "осуждает", "Чили", "за пошлины"])
    page.go_back()
    user.card("blamed_topics").locator("svg a").first.click()
    expect(page.locator("blockquote mark.expression")).to_have_text(["плохой"] * 8)
    page.locator("blockquote a").first.click()
    expect(page.locator(".sentence.lit .opinion.negative")).to_have_text("плохой")
    for view in VIEWS:
        user.visit(view)
        assert user.sees_everything(), view


def test_filters_hold_in_every_view_and_live_in_the_address(user, report, mixed):
    page = user.page
    page.goto(report(mixed))
    user.press("filters")
    user.field("minConfidence").focus()
    for _ in range(12):
        page.keyboard.press("ArrowRight")
        user.settle()
    assert user.sees_everything()
    user.visit("graph")
    expect(page.locator(".panel .row .count").first).to_have_text("3")
    page.locator(".panel .row").first.click()
    page.reload()
    expect(page.locator("blockquote")).to_have_count(3)
    page.locator("h3").get_by_text("Чили").click()
    expect(user.card("critics").locator(".row")).to_have_text(["Перу3", "Лима1"])
    page.go_back()
    expect(page.locator(".panel blockquote")).to_have_count(3)

    user.visit("timeline")
    user.card("documents").locator("svg a").last.click()
    expect(page.locator(".entry")).to_have_count(9)
    page.go_back()
    expect(page.locator(".chip")).to_have_count(1)
    expect(page.locator(".sizes")).to_contain_text("19")


def test_back_finds_the_page_where_it_was(user, report, mixed):
    page = user.page
    page.goto(report([{"text": f"Номер плохой, {n}."} for n in range(60)]) + "#/sentences")
    page.locator("button.more").click()
    page.locator("blockquote a").nth(35).scroll_into_view_if_needed()
    place = page.evaluate("scrollY")
    page.locator("blockquote a").nth(35).click()
    expect(page.locator(".sentence.lit")).to_be_in_viewport()
    page.go_back()
    expect(page.locator("blockquote")).to_have_count(40)
    assert page.evaluate("scrollY") == place > 0


def test_the_graph_takes_keys_and_follows_a_fold(user, report, mixed):
    page = user.page
    page.goto(report(mixed) + "#/graph")
    outside = """() => [...document.querySelectorAll(".node")].filter((node) => {
      const [a, b] = [node, node.closest("svg")].map((e) => e.getBoundingClientRect());
      return a.left < b.left || a.right > b.right || a.top < b.top || a.bottom > b.bottom;
    }).length"""
    user.settle()
    assert page.evaluate(outside) == 0
    page.locator(".node", has_text=re.compile("^Мали")).locator("path").click()
    expect(page.locator(".panel h3")).to_have_text("Мали")
    user.type("findEntity", "лим")
    page.keyboard.press("Tab")
    expect(page.locator(".hints a")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".edge")).to_have_count(1)
    user.press("filters")
    page.get_by_label(user.word("fold")).check()
    expect(page.locator(".toolbar .chip")).to_have_text("Перу")
    user.press("radial")
    expect(page.locator(".edge")).to_have_count(3)
    user.settle()
    assert page.evaluate(outside) == 0


def test_search_finds_forms_whole_words_and_aliases(user, report, mixed):
    page = user.page
    long = {"text": "Тихо кругом. " * 450 + "Рынок открыт."}
    page.goto(report([*mixed, long]) + "#/reader")
    for query, count, hits in [
        ("Лаврову", 1, ["Лаврова"]),
        ("ЕС", 2, ["ЕС"]),
        ("Евросоюза лесу", 1, ["Евросоюз", "лес"]),
        ("рынка", 1, ["Рынок"]),
    ]:
        user.type("findText", query)
        expect(page.locator(".chip")).to_have_text(f"«{query}»")
        expect(page.locator(".entry")).to_have_count(count)
        expect(page.locator(".hit")).to_have_text(hits)
    expect(page.locator(".hit")).to_be_in_viewport()
    page.go_back()
    expect(user.field("findText")).to_have_value("")


def test_charts_and_lists_are_taken_out_with_their_filters(user, report, mixed):
    page = user.page
    page.goto(
        report([*mixed, {"id": "=1+1", "text": "Да.", "source": "Юг"}])
        + "#/overview?column=source&value=Юг"
    )
    card = user.card("blamed_entities")
    picture = ElementTree.fromstring(user.download(card.get_by_text("SVG")))
    assert {"source: Юг", "Чили", user.word("blamed_entities")} <= set(picture.itertext())
    assert user.download(card.get_by_text("PNG")).startswith(b"\x89PNG")
    user.visit("graph")
    assert "Лима" in user.download(page.locator(".toolbar").get_by_text("SVG")).decode()
    user.visit("reader")
    table = user.download(page.get_by_text("CSV")).decode("utf-8-sig")
    rows = list(csv.reader(io.StringIO(table), delimiter=";" if user.language == "ru" else ","))
    assert (len(rows), rows[-1][0]) == (11, "'=1+1")
    page.emulate_media(media="print")
    expect(page.locator(".chip")).to_be_visible()
    expect(page.locator("nav:visible, button:visible, input:visible")).to_have_count(0)


def test_markup_stays_text_in_every_view(user, report):
    page, odd = user.page, f"</script><!--{MARKUP}"
    record = {"id": odd, "text": f"Перу осуждает {MARKUP}", odd: odd, "date": "2025-01-01"}
    page.goto(report([record, record | {"date": odd}], title=odd, keep_columns=[odd]))
    for view in "overview", "graph", "shares", "entities", "timeline", "sentences", "reader":
        user.visit(view)
        expect(page.locator("main")).to_contain_text(MARKUP)
        expect(page.locator("img")).to_have_count(0)
    expect(page.locator(".notice")).to_contain_text("1")
    assert page.title() == odd


def test_an_empty_report_says_so(user, report):
    user.page.goto(report([]))
    expect(user.page.locator("main")).to_have_text(user.word("noDocuments"))


def test_a_graph_draws_itself_in_a_notebook(user, analyzer, news):
    user.page.set_content(Graph.from_documents(analyzer.map(news))._repr_html_())
    expect(user.page.frame_locator("iframe").locator(".node, .edge")).to_have_count(10)


def test_the_page_finds_the_camps_that_the_graph_does(browser, analyzer, report):
    chance, names = random.Random(0), ["Перу", "Чили", "Мали", "Того", "Евросоюз", "Лавров"]
    page = browser.new_page(bypass_csp=True)
    page.goto(report([]))
    find = """async (edges) => (await import("ottenok/graph/camps.js")).findCamps(
      edges.map((edge) => ({ ...edge, documents: new Set(edge.keys) })))"""
    sizes = set()
    for _ in range(60):
        claims = [
            (chance.sample(names, 2), chance.choice(["хвалит", "осуждает"])) for _ in range(24)
        ]
        graph = Graph.from_documents(analyzer(f"{a} {verb} {b}.") for (a, b), verb in claims)
        edges = [
            {
                "subject": e.subject,
                "object": e.object,
                "sign": int(e.weight < 0),
                "keys": [s.fingerprint for s in e.sightings],
            }
            for e in graph.edges
        ]
        found = page.evaluate(find, edges)
        assert found == [list(camp.members) for camp in graph.camps()]
        sizes.add(len(found))
    assert {0, 1, 2} <= sizes
    page.close()
