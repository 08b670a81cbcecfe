"""Finds the running lines that inline markup cuts into pieces, as a search engine's highlights cut a title."""

import numpy as np

from rowsight.features.describe import Description
from rowsight.page.snapshot import Flag, Ints
from rowsight.page.tree import Atom, has_tag

_INLINE = ("#text", "b", "strong", "em", "i", "mark", "u", "sup", "sub", "font", "span")
_NAME_TAGS = ("h1", "h2", "h3", "h4", "h5", "h6", "a")


def line_pieces(description: Description) -> Ints:
    """The leaves of each block that is one line without a price, in which bare text goes on after other words."""
    tree = description.nodes.tree
    size, parent = len(tree), np.maximum(tree.parent, 0)
    is_price = ~np.isnan(description.amounts[0, :size])
    breaks = (tree.flags & Flag.LINE_BEFORE.value > 0) & (np.arange(size) > parent + 1)
    fits = (tree.atom == Atom.TEXT) & has_tag(tree.snapshot, _INLINE)[tree.top] & ~(breaks | is_price | tree.hidden)
    is_bare = has_tag(tree.snapshot, ("#text",))[tree.top]
    is_line = (np.bincount(parent, is_bare, size) > 1) & (np.bincount(parent, ~fits, size) == 0)
    # A heading, a link or a block called a name may have its line broken by hand, with one `<br>`.
    is_named = description.observation.features[:size, description.names.index("class.name")] > 0
    is_named |= has_tag(tree.snapshot, _NAME_TAGS)[tree.node]
    is_pair = (np.bincount(parent, is_bare & ~(is_price | tree.hidden), size) == 2) & (tree.end - np.arange(size) == 3)
    return np.flatnonzero((is_line | (is_pair & is_named))[parent])
