"""Finds the running lines that inline markup cuts into pieces, as a search engine's highlights cut a title."""

import numpy as np

from rowsight.features.describe import Description
from rowsight.page.snapshot import Flag, Ints
from rowsight.page.tree import Atom, has_tag

_INLINE = ("#text", "b", "strong", "em", "i", "mark", "u", "sup", "sub", "font", "span")


def line_pieces(description: Description) -> Ints:
    """The leaves of each block that is one line without a price, in which bare text goes on after other words."""
    tree = description.nodes.tree
    size, parent = len(tree), np.maximum(tree.parent, 0)
    is_price = ~np.isnan(description.amounts[0, :size])
    breaks = (tree.flags & Flag.LINE_BEFORE.value > 0) & (np.arange(size) > parent + 1)
    fits = (tree.atom == Atom.TEXT) & has_tag(tree.snapshot, _INLINE)[tree.top] & ~(breaks | is_price | tree.hidden)
    is_bare = has_tag(tree.snapshot, ("#text",))[tree.top]
    is_line = (np.bincount(parent, is_bare, size) > 1) & (np.bincount(parent, ~fits, size) == 0)
    return np.flatnonzero(is_line[parent])
