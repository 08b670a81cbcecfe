"""What a run needs from a browser, and the requests that it makes of the page's pager script."""

from contextlib import AbstractAsyncContextManager
from typing import Any, Literal, Protocol

import orjson
from pydantic import BaseModel, ConfigDict, ValidationError

from rowsight.errors import RowsightError
from rowsight.page.snapshot import Snapshot, parse_snapshot

SCRIPTS = (
    "capture.js",
    "pager-words.js",
    "pager-controls.js",
    "pager-safety.js",
    "pager-find.js",
    "pager-pointed.js",
    "pager.js",
)
"""The files of extension/content that a driver puts into each document, in this order."""


class _Reply(BaseModel):
    model_config = ConfigDict(defer_build=True)


class DriverError(RowsightError):
    """The browser, the tab or the page is out of reach. The run ends with this message, and can be resumed."""


class PageChangingError(DriverError):
    """The tab is between two documents. The run will ask again."""


class ReloadedError(DriverError):
    """The user or the site loaded the page again, and it has lost its place. The run will find it again."""


class Driver(Protocol):
    """One browser tab."""

    async def open(self, url: str) -> None:
        """Load an address afresh, and return once its document has replaced the old one."""

    async def call(self, request: str) -> str:
        """The result of `rowsightPager(request)` in the tab, after injecting `SCRIPTS` if they are not there."""

    def second_tab(self) -> AbstractAsyncContextManager[Driver]:
        """A background tab for the records' own pages, closed at the end of the block."""


class PageState(_Reply):
    document: str
    """Differs after each load."""
    url: str
    status: int
    reloaded: bool = False
    ready: bool
    changes: int
    quiet: float
    """Seconds since the last change."""


class Gate(_Reply):
    kind: Literal["login", "challenge"]
    covering: bool


class Survey(_Reply):
    way: Literal["next", "number", "more", "pointed"] | None
    address: str
    refused: bool
    """There is a way onward, but pressing it might buy, submit or delete."""
    paged: bool
    """The page has a pager, whether or not it leads on."""
    gate: Gate | None
    loading: bool
    hidden: bool = False
    """The tab is out of view, where a browser tells a page nothing of scrolling."""


class Pager:
    """Typed requests to extension/content/pager.js. `records` are node indexes of the last capture."""

    def __init__(self, driver: Driver, control: dict[str, Any] | None = None) -> None:
        self.driver = driver
        self.control = control

    async def _ask(self, action: str, **details: object) -> str:
        return await self.driver.call(orjson.dumps({"action": action, "control": self.control, **details}).decode())

    async def _read[Answer: _Reply](self, shape: type[Answer], action: str, **details: object) -> Answer:
        try:
            return shape.model_validate_json(await self._ask(action, **details))
        except ValidationError:
            raise DriverError("The page's answer could not be read. Update the extension and the server.") from None

    async def state(self) -> PageState:
        return await self._read(PageState, "state")

    async def capture(self) -> Snapshot:
        return parse_snapshot(await self._ask("capture"))

    async def survey(self, records: list[int]) -> Survey:
        return await self._read(Survey, "survey", records=records)

    async def press(self, records: list[int]) -> bool:
        try:
            return await self._ask("press", records=records) == "true"
        except PageChangingError:
            # The press itself made the page leave. Asking again would skip a page.
            return True

    async def scroll(self, records: list[int]) -> bool:
        return await self._ask("scroll", records=records) == "true"

    async def rewind(self, records: list[int]) -> bool:
        return await self._ask("rewind", records=records) == "true"

    async def may_open(self, url: str) -> bool:
        return await self._ask("may_open", url=url) == "true"

    async def release(self) -> None:
        await self._ask("release")
