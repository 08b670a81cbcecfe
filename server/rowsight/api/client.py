"""An asynchronous client for a running server."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import orjson
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from rowsight.api.address import DEFAULT_PORT, HOST, running_port
from rowsight.api.pairing import read_token
from rowsight.api.protocol import PROTOCOL
from rowsight.errors import RowsightError
from rowsight.result import Extraction
from rowsight.store.folder import data_folder

if TYPE_CHECKING:
    from rowsight.page.snapshot import Snapshot

_LOST = "The connection to the Rowsight server was lost."


class ServerError(RowsightError):
    """The server cannot be reached, or refused a request."""


class Client:
    """`async with Client() as client: await client.extract(snapshot)`. Calls may run side by side.

    The port and the token come from the data folder unless they are given.
    """

    def __init__(
        self,
        *,
        port: int | None = None,
        token: str | None = None,
        data_dir: Path | None = None,
        on_event: Callable[[str, Any], None] | None = None,
    ) -> None:
        self._port = port or running_port(data_folder(data_dir)) or DEFAULT_PORT
        self._token = read_token(data_folder(data_dir)) if token is None else token
        self._on_event = on_event
        self._ids = count(1)
        self._waiting: dict[int, asyncio.Future[dict[str, Any]]] = {}
        self._socket: ClientConnection | None = None

    async def __aenter__(self) -> Self:
        address = f"ws://{HOST}:{self._port}/v1/socket"
        try:
            # Pages and the token must not pass through a proxy that the environment names.
            socket = await connect(address, max_size=None, compression=None, ping_interval=None, proxy=None)
            await socket.send(orjson.dumps({"protocol": PROTOCOL, "token": self._token}), text=True)
            greeting = orjson.loads(await socket.recv())
        except OSError, WebSocketException, orjson.JSONDecodeError:
            message = f"No Rowsight server answers on port {self._port}. Start one with `rowsight serve`."
            raise ServerError(message) from None
        if "refused" in greeting:
            await socket.close()
            raise ServerError(greeting["message"])
        self._socket, self._max_bytes = socket, greeting["max_bytes"]
        self._receiver = asyncio.create_task(self._receive(socket))
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._socket:
            await self._socket.close()
        await self._receiver

    # Quoted, so that `inspect.signature` works although `Snapshot` is not imported.
    async def extract(self, snapshot: "Snapshot | bytes | str") -> Extraction:  # noqa: UP037
        """The tables of a snapshot, given as an object or as its JSON."""
        return await self.call(
            "extract", payload=snapshot if isinstance(snapshot, bytes | str) else snapshot.model_dump_json()
        )

    async def call(self, name: str, request: dict[str, Any] | None = None, payload: bytes | str = b"") -> Any:
        """Make any of the socket's calls."""
        if self._socket is None or self._receiver.done():
            raise ServerError("The client is not connected. Use it in `async with`, while the server runs.")
        try:
            # The server drops a socket whose text is not UTF-8, and the other calls would go with it.
            text = payload.decode("utf-8-sig") if isinstance(payload, bytes) else payload
            data = text.encode()
        except UnicodeError:
            raise ServerError("The snapshot is not JSON in UTF-8.") from None
        if len(data) > self._max_bytes:
            raise ServerError(f"The snapshot is larger than {self._max_bytes // 2**20} MiB.")
        number = next(self._ids)
        envelope = orjson.dumps({"id": number, "call": name, "request": request or {}})
        self._waiting[number] = asyncio.get_running_loop().create_future()
        try:
            await self._socket.send(b"\n".join((envelope, data)), text=True)
            reply = await self._waiting[number]
        except ConnectionClosed:
            raise ServerError(_LOST) from None
        finally:
            del self._waiting[number]
        if "error" in reply:
            raise ServerError(reply["error"]["message"])
        return reply["result"]

    async def _receive(self, socket: ClientConnection) -> None:
        try:
            with suppress(ConnectionClosed):
                async for frame in socket:
                    message = orjson.loads(frame)
                    if "event" not in message:
                        self._settle(message["id"], message)
                    elif self._on_event:
                        self._on_event(message["event"], message["data"])
        finally:
            for number in self._waiting:
                self._settle(number, {"error": {"message": _LOST}})

    def _settle(self, number: int, reply: dict[str, Any]) -> None:
        if (waiting := self._waiting.get(number)) and not waiting.done():
            waiting.set_result(reply)
