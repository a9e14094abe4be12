import gc
import os
import shutil
import signal

import pytest
from hypothesis import settings

from tictactoe.engine import budget

# A shell makes background jobs ignore Ctrl-C; the children that we interrupt must not.
signal.signal(signal.SIGINT, signal.default_int_handler)

# Hundreds of commands are run, and each would otherwise compile the package afresh.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

gc.set_threshold(100_000)  # or the references' large caches are scanned again and again

os.environ["no_proxy"] = "*"  # every server is on this machine

settings.register_profile(
    "seeded", derandomize=True, max_examples=150, deadline=None, database=None
)
settings.load_profile("seeded")

BROWSERS = {
    "chromium": ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"],
    "firefox": ["firefox-esr", "firefox"],
}
BROWSER_OPTIONS = {
    "chromium": {},
    "firefox": {"channel": "moz-firefox", "firefox_user_prefs": {"ui.prefersReducedMotion": 1}},
}


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    from .server import Server

    running = Server(tmp_path_factory.mktemp("games"))
    yield running
    running.kill()


@pytest.fixture
def node_clock(monkeypatch):
    """The engine's second becomes a node, so that every machine stops at the same place."""
    spend, now = budget.Budget.spend, [0]

    def counted(self, nodes):
        now[0] += nodes
        spend(self, nodes)

    monkeypatch.setattr(budget, "perf_counter", lambda: now[0])
    monkeypatch.setattr(budget.Budget, "spend", counted)
    return now


@pytest.fixture(scope="module")
def browser():
    """Chromium, or with TEST_BROWSER=firefox, Firefox."""
    from playwright.sync_api import sync_playwright

    name = os.environ.get("TEST_BROWSER", "chromium")
    if not (program := next(filter(None, map(shutil.which, BROWSERS[name])), None)):
        pytest.skip(f"needs {name} on the path")
    with sync_playwright() as playwright:
        yield getattr(playwright, name).launch(executable_path=program, **BROWSER_OPTIONS[name])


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
