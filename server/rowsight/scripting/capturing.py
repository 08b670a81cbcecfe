"""Any page to its snapshot, by the route that the settings choose."""

import atexit
import os
import re
from codecs import BOM_UTF8
from pathlib import Path
from threading import Lock
from time import perf_counter
from typing import TYPE_CHECKING, NamedTuple

from rowsight.errors import RowsightError
from rowsight.page.files import fetch, read_file, unpack
from rowsight.page.saved import SavedPage, checked_html, parse_saved
from rowsight.page.snapshot import Snapshot, parse_snapshot
from rowsight.scripting.settings import Settings
from rowsight.scripting.sources import Html, Page, expand, file_of

if TYPE_CHECKING:
    from rowsight.page.blocking_browser import BlockingBrowser
    from rowsight.page.browser import Browser

_JSON_START = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{\s*"')

# By process, since a forked worker cannot use its parent's.
_browsers: dict[int, BlockingBrowser] = {}
_starting = Lock()


class Captured(NamedTuple):
    snapshot: Snapshot | str | bytes
    """The snapshot, or its JSON."""
    ms: float | None = None


def shared_browser() -> BlockingBrowser:
    """This process's browser. Starting one costs more than a page, so it stays until the process ends."""
    from rowsight.page.blocking_browser import BlockingBrowser

    with _starting:
        if os.getpid() not in _browsers:
            browser = _browsers[os.getpid()] = BlockingBrowser()
            atexit.register(browser.close)
        return _browsers[os.getpid()]


def capture(page: Page, settings: Settings) -> Captured:
    in_memory = isinstance(page, Html) and not file_of(page)
    rendered = not in_memory if settings.browser is None else settings.browser
    loaded = page if rendered and isinstance(page, str) else _load(page)
    if isinstance(loaded, Captured):
        return loaded
    if isinstance(loaded, SavedPage) and not rendered:
        start = perf_counter()
        return Captured(loaded.snapshot(), 1000 * (perf_counter() - start))

    async def render(browser: Browser) -> Captured:
        async with browser.open(loaded, width=settings.width) as tab:
            return Captured(await tab.capture(), tab.capture_ms)

    return shared_browser().run(render)


def capture_one(source: str, url: str, settings: Settings) -> Snapshot:
    """The snapshot of a command's argument that must stand for one page."""
    pages = expand(source, url)
    if len(pages) > 1:
        raise RowsightError(f"{source} stands for {len(pages)} pages, and a snapshot holds one.")
    snapshot = capture(pages[0], settings).snapshot
    return snapshot if isinstance(snapshot, Snapshot) else parse_snapshot(snapshot)


def _load(page: Page) -> SavedPage | Captured:
    if isinstance(page, Snapshot):
        return Captured(page)
    if isinstance(page, str):
        text, url = fetch(page)
        return SavedPage(checked_html(text), given_url=url)
    content, url = (page, "") if isinstance(page, Path) else (page.content, page.url)
    if isinstance(content, str):
        return SavedPage(content, given_url=url)
    data = unpack(read_file(content) if isinstance(content, Path) else content)
    return Captured(data.removeprefix(BOM_UTF8)) if _JSON_START.match(data) else parse_saved(data, file_of(page), url)
