"""Finds the running lines that inline markup cuts into pieces, as a search engine's highlights cut a title."""

import numpy as np

from rowsight.features.describe import Description
from rowsight.page.snapshot import Flag, Ints
from rowsight.page.tree import Atom, has_tag

_INLINE = ("#text", "b", "strong", "em", "i", "mark", "u", "sup", "sub", "font", "span")
_HIGHLIGHTED = ("#text", "b", "strong", "em", "mark")
_NAME_TAGS = ("h1", "h2", "h3", "h4", "h5", "h6", "a")


def line_pieces(description: Description) -> Ints:
    """The leaves of each block that is one line without a price, in which bare text goes on after other words."""
    tree = description.nodes.tree
    size, parent = len(tree), np.maximum(tree.parent, 0)
    is_words = (tree.atom == Atom.TEXT) & np.isnan(description.amounts[0, :size]) & ~tree.left_out
    breaks = (tree.flags & Flag.LINE_BEFORE.value > 0) & (np.arange(size) > parent + 1)
    bare = np.bincount(parent, is_words & has_tag(tree.snapshot, ("#text",))[tree.top], size)
    is_inline, is_highlighted = (
        np.bincount(parent, ~is_words | breaks | ~has_tag(tree.snapshot, tags)[tree.top], size) == 0
        for tags in (_INLINE, _HIGHLIGHTED)
    )
    is_line = is_inline & (bare > 1)
    # The highlighted word may come first or last. Then the lines that other records have in that place tell.
    column = description.nodes.graph.column[:size]
    is_line |= is_highlighted & (bare > 0) & np.isin(column, column[is_line])
    # A heading, a link or a block called a name may have its line broken by hand, with one `<br>`.
    is_named = description.feature("class.name")[:size] > 0
    is_named |= has_tag(tree.snapshot, _NAME_TAGS)[tree.node]
    is_line |= is_named & (bare == 2) & (tree.end - np.arange(size) == 3)
    return np.flatnonzero(is_line[parent])
