"""One Chromium and one tab for all the page's tests, since starting them is most of the cost."""

import os
import shutil

import pytest
from support.browser_tabs import DESKTOP, PHONE, Tab

_PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "chrome", "msedge")


@pytest.fixture(scope="session")
def chromium():
    sync_api = pytest.importorskip("playwright.sync_api", reason="the page's tests need Playwright")
    program = os.environ.get("NIGHTDSL_BROWSER") or next(
        filter(None, map(shutil.which, _PROGRAMS)), None
    )
    if program is None:
        pytest.skip("the page's tests need Chromium on PATH, or its path in NIGHTDSL_BROWSER")
    return sync_api, program


# Not for the whole session: Playwright keeps an event loop running, which other tests would meet.
@pytest.fixture(scope="module")
def browser(chromium):
    sync_api, program = chromium
    with sync_api.sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
        yield browser
        browser.close()


def _new_page(browser, **options):
    # Painting is half of the cost, and nobody is looking.
    context = browser.new_context(
        reduced_motion="reduce", has_touch=True, device_scale_factor=0.5, **options
    )
    context.set_default_timeout(30_000)
    return context.new_page()


@pytest.fixture(scope="module")
def window(browser):
    return _new_page(browser, offline=True)


@pytest.fixture
def browsers(browser, tmp_path):
    """`browsers(PHONE)` gives a tab that shares nothing with any other, and does not wait."""
    pages, faults = [], []

    def heard(message):
        is_fault = message.type == "error" and "WebSocket connection" not in message.text
        return is_fault and faults.append(message.text)

    def another(size):
        pages.append(page := _new_page(browser, viewport=size, is_mobile=size is PHONE))
        page.add_init_script("try { localStorage.setItem('nightdsl pace', 0) } catch {}")
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", heard)
        return Tab(page, tmp_path)

    yield another
    for page in pages:
        page.context.close()
    assert faults == []


@pytest.fixture
def tab(window, tmp_path):
    """Fails the test if the page raises an error, breaks its own policy, or asks for anything."""
    faults = []
    listeners = {
        "pageerror": lambda error: faults.append(error.stack),
        "console": lambda message: message.type == "error" and faults.append(message.text),
        "request": lambda r: r.url.startswith(("file:", "blob:", "data:")) or faults.append(r.url),
    }
    for event, listener in listeners.items():
        window.on(event, listener)
    window.set_viewport_size(DESKTOP)
    yield Tab(window, tmp_path)
    for event, listener in listeners.items():
        window.remove_listener(event, listener)
    if window.url.startswith("file:"):
        Tab(window, tmp_path).inside(
            "[page.screen?.stop?.(), localStorage.clear(), sessionStorage.clear()]"
        )
    assert faults == []
