"""Looks again at the main list that was found, and changes the scores where it is plainly the wrong one."""

import numpy as np

from rowsight.features.describe import Description
from rowsight.model.decoding import Decoded
from rowsight.model.graph import Floats, Ints, Labels
from rowsight.model.sum_product import FORBIDDEN
from rowsight.page.snapshot import Flag
from rowsight.page.tree import Atom, has_tag
from rowsight.priors.strays import PRICED_SHARE, stray_records

# Chosen on held-out folds.
_FEWEST_PRODUCTS, _PROMOTED = 3, 5.0
_NOT_MUCH_LONGER = 2
_BESIDE = [
    "tag.in_aside",
    "tag.in_footer",
    "class.in_side",
    "class.in_menu",
    "class.in_related",
    "text.section_related",
]


def _outvoted_products(description: Description, decoded: Decoded, fields: list[str]) -> Ints:
    """The products in the page's body, if they lost to a menu, or to a few tiles without prices that follow them."""
    nodes, main = description.nodes, decoded.records[decoded.is_main]
    has = dict(zip(fields, (decoded.held > 0.5).T, strict=True))
    if (has["price"] | has["date"] | has["availability"])[decoded.is_main].any():
        return main[:0]
    is_beside = np.any([description.feature(name)[decoded.records] > 0 for name in _BESIDE], axis=0)
    products = np.bincount(decoded.region, has["price"] & has["image"] & ~is_beside)
    records = decoded.records[decoded.region == products.argmax()]
    if products.max() < max(_FEWEST_PRODUCTS, PRICED_SHARE * len(records)):
        return main[:0]
    opens_line = (nodes.tree.atom == Atom.TEXT) & (nodes.tree.flags & Flag.LINE_BEFORE.value > 0)
    is_menu = np.median(nodes.graph.cover[main] @ opens_line) <= 1 and not has["image"][decoded.is_main].any()
    is_appendix = nodes.lead[records[-1]] < nodes.lead[main[0]] and len(main) <= _NOT_MUCH_LONGER * len(records)
    return records if is_menu or is_appendix else main[:0]


def _split_definitions(description: Description, decoded: Decoded, fields: list[str]) -> Ints:
    """The terms and definitions of a `dl`, if each was taken for a record. They make one together."""
    tree, records = description.nodes.tree, decoded.records[decoded.is_main]
    if records.max() >= len(tree):
        return records[:0]
    is_term, is_definition = (has_tag(tree.snapshot, (tag,))[tree.top[records]] for tag in ("dt", "dd"))
    can_join = np.isin(records[::2], description.nodes.lead[len(tree) :])
    is_split = len(records) > 2 and (is_term[::2] & can_join).all() and is_definition[1::2].all()
    are_offers = (decoded.held[decoded.is_main, fields.index("price")] > 0.5).all()
    return records if is_split and not are_offers else records[:0]


def reconsider(description: Description, labels: Labels, fields: list[str], decoded: Decoded, scores: Floats) -> bool:
    """Whether the scores were changed, so that the tree must be chosen again."""
    nodes, is_main = description.nodes, scores[:, labels.main_record]
    if decoded.kind != "list" or not decoded.is_main.any():
        return False
    if len(products := _outvoted_products(description, decoded, fields)):
        is_main[~nodes.inside(products)[nodes.lead]] = FORBIDDEN
        is_main[products] = np.maximum(is_main[products], _PROMOTED)
    elif len(halves := _split_definitions(description, decoded, fields)):
        scores[np.flatnonzero(nodes.inside(halves)), labels.record] = FORBIDDEN
    elif strays := stray_records(description, decoded, fields):
        is_main[nodes.inside(np.array(strays))[nodes.lead]] = FORBIDDEN
    else:
        return False
    return True
