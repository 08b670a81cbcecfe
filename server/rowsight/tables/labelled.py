"""A detail page's labelled values: its specification table, definition lists and lines such as "Weight: 2 kg"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from rowsight.page.snapshot import Flag
from rowsight.page.tree import Atom, has_tag, inherit
from rowsight.reading import Record
from rowsight.result import Cell, Value
from rowsight.tables.drafts import Draft, is_control
from rowsight.tables.kinds import split_label
from rowsight.tables.values import FieldReader
from rowsight.tables.view import TreeView
from rowsight.tables.wording import BRAND_LABELS, SKU_LABELS

_FURNITURE = ("nav", "header", "footer", "button")
_SPECIFICATION = re.compile(
    r"spec(?!ial)|attribut|characteri|propert|param|fact|technical|data-?sheet|detail|feature", re.I
)
_ELSEWHERE = re.compile(
    r"footer|(?<!p)review|comment|testimonial|(?<![a-z])(?:bv|menu|nav|navbar|navigation|faq)(?![a-z])|mini-?cart"
    r"|cookie|breadcrumb|size-?(?:chart|guide)|newsletter|related|recommend|filter",
    re.I,
)
_FIELD_LABELS = re.compile(
    rf"(?P<brand>{BRAND_LABELS})|(?P<sku>{SKU_LABELS})|(?P<availability>availability|stock|verfügbarkeit"
    r"|disponibilit\w+|наличие)",
    re.I,
)
# A number under "Stock" alone may be a stock number. A count of none leaves open whether one can order.
_STOCK_COUNT = re.compile(
    r"current stock|stock (?:level|quantity)|(?:quantity |qty |units )?in stock|lagerbestand", re.I
)
# These belong to the order form, or say again what a standard column holds.
_NO_PROPERTIES = re.compile(
    r"qty|quantity|share\b.*|(?:sub)?total|.*\b(?:price|savings?|tax|coupon|reviews)\b.*|jump to|was|now"
    r"|(?:you )?save|note|q|a|question|answer|description|name|menge|anzahl|cantidad|quantité|количество|цена",
    re.I,
)
_TRIMMED = ":： \u200e\u200f*•"
_LINE = Flag.LINE_BEFORE.value
_MAX_LABEL, _MAX_VALUE, _MAX_VALUE_NODES = 50, 400, 40
_CONFIDENCE = 0.9
# Longer text after a colon is a selling point with a catchword, not a property.
_MAX_PROPERTY = 110
# Blocks of up to this many snapshot nodes are not judged by their classes.
_SMALL = 8


class Pair(NamedTuple):
    label: str
    start: int
    stop: int
    text: str
    group: int
    """The block whose pairs it is one of."""
    needs: int
    """How many pairs that block must have for this one to count."""


def labelled_drafts(
    reader: FieldReader, record: Record, others: list[int], cells: dict[str, Cell], is_product: bool
) -> list[Draft]:
    """A draft for each labelled value outside the roots `others`.

    A product's brand, SKU or availability fills its gap in `cells` instead.
    """
    view = reader.view
    closed = _closed(view, record, others)
    pairs = list(_pairs(view, closed))
    sizes: dict[int, int] = {}
    for pair in pairs:
        sizes[pair.group] = sizes.get(pair.group, 0) + 1
    # A description may well hold the specification, so it claims nothing.
    claimed = [
        choice.node
        for name, choice in record.fields.items()
        if name in cells and name not in ("description", "link", "image")
    ]
    drafts: dict[str, Draft] = {}
    counted = None
    for pair in pairs:
        if sizes[pair.group] < max(pair.needs, 1 + (is_product and pair.needs > 0)) or _NO_PROPERTIES.fullmatch(
            pair.label
        ):
            continue
        if any(node < pair.stop and pair.start < view.end[node] for node in claimed) or is_control([pair.text]):
            continue
        if is_product and pair.needs == 1 and len(pair.text) > _MAX_PROPERTY:
            continue
        nodes = [view.node[leaf] for leaf in range(pair.start, pair.stop) if view.texts[leaf]]
        if is_product and _STOCK_COUNT.fullmatch(pair.label) and pair.text.isdecimal() and int(pair.text):
            counted = _cell("in_stock", pair, nodes)
        known = _FIELD_LABELS.fullmatch(pair.label.rstrip(".")) if is_product else None
        if known and (field := known.lastgroup):
            if not (value := reader.parse(field, pair.text)):
                continue
            cell = cells.setdefault(field, _cell(value, pair, nodes))
            if cell["value"] == value or pair.label.casefold() == field:
                continue
        if pair.label.casefold() not in drafts and pair.text != (cells["name"]["text"] if "name" in cells else ""):
            drafts[pair.label.casefold()] = draft = Draft(pair.label)
            draft.add(0, pair.text, nodes, _CONFIDENCE)
    if counted:
        cells.setdefault("availability", counted)
    return list(drafts.values())


def _cell(value: Value, pair: Pair, nodes: list[int]) -> Cell:
    return {"value": value, "text": pair.text, "nodes": nodes, "confidence": _CONFIDENCE}


def _closed(view: TreeView, record: Record, others: list[int]) -> list[bool]:
    """The nodes that are not about the page's own record."""
    snapshot, tree = view.snapshot, view.tree
    classes = snapshot.columns["classes"]
    index = np.arange(len(classes))
    away = has_tag(snapshot, _FURNITURE)
    large = snapshot.end > index + _SMALL
    for names in (classes, snapshot.attribute_column("id")):
        named = [name for name in set(names[large].tolist()) if _ELSEWHERE.search(snapshot.strings[name])]
        away |= np.isin(names, named) & large
    # What holds the record's own fields is no furniture, whatever it is called.
    for name in {"name", "price", "description"} & record.fields.keys():
        held = view.node[record.fields[name].node]
        away &= (index > held) | (snapshot.end <= held)
    closed = (inherit(snapshot, away.astype(np.int64))[tree.node] > 0) | (tree.flags & Flag.FLOATING.value > 0)
    for root in others:
        closed[root : view.end[root]] = True
    return list(closed.tolist())


def _pairs(view: TreeView, closed: list[bool]) -> Iterator[Pair]:
    """In page order. Each starts from a text that could be a label: one with a colon, or the first of its block."""
    texts, parent, end, links = view.texts, view.parent, view.end, view.links
    resume = 1
    for leaf, text in enumerate(texts):
        if not text or leaf < resume or closed[leaf] or links[leaf]:
            continue
        pair = None
        if ":" in text or "：" in text or texts[min(leaf + 1, len(texts) - 1)][:1] == ":":
            pair = _after_colon(view, leaf)
        if pair is None and len(text) <= _MAX_LABEL and end[parent[leaf]] > leaf + 1:
            pair = _side_by_side(view, leaf)
        if (
            pair
            and 0 < len(pair.text) <= _MAX_VALUE
            and any(map(str.isalpha, pair.label))
            and "://" not in pair.text[:8]
        ):
            resume = pair.stop
            yield pair


def _value(view: TreeView, label: str, start: int, stop: int, group: int, needs: int) -> Pair | None:
    if stop - start > _MAX_VALUE_NODES or Atom.CONTROL.value in view.atom[start:stop]:
        return None
    text = view.span_text(start, stop).lstrip(_TRIMMED)
    return Pair(label.strip(_TRIMMED), start, stop, text, group, needs)


def _after_colon(view: TreeView, leaf: int) -> Pair | None:
    """The rest of the label's line; or the next block, if the label has the line to itself."""
    texts, block = view.texts, view.parent[leaf]
    label, rest = split_label(texts[leaf] if ":" in texts[leaf] or "：" in texts[leaf] else texts[leaf] + ":")
    if not label or (leaf - 1 > block and texts[leaf - 1] and not view.flags[leaf] & _LINE and rest):
        return None
    stop = leaf + 1
    while stop < view.end[block]:
        first = next(filter(texts.__getitem__, range(stop, view.end[stop])), stop)
        if (rest or stop > leaf + 1) and (view.flags[first] & _LINE or texts[first].endswith(":")):
            break
        stop = view.end[stop]
    is_whole_block = block == leaf - 1 and stop == view.end[block]
    pair = _value(view, label, leaf if rest else leaf + 1, stop, view.parent[block] if is_whole_block else block, 1)
    if pair is None or (not rest and split_label(pair.text)[0]):
        return None
    return pair._replace(text=split_label(pair.text)[1].lstrip(_TRIMMED)) if rest else pair


def _side_by_side(view: TreeView, leaf: int) -> Pair | None:
    """A term and its definitions, two cells of a row, or the two halves of a block in a list of properties."""
    snapshot, end, block = view.snapshot, view.end, view.parent[leaf]
    tag, stop = snapshot.strings[snapshot.tag[view.top[leaf]]], end[leaf + 1]
    if tag == "dt":
        while stop < end[block] and snapshot.tag_name(view.top[stop]) == "dd":
            stop = end[stop]
        is_defined = snapshot.tag_name(view.top[leaf + 1]) == "dd"
        return _value(view, view.texts[leaf], leaf + 1, stop, block, 0) if is_defined else None
    is_half = block == leaf - 1 and stop == end[block]
    if tag in ("th", "td"):
        tags = [snapshot.tag_name(view.top[child]) for child in view.tree.children(block)[:6]]
        if tags == ["th", "td", "th", "td"] and tag == "th":
            return _value(view, view.texts[leaf], leaf + 1, stop, view.parent[block], 0)
        # With a third cell that is empty, the row belongs to a wider table.
        cells = snapshot.parent[view.node[block] : int(snapshot.end[view.node[block]])].count(view.node[block])
        if not is_half or tags[-1] != "td" or cells > 3 or "thead" in view.tags(block):
            return None
        return _value(view, view.texts[leaf], leaf + 1, stop, view.parent[block], 2 * (tag == "td"))
    if not is_half or not block or view.texts[leaf].count(" ") > 4 or view.texts[leaf][0].isdigit():
        return None
    around = (view.node[leaf], view.node[block], view.node[view.parent[block]], view.top[view.parent[block]])
    if not _SPECIFICATION.search(" ".join(snapshot.strings[snapshot.classes[element]] for element in around)):
        return None
    pair = _value(view, view.texts[leaf], leaf + 1, stop, view.parent[block], 3)
    return pair if pair and len(pair.text) <= 2 * _MAX_LABEL else None
