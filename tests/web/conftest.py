import os

import pytest
from playwright.sync_api import sync_playwright

from tests.drivers import chromium
from tests.drivers.server import Party, Server

# Plain http on a home network lacks these, though localhost has them.
WITHOUT_SECURE_FEATURES = """
delete Crypto.prototype.randomUUID; delete Crypto.prototype.subtle;
delete Navigator.prototype.clipboard; delete Navigator.prototype.wakeLock;
"""


@pytest.fixture
def server(home):
    with Server(home) as running:
        yield running
        assert running.stop() == (0, "")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        if chromium.find(playwright) is None:
            (pytest.fail if os.environ.get("CI") else pytest.skip)("No Chromium was found.")
        yield chromium.launch(playwright)


@pytest.fixture
def visit(browser, server):
    """Opens an address in a browser of its own. Script errors and foreign requests fail."""
    contexts, faults = [], []

    def visit(address, size=(1280, 720), locale="en-GB", **options):
        viewport = {"width": size[0], "height": size[1]}
        contexts.append(context := browser.new_context(viewport=viewport, locale=locale, **options))
        context.add_init_script(WITHOUT_SECURE_FEATURES)
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on(
            "console", lambda line: "Content Security" in line.text and faults.append(line.text)
        )
        page.on("request", lambda sent: sent.url.startswith(server.url) or faults.append(sent.url))
        page.goto(address)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def party(server):
    return Party(server)
