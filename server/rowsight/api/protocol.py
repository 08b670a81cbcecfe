"""The frames of the socket. docs/http-api.md describes them, and the extension's types are generated from them.

The client sends `Hello`; the server answers `Welcome`, or `Refusal` and closes. Each later frame from the client is
one line of JSON, an `Envelope`, optionally followed by a line break and a payload. The server sends `{"id", "result"}`
or `{"id", "error": {"code", "message"}}` for each, and `{"event", "data"}` at any time.
"""

from typing import Any, Final, Literal, TypedDict

from pydantic import BaseModel, ConfigDict, ValidationError

from rowsight.errors import RowsightError

PROTOCOL: Final = 1
"""Raise it with any change that an older extension would misread."""


class ProtocolError(RowsightError):
    """A message that the server cannot act on."""


class Message(BaseModel):
    """The base of requests. Its validator is built on first use, which keeps the server's start short."""

    model_config = ConfigDict(extra="forbid", defer_build=True)


class Hello(BaseModel):
    """Other fields are ignored, so that a newer client is told about its version and not about them."""

    protocol: int
    token: str = ""
    code: str = ""


class Welcome(TypedDict):
    protocol: Literal[1]
    max_bytes: int
    token: str | None
    """Given in exchange for a pairing code."""


class Refusal(TypedDict):
    refused: Literal["token", "code", "version", "malformed", "fault"]
    message: str


class Envelope(BaseModel):
    id: int
    call: str
    request: dict[str, Any] = {}


def describe_request_fault(error: ValidationError) -> str:
    fault = error.errors(include_url=False, include_input=False)[0]
    place = ".".join(map(str, fault["loc"]))
    return f"The request is malformed: {fault['msg']}{f' (at {place})' if place else ''}."
