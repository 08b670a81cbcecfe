"""Finds what was taken into a main list and is no part of it: banners, categories, adverts, suggestions, sums."""

import re

import numpy as np

from rowsight.features.describe import Description
from rowsight.features.nodes import Nodes
from rowsight.model.decoding import Decoded
from rowsight.model.graph import Ints
from rowsight.page.tree import Bools, VisionTree, has_tag
from rowsight.tables.numbers import plain_digits
from rowsight.tables.prices import choose_price
from rowsight.tables.stock import read_stock

_NAME, _PRICE = 0, 1
# Chosen on held-out folds.
PRICED_SHARE, _ALIKE = 0.7, 0.8
_COMPARED_ROWS = 5
_GRID_SHARE, _COMPLETE_SHARE = 0.6, 0.9
_SUM = re.compile(r"(?:(?:grand|sub)[ -]?)?(?:totals?|(?:gesamt)?summe|gesamt|итого|razem|合[計计]|합계)\W*", re.I)


def _looks(tree: VisionTree, names: Ints) -> Ints:
    """(2, names): the tag and classes of each one's outermost and innermost element, as one number."""
    columns, outer, inner = tree.snapshot.columns, tree.top[names], tree.node[names]
    # A cell or wrapper without a class says nothing about what it holds.
    is_plain = has_tag(tree.snapshot, ("td", "div", "span"))[outer] & (columns["classes"][outer] == 0)
    elements = np.stack([np.where(is_plain, inner, outer), inner])
    return columns["tag"][elements] * len(tree.snapshot.strings) + columns["classes"][elements]


def _states_stock(nodes: Nodes, record: int) -> bool:
    return any(read_stock(nodes.tree.text(root)) for root in nodes.roots(record))


def _unlike_tiles(nodes: Nodes, decoded: Decoded) -> list[int]:
    """The main records that differ from the priced ones thrice: no price, another kind of name, another design.

    A product that lacks its price is named or built like the rest, or says that it is sold out, and stays.
    """
    tree, design, main = nodes.tree, nodes.graph.design, np.flatnonzero(decoded.is_main)
    records, names, is_priced = decoded.records[main], decoded.nodes[main, _NAME], decoded.held[main, _PRICE] > 0.5
    # A banner's "Save up to $500" passes for a price. Only the few records with an unusual name are read for that.
    column = nodes.graph.column[names]
    for place in np.flatnonzero(is_priced & (np.bincount(column)[column] < (1 - PRICED_SHARE) * len(main))).tolist():
        is_priced[place] = choose_price(plain_digits(tree.text(decoded.nodes[main[place], _PRICE]))) is not None
    if design is None or is_priced.all() or is_priced.mean() < PRICED_SHARE:
        return []
    looks = _looks(tree, names)
    doubtful = records[~is_priced & ~np.isin(looks, looks[:, is_priced]).any(axis=0)]
    # The last part of a design is its price.
    own, usual = (design[blocks, :-1] for blocks in (doubtful, records[is_priced]))
    cosines = own @ usual.T / np.outer(np.linalg.norm(own, axis=1), np.linalg.norm(usual, axis=1))
    unlike = doubtful[cosines.max(axis=1) < _ALIKE].tolist()
    return [record for record in unlike if not _states_stock(nodes, record)]


def _after_comparison(nodes: Nodes, decoded: Decoded) -> list[int]:
    """The cards that follow a comparison which opens the list."""
    records, size, regroupings = decoded.records[decoded.is_main], len(nodes.tree), nodes.regroupings
    compared = [
        record >= size
        and regroupings.by_column[regroupings.group[record - size]]
        and len(nodes.roots(record)) >= _COMPARED_ROWS
        for record in records[:2].tolist()
    ]
    return records[records < size].tolist() if compared == [True, True] else []


def _carousel_in_grid(description: Description, decoded: Decoded) -> list[int]:
    """The cards of a carousel that takes a place among the products of a far longer list, as sponsored ones do."""
    tree, records = description.nodes.tree, decoded.records[decoded.is_main]
    slides = description.feature("class.in_slider")[records] > 0
    if not 0 < slides.mean() < 1 - _GRID_SHARE or records.max() >= len(tree):
        return []
    in_grid = tree.parent[records] == np.bincount(tree.parent[records[~slides]]).argmax()
    first, last = records[in_grid][[0, -1]]
    is_among = slides & ~in_grid & (first < records) & (records < last)
    return records[is_among].tolist() if in_grid.mean() > _GRID_SHARE else []


def _mere_texts(nodes: Nodes, decoded: Decoded, held: Bools) -> list[int]:
    """The records without price, picture and link, apart from a list where nearly all have these."""
    records, is_complete = decoded.records[decoded.is_main], held.all(axis=1)
    if is_complete.mean() < _COMPLETE_SHARE:
        return []
    bare = records[~held.any(axis=1) & ~np.isin(nodes.above[records], nodes.above[records[is_complete]])].tolist()
    return [record for record in bare if not _states_stock(nodes, record)]


def _totals(nodes: Nodes, decoded: Decoded, held: Bools) -> list[int]:
    """A last row that is called "Total", as under an order form, and has no picture or link."""
    last = np.flatnonzero(decoded.is_main)[-1]
    is_sum = not held[-1, 1:].any() and _SUM.fullmatch(nodes.tree.text(decoded.nodes[last, _NAME]))
    return [int(decoded.records[last])] if is_sum else []


def stray_records(description: Description, decoded: Decoded, fields: list[str]) -> list[int]:
    nodes = description.nodes
    held = decoded.held[decoded.is_main][:, [_PRICE, fields.index("image"), fields.index("link")]] > 0.5
    if after := _after_comparison(nodes, decoded):
        return after
    if held[:, 0].mean() < PRICED_SHARE:
        return []
    return [
        *_unlike_tiles(nodes, decoded),
        *_carousel_in_grid(description, decoded),
        *_mere_texts(nodes, decoded, held),
        *_totals(nodes, decoded, held),
    ]
