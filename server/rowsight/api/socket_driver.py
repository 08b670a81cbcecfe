"""Drives a tab of the user's own browser: each step is an errand for the extension's page that began the run."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from itertools import count
from typing import Literal, TypedDict

from rowsight.api.session import Session
from rowsight.paging.driver import Driver, DriverError, PageChangingError, Pager
from rowsight.paging.pace import POLL

_ERRAND_SECONDS = 60
_NO_ANSWER = "The page did not answer. Resume to try again."

Tab = Literal["list", "details"]
Action = Literal["open", "call"]


class Errand(TypedDict):
    dataset: int
    number: int
    tab: Tab
    action: Action
    text: str
    """The address to open, or the request for the page's pager script."""


class Errands:
    """One run's errands that wait for their answers."""

    # Shared, so that a late answer to an earlier run is never taken for one to this run.
    _numbers = count(1)

    def __init__(self, session: Session, dataset: int) -> None:
        self._session, self._dataset = session, dataset
        self._waiting: dict[int, asyncio.Future[str]] = {}

    async def ask(self, tab: Tab, action: Action, text: str) -> str:
        number = next(self._numbers)
        answer = self._waiting[number] = asyncio.get_running_loop().create_future()
        errand: Errand = {"dataset": self._dataset, "number": number, "tab": tab, "action": action, "text": text}
        try:
            async with asyncio.timeout(_ERRAND_SECONDS):
                await self._session.emit("errand", errand)
                return await answer
        except TimeoutError:
            raise DriverError(_NO_ANSWER) from None
        finally:
            del self._waiting[number]

    def settle(self, number: int, outcome: Literal["done", "changing", "failed"], text: str) -> None:
        answer = self._waiting.get(number)
        if answer is None or answer.done():
            return
        if outcome == "done":
            answer.set_result(text)
        else:
            answer.set_exception(PageChangingError(text) if outcome == "changing" else DriverError(text))


class SocketDriver:
    def __init__(self, errands: Errands, tab: Tab = "list") -> None:
        self._errands, self._tab = errands, tab

    async def open(self, url: str) -> None:
        old = None
        with suppress(DriverError):
            old = (await Pager(self).state()).document
        await self._errands.ask(self._tab, "open", url)
        with suppress(TimeoutError):
            async with asyncio.timeout(_ERRAND_SECONDS):
                while True:
                    with suppress(PageChangingError):
                        if (await Pager(self).state()).document != old:
                            return
                    await asyncio.sleep(POLL)
        raise DriverError(_NO_ANSWER)

    async def call(self, request: str) -> str:
        return await self._errands.ask(self._tab, "call", request)

    @asynccontextmanager
    async def second_tab(self) -> AsyncIterator[Driver]:
        # The extension opens this tab with its first address and closes it when the run ends, even if the server dies.
        yield SocketDriver(self._errands, "details")
