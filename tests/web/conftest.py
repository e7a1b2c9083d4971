import os

import pytest
from playwright.sync_api import sync_playwright

from tests.drivers import chromium
from tests.drivers.application import Application
from tests.drivers.pages import TURNED
from tests.drivers.screens import LISTEN
from tests.drivers.server import Party, Server
from tests.drivers.site import Site

# Plain http on a home network lacks these, though localhost has them.
WITHOUT_SECURE_FEATURES = """
delete Crypto.prototype.randomUUID; delete Crypto.prototype.subtle;
delete Navigator.prototype.clipboard; delete Navigator.prototype.wakeLock;
delete Navigator.prototype.share;
"""


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("both_hosts"):
        metafunc.parametrize("hosted_by", ["server", "site"])
    if metafunc.definition.get_closest_marker("both_looks"):
        metafunc.parametrize("look", ["modern", pytest.param("original", marks=pytest.mark.long)])


@pytest.fixture(autouse=True)
def turned_clock(tmp_path, monkeypatch):
    """Of every real server that a test starts; see `pages.later`."""
    monkeypatch.setenv("TURNED_CLOCK", str(tmp_path / "clock"))
    monkeypatch.setenv("PYTHONPATH", str(TURNED))


@pytest.fixture
def hosted_by():
    return "server"


@pytest.fixture
def look():
    return "modern"


@pytest.fixture
def server_flags():
    return ()


@pytest.fixture
def server(request, home, hosted_by, server_flags):
    """In this process, unless a browser, a signal or a socket needs a real one."""
    if hosted_by == "site":
        with Site(home) as site:
            yield site
        return
    is_real = {"visit", "browser", "other"} & set(request.fixturenames)
    is_real = is_real or request.node.get_closest_marker("real_server")
    with (Server if is_real else Application)(home, *server_flags) as running:
        yield running
        assert running.stop() == (0, "")


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        if chromium.find(playwright) is None:
            (pytest.fail if os.environ.get("CI") else pytest.skip)("No Chromium was found.")
        yield chromium.launch(playwright)


@pytest.fixture
def visit(browser, server, look):
    """Opens an address in a browser of its own. Script errors and foreign requests fail."""
    contexts, faults = [], []

    def visit(address, size=(1280, 720), locale="en-GB", **options):
        viewport = {"width": size[0], "height": size[1]}
        contexts.append(context := browser.new_context(viewport=viewport, locale=locale, **options))
        context.add_init_script(WITHOUT_SECURE_FEATURES + LISTEN)
        context.add_init_script(path=TURNED / "page.js")
        if look == "original":
            context.add_init_script('localStorage.look = "original"; sessionStorage.loaded = 1')
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on(
            "console", lambda line: "Content Security" in line.text and faults.append(line.text)
        )
        own = server.url.removesuffix("#"), getattr(server, "public", server.url)
        page.on("request", lambda sent: any(a in sent.url for a in own) or faults.append(sent.url))
        if isinstance(server, Site):
            return server.open(page, address)
        page.goto(address)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def party(server):
    return Party(server)
