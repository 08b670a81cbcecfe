"""The shipped extension in real Chromium, driven as a user would."""

import os
import time
from contextlib import contextmanager
from unittest.mock import patch
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright

from rowsight.page.browser import WITHOUT_EXTRAS
from rowsight.page.find_browser import ensure_browser, runs_as_root
from rowsight.resources import EXTENSION_DIR

OFFLINE = [
    WITHOUT_EXTRAS,
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]
TIMEOUT_MS = 20_000


@contextmanager
def start_playwright():
    expect.set_options(timeout=TIMEOUT_MS)
    # A side panel begins life as a target of the kind "other", which Playwright otherwise ignores.
    with patch.dict(os.environ, PW_CHROMIUM_ATTACH_TO_OTHER="1"), sync_playwright() as playwright:
        yield playwright


@contextmanager
def open_chromium(profile, *, size=(1366, 900), switches=(), extension=EXTENSION_DIR):
    executable = ensure_browser()
    with start_playwright() as playwright:
        context = playwright.chromium.launch_persistent_context(
            profile,
            executable_path=executable,
            chromium_sandbox=not runs_as_root(),
            no_viewport=True,
            ignore_default_args=["--disable-extensions"],
            args=[*OFFLINE, "--enable-unsafe-extension-debugging", "--window-size={},{}".format(*size), *switches],
        )
        try:
            loaded = context.browser.new_browser_cdp_session().send("Extensions.loadUnpacked", {"path": str(extension)})
            yield Chromium(context, loaded["id"])
        finally:
            context.close()


class Chromium:
    """`page` is the tab in front and `panel` the side panel, both Playwright pages."""

    def __init__(self, context, extension_id):
        self.context, self.id = context, extension_id
        self.devtools = context.browser.new_browser_cdp_session()
        self.page, self.panel = context.pages[0], None
        self.errors = []
        """What the extension's pages threw and nothing caught."""
        context.set_default_timeout(TIMEOUT_MS)
        context.on("weberror", self._note_error)

    def _note_error(self, fault):
        if "chrome-extension://" in (fault.error.stack or ""):
            self.errors.append(fault.error.stack)

    def url(self, path):
        return f"chrome-extension://{self.id}/{path}"

    def store(self, **settings):
        """Writes to the extension's storage."""
        page = self.panel or self.context.new_page()
        if page is not self.panel:
            page.goto(self.url("manifest.json"))
        page.evaluate("settings => chrome.storage.local.set(settings)", settings)
        if page is not self.panel:
            page.close()

    def pair(self, server):
        self.store(port=server.port, token=server.token)

    @contextmanager
    def allowing(self, url):
        """Approves a site as the browser's settings do, since nothing can press the permission dialog's button."""
        pattern = f"http://{urlsplit(url).hostname}/*"

        def settings(method):
            page = self.context.new_page()
            # Any file of the settings page has its API. The page itself loads some 250, too slowly on a busy machine.
            page.goto("chrome://extensions/strings.m.js")
            page.evaluate(f"([id, pattern]) => chrome.developerPrivate.{method}(id, pattern)", [self.id, pattern])
            page.close()

        settings("addHostPermission")
        try:
            yield
        finally:
            settings("removeHostPermission")

    def visit(self, url):
        """Opens the address in a new tab, to which the extension has no access yet, and closes the other tabs."""
        others = [page for page in self.context.pages if page is not self.panel]
        self.page = self.context.new_page()
        for page in others:
            page.close()
        self.page.goto(url)
        return self.page

    def click(self):
        """Clicks the toolbar button, which really grants `activeTab`. Gives the panel."""
        tabs = self.devtools.send("Target.getTargets", {"filter": [{"type": "tab"}]})["targetInfos"]
        front = next(tab for tab in tabs if tab.get("embedderData", {}).get("tabActive"))
        action = {"id": self.id, "targetId": front["targetId"]}
        self.clicked_at = time.time()
        if self.panel:
            self.devtools.send("Extensions.triggerAction", action)
        else:
            with self.context.expect_page() as opening:
                self.devtools.send("Extensions.triggerAction", action)
            self.panel = opening.value
            self.panel.wait_for_url(self.url("panel/panel.html"))
            # Without a graphics card, a run's pulsing dot keeps the processor busy.
            self.panel.emulate_media(reduced_motion="reduce")
        return self.panel

    def read(self, url):
        """Visits, clicks and waits for the table. Gives the page and the panel."""
        self.visit(url)
        if self.panel:
            expect(self.panel.get_by_role("grid")).to_be_hidden()
        expect(self.click().get_by_role("grid")).to_be_visible()
        return self.page, self.panel

    def close_panel(self):
        if self.panel:
            with self.panel.expect_event("close"):
                self.panel.evaluate("setTimeout(() => window.close())")
            self.panel = None

    def column(self, label):
        """The cells in view under a column's heading."""
        labels = self.panel.get_by_role("columnheader").evaluate_all("cells => cells.map(cell => cell.title)")
        return self.panel.locator(f".grid .row > :nth-child({labels.index(label) + 1})")

    def outlines(self, label=None):
        """The page's outlines of one column, or of the records."""
        return self.page.locator("rowsight-overlay " + (f".cell[data-label='{label}']" if label else ".record"))

    def download(self, button="Download CSV"):
        """Presses a button of the panel. Gives the saved file's name and bytes."""
        with self.panel.expect_download() as saving:
            self.panel.get_by_role("button", name=button).click()
        return saving.value.suggested_filename, saving.value.path().read_bytes()

    def expect_outlined(self, selector, label=None):
        """Waits until the elements in view each have an outline within 2 px, and no outline is anywhere else."""
        self.page.wait_for_function(_OUTLINED, arg=[selector, f".cell[data-label='{label}']" if label else ".record"])


_OUTLINED = """([selector, kind]) => {
  const boxes = (root, query) => [...root?.querySelectorAll(query) ?? []].map(item => item.getBoundingClientRect());
  const elements = boxes(document, selector).filter(box => box.width);
  const outlines = boxes(document.querySelector("rowsight-overlay")?.shadowRoot, kind);
  const near = a => b => ["left", "top", "right", "bottom"].every(edge => Math.abs(a[edge] - b[edge]) <= 2);
  const inView = elements.filter(box => box.bottom > 0 && box.top < innerHeight);
  return inView.length && inView.every(box => outlines.some(near(box)))
    && outlines.every(box => elements.some(near(box)));
}"""
