"""The headless browser for callers that do not await."""

import asyncio
from collections.abc import Callable, Coroutine
from threading import Thread
from typing import Any, Self

from rowsight.page.browser import Browser


class BlockingBrowser:
    """Any thread may use it. It has its own event loop, so it also works inside one, as in a notebook."""

    def __init__(self) -> None:
        self._browser = Browser()
        self._loop = asyncio.new_event_loop()
        self._thread = Thread(target=self._loop.run_forever, name="rowsight-browser", daemon=True)
        self._thread.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def run[T](self, work: Callable[[Browser], Coroutine[Any, Any, T]]) -> T:
        """The result of `await work(browser)`."""
        future = asyncio.run_coroutine_threadsafe(work(self._browser), self._loop)
        try:
            return future.result()
        finally:
            future.cancel()

    def close(self) -> None:
        self.run(Browser.close)
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
