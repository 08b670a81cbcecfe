"""Finds what was taken into a main list and is no part of it: banners, categories, adverts, suggestions."""

import numpy as np

from rowsight.features.nodes import Nodes
from rowsight.model.decoding import Decoded
from rowsight.model.graph import Ints
from rowsight.page.tree import VisionTree, has_tag
from rowsight.tables.numbers import plain_digits
from rowsight.tables.prices import choose_price
from rowsight.tables.stock import read_stock

_NAME, _PRICE = 0, 1
# Chosen on held-out folds.
_PRICED_SHARE, _ALIKE = 0.7, 0.8
_COMPARED_ROWS = 5


def _looks(tree: VisionTree, names: Ints) -> Ints:
    """(2, names): the tag and classes of each one's outermost and innermost element, as one number."""
    columns, outer, inner = tree.snapshot.columns, tree.top[names], tree.node[names]
    # A cell or wrapper without a class says nothing about what it holds.
    is_plain = has_tag(tree.snapshot, ("td", "div", "span"))[outer] & (columns["classes"][outer] == 0)
    elements = np.stack([np.where(is_plain, inner, outer), inner])
    return columns["tag"][elements] * len(tree.snapshot.strings) + columns["classes"][elements]


def _unlike_tiles(nodes: Nodes, decoded: Decoded) -> list[int]:
    """The main records that differ from the priced ones thrice: no price, another kind of name, another design.

    A product that lacks its price is named or built like the rest, or says that it is sold out, and stays.
    """
    tree, design, main = nodes.tree, nodes.graph.design, np.flatnonzero(decoded.is_main)
    records, names, is_priced = decoded.records[main], decoded.nodes[main, _NAME], decoded.held[main, _PRICE] > 0.5
    # A banner's "Save up to $500" passes for a price. Only the few records with an unusual name are read for that.
    column = nodes.graph.column[names]
    for place in np.flatnonzero(is_priced & (np.bincount(column)[column] < (1 - _PRICED_SHARE) * len(main))).tolist():
        is_priced[place] = choose_price(plain_digits(tree.text(decoded.nodes[main[place], _PRICE]))) is not None
    if design is None or is_priced.all() or is_priced.mean() < _PRICED_SHARE:
        return []
    looks = _looks(tree, names)
    doubtful = records[~is_priced & ~np.isin(looks, looks[:, is_priced]).any(axis=0)]
    # The last part of a design is its price.
    own, usual = (design[blocks, :-1] for blocks in (doubtful, records[is_priced]))
    cosines = own @ usual.T / np.outer(np.linalg.norm(own, axis=1), np.linalg.norm(usual, axis=1))
    unlike = doubtful[cosines.max(axis=1) < _ALIKE].tolist()
    return [record for record in unlike if not any(read_stock(tree.text(root)) for root in nodes.roots(record))]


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


def stray_records(nodes: Nodes, decoded: Decoded) -> list[int]:
    return _after_comparison(nodes, decoded) or _unlike_tiles(nodes, decoded)
