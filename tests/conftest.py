import os
import shlex
import signal
import sys
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import settings

from kartentisch.store.database import FILE_NAME
from kartentisch.store.store import Store

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# A background job ignores these, and so would every program that a test starts and stops.
signal.signal(signal.SIGINT, signal.default_int_handler)
if sys.platform != "win32":
    signal.signal(signal.SIGHUP, signal.SIG_DFL)


def pytest_addoption(parser):
    parser.addoption(
        "--shake", type=int, default=1, help="run the random tests this many times over"
    )
    parser.addoption("--long", action="store_true", help="also the long walks and installations")


def pytest_generate_tests(metafunc):
    if "seed" in metafunc.fixturenames:
        seeds = range(2 * metafunc.config.getoption("shake"))
        marks = [[], *[[pytest.mark.long]] * len(seeds)]
        metafunc.parametrize("seed", [pytest.param(seed, marks=marks[seed]) for seed in seeds])


def pytest_terminal_summary(terminalreporter, config):
    if not config.getoption("long"):
        terminalreporter.line("The long tests were left out; --long runs them too.")
    if any(
        "Chromium" in str(report.longrepr) for report in terminalreporter.stats.get("skipped", [])
    ):
        terminalreporter.section(
            "NO CHROMIUM: THE BROWSER TESTS WERE SKIPPED", "!", red=True, bold=True
        )
        terminalreporter.line("Install Chromium, or name its program in the variable CHROMIUM.")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test can touch the real stored evenings, or depends on the machine's language."""
    monkeypatch.setenv("KARTENTISCH_HOME", str(tmp_path / "home"))
    for name in [name for name in os.environ if name.startswith(("LANG", "LC_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("LANG", "C.UTF-8")
    return tmp_path / "home"


@pytest.fixture
def file(home):
    return home / FILE_NAME


@pytest.fixture
def store(file):
    with closing(Store(file)) as opened:
        yield opened


@pytest.fixture
def with_toys(tmp_path):
    """A command like `kartentisch` that also has the toy game and the made-up language."""
    command, root = tmp_path / "with-toys", shlex.quote(str(Path(__file__).parent.parent))
    python = shlex.quote(sys.executable)
    command.write_text(
        f'#!/bin/sh\nPYTHONPATH={root}:$PYTHONPATH exec {python} -m tests.toy "$@"\n'
    )
    command.chmod(0o700)
    return command


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if {"browser", "other"} & set(item.fixturenames):
            item.add_marker("browser")
            if not item.get_closest_marker("short_walk"):
                item.add_marker("long")
    if not config.getoption("long"):
        items[:] = [item for item in items if not item.get_closest_marker("long")]
