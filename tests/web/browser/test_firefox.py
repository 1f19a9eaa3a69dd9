"""The report in Firefox. Playwright cannot drive Debian's, so Mozilla's Marionette does."""

import shutil
import socket

import pytest

marionette = pytest.importorskip("marionette_driver")


@pytest.fixture
def firefox(tmp_path):
    if not (binary := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("there is no firefox on PATH")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    preferences = {"browser.download.folderList": 2, "browser.download.dir": str(tmp_path)}
    options = {"headless": True, "gecko_log": str(tmp_path / "log"), "workspace": str(tmp_path)}
    client = marionette.marionette.Marionette(port=port, bin=binary, prefs=preferences, **options)
    client.start_session()
    client.timeout.implicit = 20
    yield client
    client.quit(in_app=False, clean=True)


def test_the_report_works_in_firefox(firefox, report, mixed, tmp_path):
    def find(selector):
        return firefox.find_element("css selector", selector)

    def texts(selector):
        return [element.text for element in firefox.find_elements("css selector", selector)]

    def eventually(condition):
        marionette.Wait(firefox, timeout=20).until(lambda _: condition())

    firefox.navigate(report(mixed, language="en"))
    find(".quarrel .name").click()
    assert texts("blockquote mark") == ["Перу", "осуждает", "Чили", "за пошлины"]
    parts = {"entities": ".meter", "graph": ".edge", "timeline": ".matrix a", "shares": ".chart a"}
    for view, part in parts.items():
        find(f"nav a[href='#/{view}']").click()
        find(part)
    find(".exports button").click()
    eventually(lambda: any(p.read_bytes().startswith(b"\x89PNG") for p in tmp_path.glob("*.png")))
    find("nav a[href='#/reader']").click()
    find(".filters input").send_keys("Лаврову")
    assert texts(".hit") == ["Лаврова"]
    firefox.go_back()
    eventually(lambda: len(firefox.find_elements("css selector", ".entry")) == len(mixed))
