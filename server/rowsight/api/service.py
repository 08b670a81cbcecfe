"""What all requests share: the data folder, the model, the worker threads and the open sockets."""

import asyncio
import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rowsight.model.weights import Model, ModelError, load_model
from rowsight.store.models import Models

if TYPE_CHECKING:
    from rowsight.api.session import Session


# The second thread keeps a huge page from holding up the others. More would only share the interpreter's lock.
_WORKERS = 2

log = logging.getLogger(__name__)


class Service:
    def __init__(self, folder: Path, model_path: Path | None = None) -> None:
        self.folder = folder
        self.models = Models(folder)
        self._fixed_model = model_path
        self._model_fault = ""
        self._stamp = b"" if model_path else self.models.stamp()
        self._model = load_model(model_path) if model_path else self._load_active()
        self.sessions: set[Session] = set()
        self._workers = ThreadPoolExecutor(_WORKERS, thread_name_prefix="rowsight")
        self._resources: dict[Callable[..., Any], Any] = {}
        self._opening: dict[Callable[..., Any], threading.Lock] = {}
        self._open = ExitStack()

    @property
    def model(self) -> Model:
        """The active model, whichever process chose it. A running extraction keeps the one that it began with."""
        self._follow_history()
        return self._model

    def model_notice(self) -> str:
        """Why the active model is not the one in use, if it is not."""
        self._follow_history()
        if self._fixed_model:
            return f"The server was started with --model, so it uses {self._fixed_model} whichever model is active."
        return self._model_fault

    def _follow_history(self) -> None:
        if not self._fixed_model and (stamp := self.models.stamp()) != self._stamp:
            self._model = self._load_active()
            self._stamp = stamp

    def _load_active(self) -> Model:
        self._model_fault = ""
        try:
            return load_model(self.models.active_path())
        except ModelError as error:
            self._model_fault = f"The shipped model is in use. {error}"
            log.warning(self._model_fault)
            return load_model()

    async def run[**P, T](self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Do blocking work off the event loop."""
        return await asyncio.wrap_future(self._workers.submit(work, *args, **kwargs))

    def resource[T](self, opener: Callable[[Service], AbstractContextManager[T]]) -> T:
        """A feature's own long-lived object, opened on first use and closed with the server. Blocks while it opens."""
        with self._opening.setdefault(opener, threading.Lock()):
            if opener not in self._resources:
                self._resources[opener] = self._open.enter_context(opener(self))
        return self._resources[opener]

    async def opened[T](self, opener: Callable[[Service], AbstractContextManager[T]]) -> T:
        """`resource`, for one that may be slow to open: another program can hold the database's lock."""
        if opener not in self._resources:
            await asyncio.to_thread(self.resource, opener)
        return self._resources[opener]

    async def broadcast(self, event: str, data: object) -> None:
        """Send an event to every connected page of the extension."""
        await asyncio.gather(*(session.emit(event, data) for session in self.sessions))

    def close(self) -> None:
        self._workers.shutdown(cancel_futures=True)
        self._open.close()
