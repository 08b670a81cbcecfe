"""Keeps web pages away from the server, and turns faults into plain JSON replies."""

import logging
import re

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler

from rowsight.api.socket import INTERNAL_FAULT
from rowsight.errors import RowsightError
from rowsight.page.snapshot import SnapshotError

# A page whose own name was rebound to this machine still sends that name.
_OWN_HOST = re.compile(r"(?:127\.0\.0\.1|localhost)(?::\d+)?", re.IGNORECASE)
# Firefox gives each installation another origin, so this is a filter. The token is the login.
_EXTENSION_ORIGIN = re.compile(r"(?:chrome|moz)-extension://[\w-]+")

log = logging.getLogger(__name__)


def error_reply(status: int, message: str, headers: dict[str, str] | None = None) -> web.Response:
    return web.json_response({"error": message}, status=status, headers=headers)


def _from_web_page(request: web.Request) -> bool:
    if hdrs.ORIGIN in request.headers:
        return not _EXTENSION_ORIGIN.fullmatch(request.headers[hdrs.ORIGIN])
    # A page's pictures and scripts name no origin, but the browser says that a site asked for them.
    return request.path.startswith("/v1/") and request.headers.get("Sec-Fetch-Site", "none") != "none"


@web.middleware
async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    if not _OWN_HOST.fullmatch(request.headers.get(hdrs.HOST, "")):
        return error_reply(403, "Rowsight answers only as 127.0.0.1 or localhost.")
    if _from_web_page(request):
        return error_reply(403, "Rowsight does not answer web pages.")
    try:
        return await handler(request)
    except web.HTTPClientError as error:
        allowed = {"Allow": error.headers["Allow"]} if "Allow" in error.headers else None
        return error_reply(error.status, f"{error.reason}: {request.method} {request.path}", allowed)
    except RowsightError as error:
        return error_reply(400 if isinstance(error, SnapshotError) else 500, str(error))
    except web.HTTPException, ConnectionError:
        raise
    except Exception:
        log.exception("A request failed")
        return error_reply(500, INTERNAL_FAULT)
