"""What an extraction gives. Plain dictionaries, so that a reply is one call to the JSON encoder."""

from typing import Literal, TypedDict

Value = str | int | float | None
Kind = Literal["list", "detail", "none"]
Role = Literal["main", "related"]
ColumnType = Literal["text", "number", "price", "image", "link", "date"]

DOUBTFUL = 0.8
"""A cell under this confidence is marked for the user to check."""


class Cell(TypedDict):
    value: Value
    text: str
    """The value as the page shows it."""
    nodes: list[int]
    """Snapshot nodes that show it; none for a value from embedded markup."""
    confidence: float


class Row(TypedDict):
    nodes: list[int]
    """Snapshot nodes that together are the record."""
    confidence: float
    cells: dict[str, Cell]
    """By column name. A missing value has no entry."""


class Column(TypedDict):
    name: str
    type: ColumnType
    """Identifiers and phone numbers are `text`."""


class Table(TypedDict):
    role: Role
    title: str
    """The heading that the page gives this list, if any."""
    columns: list[Column]
    rows: list[Row]


class Extraction(TypedDict):
    url: str
    title: str
    kind: Kind
    route: Literal["browser", "html"]
    tables: list[Table]
    """The main table first."""
    notices: list[str]
    """What the user should know about this result, such as a frame that could not be read."""


class PlainTable(TypedDict):
    role: Role
    columns: list[str]
    rows: list[dict[str, Value]]


def plain_table(table: Table) -> PlainTable:
    """The table's values alone. Every row has every column."""
    names = [column["name"] for column in table["columns"]]
    rows = [
        {name: row["cells"][name]["value"] if name in row["cells"] else None for name in names} for row in table["rows"]
    ]
    return {"role": table["role"], "columns": names, "rows": rows}
