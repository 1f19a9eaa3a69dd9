import io
import json

import pytest
from python_calamine import CalamineWorkbook

expect = pytest.importorskip("playwright.sync_api").expect


def drop(user, name, content):
    if not isinstance(content, bytes):
        content = "\n".join(map(json.dumps, content)).encode()
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    user.page.locator("input[type=file]").set_input_files(file)


def paste(user, text):
    user.type("paste", text)
    user.press("analyze")
    expect(user.page.locator(".prose")).to_be_visible()


def first_sheet(content):
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    return book.get_sheet_by_index(0, load_merged_cells=False).to_python()


def button(user, name):
    return user.page.get_by_role("button", name=name, exact=True)


def test_paste_correct_and_undo_behind_a_token(user, serve):
    page = user.page
    page.goto(f"http://127.0.0.1:{serve(token='key')}/")
    user.type("token", "key")
    page.keyboard.press("Enter")
    paste(user, "Того осуждает Мали. Перу хвалит Чили. Ужин остыл у Гранита.")
    rows = user.card("attitudes").locator(".editable")
    expect(rows.locator(".quote")).to_have_text(["Того осуждает Мали.", "Перу хвалит Чили."])
    assert user.sees_everything()

    none = rows.first.get_by_role("button", name=user.word("none"))
    none.click()
    expect(rows).to_have_count(1)
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    user.field("sentenceClass", 3).select_option("negative")
    expect(page.locator(".sentence.negative")).to_have_count(2)
    expect(rows).to_have_count(1)
    expect(page.locator(".sizes")).to_contain_text("· 1")
    page.reload()
    page.locator(".undo").click()
    expect(page.locator(".sentence.negative")).to_have_count(1)
    expect(rows).to_have_count(1)

    user.press("addName")
    user.type("name", "Гранит")
    page.keyboard.press("Enter")
    expect(page.locator(".prose a").last).to_have_text("Гранита")
    user.press("addOpinion")
    user.type("expression", "остыл")
    user.type("target", "ужин")
    user.field("sign").last.select_option("negative")
    user.press("save")
    expect(page.locator(".prose .opinion.negative")).to_have_text("остыл")
    user.field("editName", "Чили").click()
    page.keyboard.type("Мали")
    user.field("where").select_option("everywhere")
    user.press("save")
    expect(rows.locator(".pair")).to_contain_text("Мали")
    user.type("findText", "ужином")
    expect(page.locator(".prose .hit")).to_have_text("Ужин")
    user.visit("topics")
    expect(page.locator("tbody a.entity")).to_have_text("ужин")
    user.visit("api")
    expect(page.locator("h2").first).to_have_text("POST /api/analyze")


def test_a_workbook_comes_back_column_for_column(user, serve, inputs):
    page, content = user.page, (inputs / "columns.xlsx").read_bytes()
    page.goto(f"http://127.0.0.1:{serve()}/")
    given = first_sheet(content)
    drop(user, "columns.xlsx", content)
    expect(page.locator(".sample th")).to_have_text(given[0])
    assert user.sees_everything()
    user.press("add")
    expect(page.locator(".upload a")).to_have_text(user.word("read"))
    returned = first_sheet(user.download(button(user, "results.xlsx")))
    assert [row[: len(given[0])] for row in returned] == given

    drop(user, "two.csv", "id,один,два\n1,Номер очень плохой,Завтрак хороший\n".encode())
    expect(page.locator(".previews .problem")).to_be_visible()
    page.get_by_label("два").check()
    expect(page.locator(".previews blockquote")).to_have_text("Завтрак хороший")
    user.press("add")
    expect(page.locator(".upload")).to_have_count(2)
    drop(user, "empty.txt", b" ")
    expect(page.locator(".previews .problem")).to_have_text(
        {"en": "empty.txt: there is no text", "ru": "empty.txt: текста нет"}[user.language]
    )
    user.type("synonyms", "Еда, завтрак")
    user.press("save", user.card("synonyms"))
    expect(user.card("synonyms")).to_contain_text(user.word("saved"))
    user.visit("topics")
    expect(page.locator("tbody")).to_contain_text("Еда")


def test_failures_are_shown_and_outlived(user, serve, analyzer, news):
    page = user.page
    page.goto(f"http://127.0.0.1:{serve()}/")
    analyzer.gate.clear()
    drop(user, "news.jsonl", news)
    user.press("add")
    expect(user.card("download").locator(".notice")).to_be_visible()
    page.route("**/changes?*", lambda route: route.abort())
    expect(page.locator(".state")).to_have_text(user.word("retrying"))
    page.unroute("**/changes?*")
    analyzer.gate.set()
    page.locator(".upload a").click()

    page.route("**/corrections", lambda route: route.abort())
    user.field("sentenceClass", 1).select_option("positive")
    expect(page.locator(".toast")).to_contain_text(user.word("notSaved", ""))
    expect(user.field("sentenceClass", 1)).to_have_value("negative")


def test_the_operator_desk(user, serve, news):
    page = user.page
    page.goto(f"http://127.0.0.1:{serve()}/#/desk")
    drop(user, "news.jsonl", news)
    user.press("add")
    user.type("groupHint", "Перу, Лима")
    page.keyboard.press("Enter")
    expect(page.locator("tbody .figure")).to_have_text(["1", "3"])
    expect(page.locator(".corpus")).to_contain_text(": 3 ")
    assert user.sees_everything()
    user.press(f"{user.word('flip')} −2")
    expect(page.locator(".corpus")).to_contain_text(": 1 ")
    assert json.loads(user.download(button(user, "corpus.jsonl")))["id"] == "n4"
    user.type("findEntity", "перу")
    page.get_by_role("link", name="Перу → Чили").click()
    expect(page.locator("blockquote mark.expression")).to_have_text(["осуждает"] * 3 + ["хвалит"])
    page.go_back()
    page.on("dialog", lambda dialog: dialog.accept())
    user.press("remove")
    expect(user.card("addNews")).to_be_visible()


def test_counts_after_corrections_are_those_of_a_fresh_page(user, serve, mixed):
    page = user.page
    page.goto(f"http://127.0.0.1:{serve()}/")
    drop(user, "news.jsonl", mixed)
    user.press("add")
    page.locator(".upload a").click()

    def counts():
        found = []
        for view in "entities", "graph":
            user.visit(view)
            found.append(user.download(page.locator("main").get_by_text("CSV").last))
        return found

    before = counts()
    for name, other in ("Лима", "Перу"), ("Мали", "Чили"), ("Того", None):
        user.visit("entities")
        page.get_by_role("link", name=name, exact=True).click()
        user.press("edit")
        page.keyboard.type(other or name)
        user.press("save" if other else "remove")
        expect(page.locator("dialog")).to_have_count(0)
    after = counts()
    page.reload()
    assert counts() == after != before
    assert "Того" not in after[0].decode()
