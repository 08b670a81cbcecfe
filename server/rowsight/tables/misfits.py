"""Takes out the fields that pass in one record, and that the list as a whole shows to be something else."""

import re
from collections.abc import Sequence
from itertools import pairwise

from rowsight.reading import Record
from rowsight.result import Cell
from rowsight.tables.fields import drop_fields
from rowsight.tables.values import FieldReader

_CENTS = re.compile(r"[.,]\d\d(?!\d)|\d[.,:] ?[-–]")
_FEWEST_COUNTS = 5
_YEARS = range(1900, 2100)


def drop_misfits(reader: FieldReader, records: Sequence[Record], rows: list[dict[str, Cell]]) -> None:
    _drop_bare_prices(reader, records, rows)
    _drop_false_counts(rows)


def _drop_bare_prices(reader: FieldReader, records: Sequence[Record], rows: list[dict[str, Cell]]) -> None:
    """Where most prices have a sign, a plain whole number is something else, such as points or a count."""
    priced = [
        (cells, money)
        for record, cells in zip(records, rows, strict=True)
        if "price" in cells and (money := reader.money("price", record.fields["price"].node))
    ]
    bare = [cells for cells, money in priced if money.value and not money.sign]
    if 2 * len(bare) < len(priced):
        for cells in bare:
            if "regular_price" not in cells and not _CENTS.search(cells["price"]["text"]):
                drop_fields(cells, ["price"])


def _drop_false_counts(rows: list[dict[str, Cell]]) -> None:
    """Counts of reviews do not run 1, 2, 3 down the list as ranks do, nor are they all years."""
    counted = [cells for cells in rows if "review_count" in cells]
    if len(counted) < _FEWEST_COUNTS or any(map(str.isalpha, counted[0]["review_count"]["text"])):
        return
    counts = [count for cells in counted if isinstance(count := cells["review_count"]["value"], int)]
    steps = sum(after == before + 1 for before, after in pairwise(counts))
    if 4 * steps > 3 * len(counts) or all(count in _YEARS for count in counts):
        for cells in counted:
            del cells["review_count"]
