"""Reads a field's value out of the node that the model chose for it."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from rowsight.page.tree import VisionTree
from rowsight.result import Value
from rowsight.tables.dates import iso_date, names_day, needs_order
from rowsight.tables.kinds import (
    ADDRESS,
    CITY,
    DATE,
    EMAIL,
    MONEY,
    NUMBER,
    PERCENT,
    PHONE,
    PROSE,
    SEPARATOR,
    URL,
    kind_of,
    split_label,
)
from rowsight.tables.locale import Locale
from rowsight.tables.price_text import price_text
from rowsight.tables.prices import Purpose, choose_price, choose_regular_price
from rowsight.tables.ratings import read_rating, read_review_count
from rowsight.tables.stock import read_stock
from rowsight.tables.view import TreeView
from rowsight.tables.wording import read_brand, read_sku

_FROM_TEXT: dict[str, Callable[[str], Value]] = {
    "brand": read_brand,
    "sku": read_sku,
    "availability": read_stock,
    "rating": read_rating,
    "review_count": read_review_count,
}
# These are often drawn as icons, and put in words only for screen readers.
_DRAWN = ("rating", "review_count", "availability")
_NO_DATES = (ADDRESS, CITY, EMAIL, MONEY, PERCENT, PHONE, PROSE, SEPARATOR, URL)
_SIZE = re.compile(r"\d ?[x×] ?\d|\d ?(?:[kmg]b|[км]б)\b", re.I)
_ELLIPSES = ("...", "…")
_ISO_DAY = re.compile(r"\d{4}-\d\d-(\d\d)")
# A link's or a picture's label is this near to the text that it spells out.
_NEAR = 12


class Money(NamedTuple):
    value: float
    sign: str
    purpose: Purpose


class FieldReader:
    """Reads the values of one page. Each distinct text is parsed once."""

    def __init__(self, tree: VisionTree) -> None:
        self.view = TreeView(tree)
        self._parsed: dict[tuple[str, str], Value] = {}
        self._price_texts: dict[int, str] = {}
        self._money: dict[tuple[str, str], Money | None] = {}

    @cached_property
    def locale(self) -> Locale:
        return Locale(self.view.snapshot)

    def read(self, field: str, node: int) -> Value:
        """The value of a field of `reading.FIELDS`, or of `currency`; None if the node states no such value."""
        match field:
            case "name":
                return self._name(node) or None
            case "price" | "regular_price":
                money = self.money(field, node)
                return money.value if money else None
            case "currency":
                money = self.money("price", node)
                return (self.locale.currency(money.sign) or None) if money else None
            case "image":
                return self.view.picture(node) or None
            case "link":
                return self.view.link(node) or None
            case "description":
                return self.view.text(node) or None
            case "date":
                return self._date(node)
        if field not in _FROM_TEXT:
            # An attribute that a user taught the model. Its label may share the node: "Mileage: 42,000 km".
            return split_label(self.view.text(node))[1] or None
        if field == "review_count" and self.view.texts[node + 1 : node + 2] == ["%"]:
            return None
        shown = self._code_text(node) if field == "sku" else self.view.text(node)
        value = self.parse(field, shown)
        labelled = (found for text in self._unseen(node) if (found := self.parse(field, text)) is not None)
        if field == "rating" and isinstance(value, float) and not shown.strip("★☆ "):
            # A row of stars is rounded, and its label is not.
            return next((found for found in labelled if isinstance(found, float) and abs(found - value) < 1), value)
        return next(labelled, None) if value is None and field in _DRAWN else value

    def parse(self, field: str, text: str) -> Value:
        """The brand, SKU, availability, rating, review count or date in a text."""
        key = (field, text)
        if key not in self._parsed:
            if field == "date":
                self._parsed[key] = iso_date(text) or (
                    iso_date(text, self.locale.day_first) if needs_order(text) else None
                )
            else:
                self._parsed[key] = _FROM_TEXT[field](text)
        return self._parsed[key]

    def money(self, field: str, node: int) -> Money | None:
        """The price or the regular price in a node."""
        if node not in self._price_texts:
            self._price_texts[node] = price_text(self.view, node)
        key = (field, self._price_texts[node])
        if key not in self._money:
            amount = (choose_price if field == "price" else choose_regular_price)(key[1])
            value = self.locale.value(amount) if amount else None
            self._money[key] = None if amount is None or value is None else Money(value, amount.sign, amount.purpose)
        return self._money[key]

    def _code_text(self, node: int) -> str:
        """Two labelled codes are often parted by a margin alone, so each label gets a space before it."""
        view = self.view
        labels = [leaf for leaf in view.tree.text_leaves(node)[1:] if ":" in view.texts[leaf][1:]]
        edges = pairwise([node, *labels, view.end[node]])
        return " ".join(view.span_text(start, stop) for start, stop in edges) if labels else view.text(node)

    def _name(self, node: int) -> str:
        """A name that the page cut short is completed from a label nearby that starts the same."""
        text = self.view.text(node)
        half = text[: len(text) // 2]
        # Without its style sheet, a page shows both the name for wide windows and that for narrow ones.
        if not self.view.texts[node] and " " in half and text[len(half) :].lstrip() == half:
            text = half
        if not text.endswith(_ELLIPSES) or not (start := text.rstrip(".… ")):
            return text
        near = (node, *range(max(node - _NEAR, 0), min(node + 3, len(self.view.end))))
        labels = (" ".join(label.split()) for other in near for label in self.view.labels(other))
        return next((label for label in labels if label.startswith(start) and not label.endswith(_ELLIPSES)), text)

    def _date(self, node: int) -> Value:
        text = self.view.text(node)
        if parsed := self.parse("date", text):
            return parsed
        # A `datetime` supplies the year or the order, provided that it is the day shown.
        stated = _ISO_DAY.match(self.view.attribute(node, "datetime"))
        if stated and names_day(text, int(stated[1])):
            return iso_date(stated[0]) or text
        kind = kind_of(text)
        if kind in _NO_DATES or (kind == NUMBER and not re.search(r"(?<!\d)(?:1\d|20)\d\d(?!\d)", text)):
            return None
        if kind != DATE and _SIZE.search(text):
            return None
        return text.strip(" •·|,") or None

    def _unseen(self, node: int) -> Iterator[str]:
        view = self.view
        for inner in range(node, min(view.end[node], node + 4 * _NEAR)):
            if view.hidden[inner] and view.texts[inner]:
                yield view.texts[inner]
            yield from view.labels(inner)
