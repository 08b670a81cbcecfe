"""Fixtures that all tests share."""

import pytest
from hypothesis import settings

from rowsight.page.blocking_browser import BlockingBrowser
from rowsight.page.saved import SavedPage
from rowsight.process import tune_process

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_configure():
    """The workers start after this, so their BLAS threads do not fight over the cores."""
    tune_process()


@pytest.fixture(scope="session")
def in_browser():
    """`in_browser(work)` returns the result of `await work(browser)`, run in the one shared browser."""
    with BlockingBrowser() as browser:
        yield browser.run


@pytest.fixture(scope="session")
def render(in_browser):
    """`render(page, url=, width=, scroll=)` gives the Snapshot of a file (a Path) or of HTML (a string)."""

    def snapshot(page, url="https://shop.example/", **view):
        source = SavedPage(page, given_url=url) if isinstance(page, str) else page
        return in_browser(lambda browser: browser.snapshot(source, **view))

    return snapshot
