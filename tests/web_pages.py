"""Exports pages, and opens them in Chromium."""
import time
from pathlib import Path

import pytest

from browser import Browser
from program import run, write_preset

SIZE = (96, 64)
CANVAS = "document.querySelector('noisescape-look').shadowRoot.firstChild"


@pytest.fixture(scope="module", name="chromium")
def chromium_fixture(tmp_path_factory):
    browser = Browser(tmp_path_factory.mktemp("chromium"))
    yield browser
    browser.close()


@pytest.fixture(name="browser")
def browser_fixture(chromium):
    chromium.resize(SIZE)
    chromium.reduce_motion(False)
    return chromium


def export(preset, name, *arguments):
    done = run("export", write_preset(preset) if isinstance(preset, dict) else preset, "-o", name, *arguments)
    assert done.stdout == done.stderr == ""
    return Path(name)


def then_draws(browser, script):
    browser.evaluate(f"draws = 0; {script}")
    browser.wait_for("draws > 0")


def open_page(browser, path, fragment=""):
    browser.open(path, fragment)
    browser.wait_for("draws > 0")


def assert_rests(browser):
    """Once what was under way is over, a fifth of a second passes without a draw."""
    for _ in range(10):
        browser.evaluate("draws = 0")
        time.sleep(0.2)
        if browser.evaluate("draws") == 0:
            return
    pytest.fail("it goes on drawing")
