"""The pages of the later built-in patterns, beside those of test_web_export.py. Its label is `exhaustive`."""
import pytest

import built_ins
import test_web_export as web
from web_pages import browser_fixture, chromium_fixture  # noqa: F401 (the fixtures)


@pytest.mark.parametrize("name", sorted(set(built_ins.covering(web.PATTERNS)) - set(built_ins.SAMPLE)))
def test_the_page_shows_what_render_does(browser, name):
    web.test_the_page_shows_what_render_does_early_and_after_a_year(browser, name)
