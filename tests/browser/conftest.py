import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.desk import Desk, skip_unless_in_ci

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


# Not for the whole run: Playwright holds this thread's event loop, which other tests need.
@pytest.fixture(scope="package")
def browser():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        skip_unless_in_ci(f"The browser tests need one of these on PATH: {', '.join(BROWSERS)}.")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-quic"])


# One for all, as opening a tab takes longer than most tests.
@pytest.fixture(scope="package")
def tab(browser, server):
    """A page, and a list that gathers script errors, alerts and any try at another origin."""
    context = browser.new_context(base_url=server.url)
    faults = []
    own = (f"{server.url}/", "blob:", "data:")
    context.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
    context.on("weberror", lambda error: faults.append(error.error.stack))
    context.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))

    def answer(dialog):
        if dialog.type != "beforeunload":
            faults.append(f"{dialog.type}: {dialog.message}")
        dialog.accept()

    context.on("dialog", answer)
    return context.new_page(), faults


@pytest.fixture
def page(tab):
    """Starts with nothing stored, and fails its test on any fault."""
    page, faults = tab
    faults.clear()
    page.set_viewport_size({"width": 1280, "height": 900})
    yield page
    page.unroute_all(behavior="ignoreErrors")
    page.context.unroute_all(behavior="ignoreErrors")
    for other in page.context.pages[1:]:
        other.close()
    # Away from the page first, or it could store something more.
    page.goto("/healthz")
    page.evaluate("localStorage.clear(); sessionStorage.clear()")
    assert faults == []


@pytest.fixture
def desk(page):
    page.goto("/")
    return Desk(page)
