"""Finds the tiles that stand among a list's products and are none: banners, categories, adverts."""

import numpy as np

from rowsight.features.nodes import Nodes
from rowsight.model.decoding import Decoded
from rowsight.model.graph import Ints
from rowsight.tables.numbers import plain_digits
from rowsight.tables.prices import choose_price

_NAME, _PRICE = 0, 1
# Chosen on held-out folds.
_PRICED_SHARE, _ALIKE = 0.7, 0.8


def stray_records(nodes: Nodes, decoded: Decoded) -> Ints:
    """The main records that differ from the priced ones thrice: no price, the name elsewhere, another design.

    A product that merely lacks its price is built like the rest, and stays.
    """
    graph, main = nodes.graph, np.flatnonzero(decoded.is_main)
    records, name_column = decoded.records[main], graph.column[decoded.nodes[main, _NAME]]
    is_priced = decoded.held[main, _PRICE] > 0.5
    # A banner's "Save up to $500" passes for a price. Only the few records with an unusual name are read for that.
    is_unusual = np.bincount(name_column)[name_column] < (1 - _PRICED_SHARE) * len(main)
    for place in np.flatnonzero(is_priced & is_unusual).tolist():
        is_priced[place] = choose_price(plain_digits(nodes.tree.text(decoded.nodes[main[place], _PRICE]))) is not None
    if graph.design is None or is_priced.all() or is_priced.mean() < _PRICED_SHARE:
        return records[:0]
    doubtful = records[~is_priced & ~np.isin(name_column, name_column[is_priced])]
    # The last part of a design is its price.
    own, usual = (graph.design[blocks, :-1] for blocks in (doubtful, records[is_priced]))
    cosines = own @ usual.T / np.outer(np.linalg.norm(own, axis=1), np.linalg.norm(usual, axis=1))
    return doubtful[cosines.max(axis=1) < _ALIKE]
