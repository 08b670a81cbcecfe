"""The standard columns, and a record's cells in them."""

from collections.abc import Collection

from rowsight.reading import Choice, Record
from rowsight.result import Cell, ColumnType
from rowsight.tables.currencies import MEANINGS
from rowsight.tables.price_text import outside_leaves
from rowsight.tables.prices import Purpose, is_for_members
from rowsight.tables.values import FieldReader, Money

STANDARD_COLUMNS: dict[str, ColumnType] = {
    "name": "text",
    "price": "price",
    "regular_price": "price",
    "currency": "text",
    "image": "image",
    "link": "link",
    "description": "text",
    "brand": "text",
    "sku": "text",
    "availability": "text",
    "rating": "number",
    "review_count": "number",
    "date": "date",
}
PRODUCT_COLUMNS = tuple(STANDARD_COLUMNS)[:7]
"""A table of products has these even where they are empty."""
_SMALL_BLOCK = 5


def field_cells(reader: FieldReader, record: Record) -> dict[str, Cell]:
    """The cells of the fields that the model found. A node that states no such value leaves a gap."""
    view, fields = reader.view, record.fields
    cells: dict[str, Cell] = {}
    for field, (node, confidence, _) in fields.items():
        if field != "price" and field != "regular_price" and (value := reader.read(field, node)) is not None:
            text = str(value) if field in ("image", "link") else view.text(node)
            cells[field] = {"value": value, "text": text, "nodes": [view.node[node]], "confidence": confidence}
    if "price" in fields:
        cells |= _price_cells(reader, fields["price"], fields.get("regular_price"))
    return cells


def _price_cells(reader: FieldReader, now: Choice, former: Choice | None) -> dict[str, Cell]:
    price = reader.money("price", now.node)
    regular = reader.money("regular_price", former.node) if former else None
    if not price:
        return {}
    # An amount that is struck out, or follows "was", is not what one pays while a lower one stands beside it.
    if former and regular and price.purpose == Purpose.FORMER != regular.purpose and _is_reduced(regular, price):
        price, regular, now, former = regular, price, former, now
    if former and regular and _is_reduced(price, regular) and _is_open_price(reader, regular, former, now):
        price, regular, now = regular, None, former
    cells = {"price": _price_cell(reader, price, now)}
    if currency := reader.locale.currency(price.sign):
        cells["currency"] = {**cells["price"], "value": currency, "text": price.sign or currency}
    if former and regular and _is_reduced(price, regular) and not _may_be_other(reader, price, regular, former):
        cells["regular_price"] = _price_cell(reader, regular, former)
    return cells


def drop_fields(cells: dict[str, Cell], fields: Collection[str]) -> None:
    """Takes fields out of a row. A price takes its currency with it."""
    for field in (*fields, "currency") if "price" in fields else fields:
        cells.pop(field, None)


def _price_cell(reader: FieldReader, money: Money, choice: Choice) -> Cell:
    view, node = reader.view, choice.node
    nodes = sorted([node, *outside_leaves(view, node)])
    text = view.span_text(nodes[0], view.end[nodes[-1]]) if len(nodes) > 1 else view.text(node)
    return {"value": money.value, "text": text, "nodes": [view.node[n] for n in nodes], "confidence": choice.confidence}


def _is_open_price(reader: FieldReader, higher: Money, choice: Choice, lower: Choice) -> bool:
    """Whether the higher of two amounts is what anyone pays, because the lower is for members."""
    if higher.purpose > Purpose.PLAIN or choice.taught or lower.taught:
        return False
    view, block = reader.view, reader.view.parent[lower.node]
    is_own = view.end[block] - block <= _SMALL_BLOCK and not block <= choice.node < view.end[block]
    return is_for_members(view.text(block if is_own else lower.node))


def _may_be_other(reader: FieldReader, price: Money, regular: Money, choice: Choice) -> bool:
    """Whether a higher amount that no user chose is as likely something else.

    A bare number beside a price with a sign may count reviews. A twin for screen readers may add the cents.
    """
    is_count = bool(price.sign) and not regular.sign and regular.purpose != Purpose.FORMER
    is_twin = price.value == regular.value // 1 and reader.view.is_unseen(choice.node)
    return (is_count or is_twin) and not choice.taught


def _is_reduced(price: Money, regular: Money) -> bool:
    """A higher amount is no regular price if it is for a kilogram, or in a second currency."""
    if regular.value <= price.value or (regular.purpose == Purpose.RATE and price.purpose != Purpose.RATE):
        return False
    if not price.sign or not regular.sign or price.sign == regular.sign:
        return True
    return not set(MEANINGS[price.sign]).isdisjoint(MEANINGS[regular.sign])
