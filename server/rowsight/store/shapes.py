"""What the data set store hands out. Plain dictionaries, so that a reply is one call to the JSON encoder."""

from enum import StrEnum
from typing import Any, Literal, TypedDict

from rowsight.result import Column, Value

ChangeKind = Literal["new", "changed", "gone"]
Shown = dict[str, str | None]
"""The user's columns in order, each with its heading, or None if it is hidden. Columns that it lacks follow them."""


class Ending(StrEnum):
    """Why a run ended."""

    LAST_PAGE = "last_page"
    NOTHING_NEW = "nothing_new"
    LIMIT = "limit"
    STOPPED = "stopped"
    LOGIN = "login"
    CHALLENGE = "challenge"
    UNSAFE = "unsafe"
    NO_RECORDS = "no_records"
    ERROR = "error"


class Run(TypedDict):
    id: int
    dataset: int
    number: int
    """1 for a data set's first run."""
    started: str
    """ISO 8601 in UTC, like every time here."""
    updated: str
    pages: int
    rows: int
    columns: list[Column]
    ending: Ending | None
    """None while it runs, and after it was cut off."""
    message: str
    checkpoint: dict[str, Any]
    """Where to go on from. It belongs to whoever collects."""


class Dataset(TypedDict):
    id: int
    name: str
    url: str
    """Where its runs start."""
    created: str
    settings: dict[str, Any]
    """How to collect it again. They belong to whoever collects."""
    shown: Shown | None
    latest: Run


class StoredRow(TypedDict):
    position: int
    """From 1, in the order of arrival."""
    page: int
    source: str
    time: str
    values: dict[str, Value]
    """A missing value has no entry."""


class Window(TypedDict):
    total: int
    """Rows that pass the filter."""
    offset: int
    columns: list[Column]
    rows: list[StoredRow]


class Change(TypedDict):
    kind: ChangeKind
    row: StoredRow
    """From the earlier run if it is gone."""
    before: dict[str, Value]
    """The earlier value of each changed cell."""


class Comparison(TypedDict):
    run: int
    against: int
    changes: list[Change]
    unchanged: int
    unreached: int
    """Earlier rows that are not called gone, because this run ended before it could have met them."""


class PricePoint(TypedDict):
    run: int
    time: str
    price: float
    currency: str | None
