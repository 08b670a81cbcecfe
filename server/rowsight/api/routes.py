"""The HTTP routes (docs/http-api.md)."""

import asyncio
from time import perf_counter

import orjson
from aiohttp import WSCloseCode, hdrs, web

from rowsight.api.extraction import extract_json
from rowsight.api.guard import error_reply, guard
from rowsight.api.pairing import is_token
from rowsight.api.protocol import PROTOCOL
from rowsight.api.service import Service
from rowsight.api.socket import serve_socket
from rowsight.demo.routes import DEMO_ROUTES
from rowsight.page.snapshot import MAX_BYTES, VERSION
from rowsight.page_result import page_result

_SERVICE = web.AppKey("service", Service)


async def _health(_: web.Request) -> web.Response:
    from importlib.metadata import version

    return web.json_response(
        {"name": "rowsight", "version": version("rowsight"), "protocol": PROTOCOL, "snapshot": VERSION}
    )


def _last_reply(status: int, message: str) -> web.Response:
    """aiohttp drops a connection whose body it cannot finish, so the client must not send its next request there."""
    reply = error_reply(status, message)
    reply.force_close()
    return reply


async def _extract(request: web.Request) -> web.Response:
    service = request.app[_SERVICE]
    scheme, _, token = request.headers.get(hdrs.AUTHORIZATION, "").partition(" ")
    if scheme.lower() != "bearer" or not is_token(service.folder, token.strip()):
        message = "Send the header `Authorization: Bearer TOKEN`, with the token that `rowsight token` prints."
        return error_reply(401, message, {"WWW-Authenticate": "Bearer"})
    cells = request.query.get("cells", "plain")
    if cells not in ("plain", "full"):
        return error_reply(400, "`cells` must be `plain` or `full`.")
    try:
        # aiohttp unpacks a compressed body piece by piece, and counts the unpacked bytes against the limit.
        data = await request.read()
    except web.HTTPRequestEntityTooLarge:
        return _last_reply(413, f"The snapshot is larger than {MAX_BYTES // 2**20} MiB.")
    except web.RequestPayloadError:
        return _last_reply(400, "The body is cut short, or is not packed as its Content-Encoding says.")
    start = perf_counter()
    _, extraction = await extract_json(service, data)
    result = page_result(extraction, source=extraction["url"], server_ms=1000 * (perf_counter() - start))
    body = orjson.dumps({**result, **extraction} if cells == "full" else result, option=orjson.OPT_SERIALIZE_NUMPY)
    return web.Response(body=body, content_type="application/json")


async def _socket(request: web.Request) -> web.WebSocketResponse:
    return await serve_socket(request.app[_SERVICE], request)


async def _close_sockets(app: web.Application) -> None:
    await asyncio.gather(*(session.socket.close(code=WSCloseCode.GOING_AWAY) for session in app[_SERVICE].sessions))


def build_app(service: Service) -> web.Application:
    app = web.Application(middlewares=[guard], client_max_size=MAX_BYTES)
    app[_SERVICE] = service
    app.add_routes([web.get("/v1/health", _health), web.post("/v1/extract", _extract), web.get("/v1/socket", _socket)])
    app.add_routes(DEMO_ROUTES)
    app.on_shutdown.append(_close_sockets)
    return app
