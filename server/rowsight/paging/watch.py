"""Waiting on a tab: for records to appear or change, never for a fixed time."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from rowsight.page.snapshot import Snapshot
from rowsight.paging.driver import DriverError, PageChangingError, Pager, PageState, ReloadedError
from rowsight.paging.pace import POLL, Pace
from rowsight.paging.view import Pattern, View, read_view
from rowsight.result import Extraction

Extract = Callable[[Snapshot], Extraction]

# On a busy machine one look can outlast a whole wait, so time alone does not end it.
_MAX_LATE_LOOKS = 5


class Watch:
    def __init__(self, pager: Pager, extract: Extract, pace: Pace) -> None:
        self.pager = pager
        self.pattern: Pattern | None = None
        self.table_index = 0
        self.view: View | None = None
        """The last look. Only its node indexes mean something to the page."""
        self.anchor: PageState | None = None
        """The page whose rows were stored last. Only a press may replace its document."""
        self.pressed = False
        self._extract, self._pace = extract, pace
        self._looked_at = self._pace.now()
        self._ask_at = 0.0
        """When the page can next be at rest with something new. Each question before that costs the browser in vain."""

    @property
    def nodes(self) -> list[int]:
        return self.view.nodes if self.view else []

    async def state(self) -> PageState:
        """Fails if someone else has moved the tab, so that what it shows now is not taken for the next page."""
        state, anchor = await self.pager.state(), self.anchor
        if anchor and state.document != anchor.document:
            if state.reloaded or (not self.pressed and state.url == anchor.url):
                raise ReloadedError("The page keeps reloading. Resume to try again.")
            if not self.pressed:
                raise DriverError("The tab went to another page. Resume to go on where the run left off.")
        return state

    async def refresh(self) -> bool:
        """Look again if the page has changed and come to rest. Returns whether the last look shows it at rest."""
        state = await self.state()
        if not state.ready:
            return False
        settle = self._pace.timing.settle
        at_rest = state.quiet >= settle
        self._ask_at = self._pace.now() + (settle / 2 if at_rest else settle - state.quiet)
        unchanged = self.view is not None and _version(self.view.state) == _version(state)
        # A page with a ticker never rests, and changes in shadow roots and frames go unnoticed, so look now and then.
        overdue = self._pace.now() - self._looked_at > 5 * settle
        if at_rest and unchanged and not overdue:
            return True
        if not at_rest and not overdue:
            return False
        before = self.view
        snapshot = await self.pager.capture()
        if (await self.state()).document != state.document:
            # The next page arrived between the two requests, and may be only half there.
            self.view = None
            return False
        self.view = await asyncio.to_thread(self._read, state, snapshot)
        self._looked_at = self._pace.now()
        return at_rest or (before is not None and bool(before.marks) and before.marks == self.view.marks)

    def _read(self, state: PageState, snapshot: Snapshot) -> View:
        return read_view(state, snapshot, self._extract(snapshot), self.pattern, self.table_index)

    async def until(self, wanted: Callable[[View], bool], seconds: float) -> View | None:
        """The first view at rest that is `wanted`, or None if a look after `seconds` still shows none."""
        deadline, late_looks = self._pace.now() + seconds, 0
        while True:
            late_looks += self._pace.now() >= deadline
            at_rest = False
            with suppress(PageChangingError):
                at_rest = await self.refresh()
            if at_rest and self.view and wanted(self.view):
                return self.view
            if late_looks >= (1 if at_rest else _MAX_LATE_LOOKS):
                return None
            await self._pace.sleep(max(min(self._ask_at, deadline) - self._pace.now(), POLL))


def _version(state: PageState) -> tuple[str, str, int]:
    return state.document, state.url, state.changes
