"""Headless Chromium, which renders addresses and saved pages and runs the extension's own capture script."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from playwright.async_api import BrowserContext, Page, Playwright, Route, async_playwright
from playwright.async_api import Error as PlaywrightError
from playwright.async_api import TimeoutError as PlaywrightTimeout

from rowsight.errors import RowsightError
from rowsight.page.address import WEB
from rowsight.page.find_browser import HOW_TO_INSTALL, BrowserError, ensure_browser, runs_as_root
from rowsight.page.saved import SavedPage, read_saved
from rowsight.page.snapshot import Snapshot, parse_snapshot
from rowsight.page.window import HEIGHT, WIDTH
from rowsight.resources import EXTENSION_DIR

_LOAD_TIMEOUT_MS = 30_000
_CAPTURE_TIMEOUT_S = 60
# Pages that poll or stream never fall quiet.
_QUIET_TIMEOUT_MS = 5_000

# Interception misses `preconnect` and DNS prefetching, so saved pages get a browser that can resolve nothing.
_OFFLINE = ("--host-resolver-rules=MAP * ~NOTFOUND", "--no-proxy-server")
# Chromium would render its address bar's pop-ups in each new window, which doubles the cost of starting and of a tab.
# This switch replaces Playwright's own, so it repeats those of its entries that call a vendor or disturb a page's load.
WITHOUT_EXTRAS = (
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,"
    "AimEnabled,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch,"
    "AvoidCorsURLLoaderRestartOnRedirect,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,"
    "HttpsFirstBalancedModeAutoEnable,HttpsUpgrades,PaintHolding,TcpPortRandomizationWin,ThirdPartyStoragePartitioning,"
    "msEdgeUpdateLaunchServicesPreferredVersion,msForceBrowserSignIn"
)
# A policy stops scripts without switching JavaScript off, which would change how `noscript` is parsed.
_SAVED_HEADERS = {
    "Content-Type": "text/html; charset=utf-8",
    "Content-Security-Policy": (
        "default-src 'none'; style-src file: data: 'unsafe-inline'; img-src file: data:; font-src file: data:"
    ),
}
_NO_ADDRESS = "file:///page.html"
_CAPTURE = """url => {
  const start = performance.now();
  const { snapshot } = rowsightCapture();
  const ms = performance.now() - start;
  snapshot.url = url ?? snapshot.url;
  return [JSON.stringify(snapshot), ms];
}"""


class PageError(RowsightError):
    """A page could not be opened or read."""


@cache
def capture_script() -> str:
    return (EXTENSION_DIR / "content" / "capture.js").read_text(encoding="utf-8")


def _reason(error: PlaywrightError) -> str:
    """Playwright's first line, without the name of the call."""
    return error.message.partition("\n")[0].split(": ", 1)[-1].removeprefix("Error: ").rstrip(".")


@contextmanager
def _page_faults() -> Iterator[None]:
    try:
        yield
    except PlaywrightError as error:
        raise PageError(f"The page could not be read: {_reason(error)}.") from None


@dataclass
class Tab:
    """An open page. Use `page` to evaluate scripts, click or take screenshots."""

    page: Page
    url: str | None = None
    """A saved page's own address."""
    capture_ms: float = 0.0
    """How long the last capture took inside the page."""

    async def inject(self) -> None:
        """Define `rowsightCapture()` in the current document."""
        await self.page.evaluate(capture_script())

    async def capture(self) -> str:
        """The snapshot as JSON."""
        try:
            async with asyncio.timeout(_CAPTURE_TIMEOUT_S):
                await self.inject()
                snapshot, self.capture_ms = await self.page.evaluate(_CAPTURE, self.url)
        except TimeoutError:
            raise PageError(f"The page did not respond for {_CAPTURE_TIMEOUT_S} seconds.") from None
        return snapshot

    async def snapshot(self) -> Snapshot:
        return parse_snapshot(await self.capture())


class Browser:
    """Starts Chromium when the first page is opened, reuses it, and starts it again if it crashes."""

    def __init__(self) -> None:
        self._playwright: Playwright | None = None
        self._contexts: dict[bool, BrowserContext] = {}
        self._kept: dict[tuple[int, int], Page] = {}
        self._starting = asyncio.Lock()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        if self._playwright:
            await self._playwright.stop()
        self._playwright, self._contexts, self._kept = None, {}, {}

    @asynccontextmanager
    async def new_page(self, *, width: int = WIDTH) -> AsyncIterator[Page]:
        """An empty tab. The browser's faults inside the block become `PageError`."""
        with _page_faults():
            async with await self._new_tab(False, width) as page:
                yield page

    @asynccontextmanager
    async def open(self, source: str | Path | SavedPage, *, width: int = WIDTH, scroll: int = 0) -> AsyncIterator[Tab]:
        """Open a web address or a saved page, `scroll` pixels down."""
        if isinstance(source, Path) or (isinstance(source, str) and not source.lower().startswith(WEB)):
            source = read_saved(Path(source))
        async with (
            self.new_page(width=width) if isinstance(source, str) else self._kept_page(width, scroll) as page,
            _showing(page, source, scroll) as tab,
        ):
            yield tab

    @asynccontextmanager
    async def _kept_page(self, width: int, scroll: int) -> AsyncIterator[Page]:
        """A tab for a saved page, which is kept for the next one unless something went wrong.

        Opening a tab takes longer than rendering most pages, and a saved page runs no script that could leave a trace.
        """
        with _page_faults():
            page = self._kept.pop((width, scroll), None)
            if page is None or page.is_closed():
                page = await self._new_tab(True, width)
                page.once("crash", lambda crashed: crashed.close())
            try:
                yield page
                self._kept.setdefault((width, scroll), page)
            finally:
                if page not in self._kept.values():
                    await page.close()

    async def _new_tab(self, offline: bool, width: int) -> Page:
        page = await (await self._context(offline)).new_page()
        if width != WIDTH:
            await page.set_viewport_size({"width": width, "height": HEIGHT})
        return page

    async def snapshot(self, source: str | Path | SavedPage, *, width: int = WIDTH, scroll: int = 0) -> Snapshot:
        async with self.open(source, width=width, scroll=scroll) as tab:
            return await tab.snapshot()

    async def _context(self, offline: bool) -> BrowserContext:
        async with self._starting:
            context = self._contexts.get(offline)
            if context is None or not (context.browser and context.browser.is_connected()):
                context = self._contexts[offline] = await self._launch(offline)
            return context

    async def _launch(self, offline: bool) -> BrowserContext:
        program = ensure_browser()
        self._playwright = self._playwright or await async_playwright().start()
        try:
            chromium = await self._playwright.chromium.launch(
                executable_path=program,
                chromium_sandbox=not runs_as_root(),
                args=[WITHOUT_EXTRAS, *(_OFFLINE if offline else ())],
            )
        except PlaywrightError as error:
            raise BrowserError(f"{program} did not start: {_reason(error)}. {HOW_TO_INSTALL}") from None
        context = await chromium.new_context(viewport={"width": WIDTH, "height": HEIGHT}, accept_downloads=False)
        context.set_default_timeout(_LOAD_TIMEOUT_MS)
        return context


@asynccontextmanager
async def _showing(page: Page, source: str | SavedPage, scroll: int) -> AsyncIterator[Tab]:
    """Load a page into a tab, which for a saved page is an `offline` one. A tab may show one after another."""
    with ExitStack() as stack:
        if isinstance(source, str):
            await _visit(page, source)
        elif source.archive:
            folder = stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))
            await _show_archive(page, source, Path(folder))
        else:
            await _show_html(page, source)
        if scroll:
            await page.evaluate("top => scrollTo({top, behavior: 'instant'})", scroll)
        yield Tab(page, None if isinstance(source, str) else source.url)


async def _visit(page: Page, url: str) -> None:
    response = await page.goto(url, wait_until="domcontentloaded")
    if response and response.status >= 400:
        raise PageError(f"The site answered {response.status}. If the page opens in your browser, use the extension.")
    with suppress(PlaywrightTimeout):
        await page.wait_for_load_state("networkidle", timeout=_QUIET_TIMEOUT_MS)


async def _show_archive(page: Page, saved: SavedPage, folder: Path) -> None:
    """Chromium reads MHTML only from a file with that ending. It runs no script in it and fetches nothing."""
    file = folder / "page.mhtml"
    file.write_bytes(saved.archive)
    await page.unroute_all()
    await page.goto(file.as_uri())


async def _show_html(page: Page, saved: SavedPage) -> None:
    unsent = [saved.html.encode("utf-8", "replace")]

    async def answer(route: Route) -> None:
        url = route.request.url
        if route.request.is_navigation_request():
            if unsent:
                await route.fulfill(headers=_SAVED_HEADERS, body=unsent.pop())
            else:
                # "No content" leaves the page in place when it tries to refresh or redirect.
                await route.fulfill(status=204)
        elif url.startswith("file:///") and not url.startswith("file:////"):
            await route.continue_()
        else:
            # That includes a file address with a host, which on Windows is a network share.
            await route.abort()

    await page.unroute_all()
    if "#" in saved.location:
        # To an address that differs from the last only in its fragment, a tab would scroll and load nothing.
        await page.goto("about:blank")
    await page.route("**/*", answer)
    await page.goto(saved.location or _NO_ADDRESS)
