"""A real browser: Chromium, or with TEST_BROWSER=firefox, Firefox."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

PROGRAMS = {
    "chromium": ["chromium", "chromium-browser", "google-chrome"],
    "firefox": ["firefox-esr", "firefox"],
}
OPTIONS = {
    "chromium": {},
    "firefox": {"channel": "moz-firefox", "firefox_user_prefs": {"ui.prefersReducedMotion": 1}},
}


@pytest.fixture(scope="module")
def browser():
    name = os.environ.get("TEST_BROWSER", "chromium")
    if not (program := next(filter(None, map(shutil.which, PROGRAMS[name])), None)):
        pytest.skip(f"needs {name} on the path")
    with sync_playwright() as playwright:
        yield getattr(playwright, name).launch(executable_path=program, **OPTIONS[name])


@pytest.fixture
def visit(browser, server):
    """Opens a page in a browser of its own, and checks that it stays on our server and sound."""
    problems, contexts = [], []

    def open_page(address="", **options):
        contexts.append(browser.new_context(reduced_motion="reduce", **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: problems.append(error))
        ours = server.url, "data:", "blob:"
        page.on("request", lambda each: each.url.startswith(ours) or problems.append(each))
        page.goto(server.url + address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []
