"""Fills a detail page's gaps from the page's own markup, where that is about this very product."""

import re
from collections.abc import Callable
from urllib.parse import urljoin

from rowsight.features.markup import Item, read_facts, stated_amount
from rowsight.page.snapshot import Snapshot
from rowsight.result import Cell, Value
from rowsight.tables.ratings import read_review_count
from rowsight.tables.stock import read_stock
from rowsight.tables.wording import is_no_brand

# Markup is right more often than not, but nobody looks at it, so it goes stale.
_CONFIDENCE = 0.85
_SUFFIX = re.compile(r" [|–—-] ")
_WORD = re.compile(r"\w+")
_SCHEMA_STOCK = {"onlineonly": "in_stock", "instoreonly": "in_stock", "oos": "out_of_stock"}


def _availability(stated: str) -> Value:
    word = stated.rstrip("/").rpartition("/")[2]
    return _SCHEMA_STOCK.get(word.lower()) or read_stock(word)


_READERS: dict[str, Callable[[str], Value]] = {
    "brand": lambda stated: None if "://" in stated or is_no_brand(stated) else stated,
    "sku": str,
    "availability": _availability,
    # Shops state a rating of 0 for a product that nobody has rated.
    "rating": lambda stated: stated_amount(stated.replace(",", ".")) or None,
    "review_count": read_review_count,
}


def fill_from_markup(snapshot: Snapshot, cells: dict[str, Cell]) -> None:
    """Adds the cells that the page does not show. Variants that disagree on a field leave it empty."""
    if "name" not in cells or cells.keys() >= {*_READERS, "image"}:
        return
    facts, name = read_facts(snapshot), str(cells["name"]["value"])
    price = cells["price"]["value"] if "price" in cells else None
    items = [item for item in facts.products if _is_about(item, name, price)]
    items = [item for item in items if name in item["name"]] or items
    for source in (items, [facts.open_graph] if _is_about(facts.open_graph, name, price) else []):
        # Markup that offers the product only at other prices is stale, or about another variant.
        amounts = [amount for item in source for amount in _amounts(item)]
        same_offer = price is None or not amounts or price in amounts
        for field, read in _READERS.items():
            if field in cells or (field in ("sku", "availability") and not same_offer):
                continue
            # A product may state how many reviews and how many ratings it has; the reviews come first.
            stated = [text for item in source for text in item.get(field, [])[: 1 if field == "review_count" else None]]
            values = {read(text) for text in stated} - {None}
            if len(values) == 1:
                cells[field] = _cell(values.pop())
        pictures = [address for item in source for address in item.get("image", [])]
        if pictures and "image" not in cells and (address := _absolute(snapshot.url, pictures[0])):
            cells["image"] = _cell(address)


def _cell(value: Value) -> Cell:
    return {"value": value, "text": str(value), "nodes": [], "confidence": _CONFIDENCE}


def _absolute(base: str, address: str) -> str:
    try:
        address = urljoin(base, address)
    except ValueError:
        return ""
    return address if address.startswith(("http://", "https://")) else ""


def _words(text: str) -> set[str]:
    return set(_WORD.findall(text.casefold()))


def _amounts(item: Item) -> list[float]:
    return [amount for text in item.get("price", []) if (amount := stated_amount(text))]


def _is_about(item: Item, name: str, price: Value) -> bool:
    """Whether the item has the shown name, give or take its brand and the shop's; or a like name and the price."""
    if "name" not in item:
        return False
    brand = _words(" ".join(item.get("brand", [])))
    shown, stated = _words(name) - brand, _words(item["name"][0]) - brand
    if shown and shown in (stated, _words(_SUFFIX.split(item["name"][0])[0]) - brand):
        return True
    # Words that one name adds may be a colour or a slogan; a name that adds "Spare Filter" has another price.
    fewer, more = sorted((shown, stated), key=len)
    return bool(fewer) and fewer <= more and price in _amounts(item)
