import shutil

import pytest

from lda_cli.report.page.render import write_page


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    chromium = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not chromium:
        pytest.skip("no Chromium on PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="module")
def tab(browser):
    """One tab for the module, since a new one costs more than most tests."""
    return browser.new_page()


@pytest.fixture
def show(tab, tmp_path):
    """Open findings, or a report's path. An error in a script, a refused load or any request fails the test."""
    troubles = []
    listeners = {
        "pageerror": lambda error: troubles.append(error.stack),
        "console": lambda message: troubles.append(message.text),
        "request": lambda request: request.is_navigation_request() or troubles.append(request.url),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)

    def open_page(findings=None, *, path=tmp_path / "report.html", address="", width=1280):
        if findings:
            write_page(findings, path)
        tab.set_viewport_size({"width": width, "height": 900})
        tab.goto(path.as_uri() + address)
        return tab

    yield open_page
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert troubles == []
