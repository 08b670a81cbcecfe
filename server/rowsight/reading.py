"""What the model makes of a vision tree, and what a caller may fix beforehand. Numbers are tree nodes."""

from dataclasses import dataclass, field
from typing import NamedTuple

from rowsight.result import Kind, Role

FIELDS = (
    "name",
    "price",
    "regular_price",
    "image",
    "description",
    "brand",
    "sku",
    "availability",
    "rating",
    "review_count",
    "date",
    "link",
)


class Choice(NamedTuple):
    """The node, a leaf or a block, that holds a field. One node may hold two fields."""

    node: int
    confidence: float
    taught: bool = False
    """A user chose it."""


@dataclass(slots=True)
class Record:
    roots: list[int]
    """One block; or several, for a record of many rows or an intertwined one. A detail page's record has the root."""
    confidence: float
    fields: dict[str, Choice]


@dataclass(slots=True)
class Region:
    """One list of like records, in page order."""

    role: Role
    node: int
    records: list[Record]


@dataclass(slots=True)
class Reading:
    kind: Kind
    regions: list[Region]
    """At most one is main, and it comes first."""


@dataclass(slots=True)
class Clamps:
    """Labels that inference must keep. Everything else is inferred around them.

    Records are nodes of the field: tree nodes, or the spares that follow them.
    """

    kind: Kind
    records: list[int] = field(default_factory=list)
    """These are in the main list."""
    leanings: dict[int, float] | None = None
    """If given, the only other nodes that may be in the main list, each with what is added to its score for that."""
    fields: dict[str, list[int]] = field(default_factory=dict)
    """A record that holds one of these nodes takes it for that field."""
    not_fields: dict[str, list[int]] = field(default_factory=dict)
