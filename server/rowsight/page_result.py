"""One page's result as plain values: an entry of `rowsight extract --format json`, and the reply of `/v1/extract`."""

from typing import Literal, TypedDict

from rowsight.result import Extraction, Kind, PlainTable, plain_table


class Timings(TypedDict):
    capture: float | None
    """Reading the page into a snapshot. Unknown for a page that came as a snapshot."""
    server: float
    """From the snapshot to the tables."""


class PageResult(TypedDict):
    source: str
    url: str
    kind: Kind
    route: Literal["browser", "html"]
    timings_ms: Timings
    notices: list[str]
    tables: list[PlainTable]


def page_result(
    extraction: Extraction, *, source: str, server_ms: float, capture_ms: float | None = None
) -> PageResult:
    return {
        "source": source,
        "url": extraction["url"],
        "kind": extraction["kind"],
        "route": extraction["route"],
        "timings_ms": {"capture": None if capture_ms is None else round(capture_ms, 2), "server": round(server_ms, 2)},
        "notices": extraction["notices"],
        "tables": [plain_table(table) for table in extraction["tables"]],
    }
