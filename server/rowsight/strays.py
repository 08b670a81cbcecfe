"""Finds the tiles that stand among a list's products and are none: banners, categories, adverts."""

import numpy as np

from rowsight.model.decoding import Decoded
from rowsight.model.graph import Graph, Ints

_NAME, _PRICE = 0, 1
# Chosen on held-out folds.
_PRICED_SHARE, _ALIKE = 0.7, 0.8


def stray_records(graph: Graph, decoded: Decoded) -> Ints:
    """The main records that differ from the priced ones thrice: no price, the name elsewhere, another design.

    A product that merely lacks its price is built like the rest, and stays.
    """
    main = np.flatnonzero(decoded.is_main)
    records, is_priced = decoded.records[main], decoded.held[main, _PRICE] > 0.5
    if graph.design is None or is_priced.all() or is_priced.mean() < _PRICED_SHARE:
        return records[:0]
    name_column = graph.column[decoded.nodes[main, _NAME]]
    doubtful = records[~is_priced & ~np.isin(name_column, name_column[is_priced])]
    # The last part of a design is its price.
    own, usual = (graph.design[nodes, :-1] for nodes in (doubtful, records[is_priced]))
    cosines = own @ usual.T / np.outer(np.linalg.norm(own, axis=1), np.linalg.norm(usual, axis=1))
    return doubtful[cosines.max(axis=1) < _ALIKE]
