"""Weighs a node as a field by the value that it would give.

The network ranks a record's nodes well, but knows a text only by its single words. So on a new site it often doubts
that a record has a rare field at all, although its best node says "In stock" or "Style: BA5208".
"""

import re
from collections.abc import Callable
from functools import lru_cache

import numpy as np

from rowsight.features.nodes import Nodes
from rowsight.model.graph import Floats, Ints, Labels
from rowsight.page.tree import VisionTree, has_tag, inherit
from rowsight.priors.headings import other_amounts
from rowsight.priors.notices import is_notice
from rowsight.tables.kinds import DATE, MONEY, PERCENT, kind_of
from rowsight.tables.numbers import MEASURE
from rowsight.tables.ratings import sums_up_reviews
from rowsight.tables.stock import stated_stock
from rowsight.tables.wording import calls_code, calls_sku, is_barcode, read_sku

# Chosen on held-out folds.
_STATED, _IMPLAUSIBLE = 4.0, -12.0
_BARCODE_COST = 4.0
_SHARED_BY, _SHARED_TRUST = 10, 0.5
_THUMBNAIL, _LARGE, _THUMBNAIL_COST = 160, 240, 6.0
# A node with a lower score, or a larger block, would not be chosen whatever it said, so it is not read.
_HOPELESS, _MAX_NODES = -7.5, 6
_DESCRIPTIONS_READ = 6
_COUPON_REACH = 48
_COUPON = re.compile(r"\b(?:with|use|promo|coupon|discount) code:? \S+$", re.I)


@lru_cache(maxsize=1024)
def _as_availability(text: str) -> float:
    return _STATED if stated_stock(text) else 0.0


def _as_sku(text: str, before: str) -> float:
    code = read_sku(text)
    if code is None or _COUPON.search(f"{before[-_COUPON_REACH:]} {text}"):
        return _IMPLAUSIBLE
    has_digit = any(map(str.isdigit, code))
    readings = (text, f"{before} {text}") if code == text else (text,)
    if any(map(calls_sku, readings)):
        return _STATED * has_digit
    if any(map(calls_code, readings)):
        return 0.0
    if " " in code and not has_digit:
        return _IMPLAUSIBLE
    return _IMPLAUSIBLE if MEASURE.fullmatch(code) or kind_of(code) in (DATE, MONEY, PERCENT) else 0.0


def _before(tree: VisionTree, node: int) -> str:
    return tree.text(node - 1) if tree.is_leaf[node - 1] else ""


def _as_summary(tree: VisionTree, node: int) -> float:
    return _STATED * sums_up_reviews(tree.text(node))


_WORDINGS: dict[str, Callable[[VisionTree, int], float]] = {
    "rating": _as_summary,
    "review_count": _as_summary,
    "availability": lambda tree, node: _as_availability(tree.text(node)),
    "sku": lambda tree, node: _as_sku(tree.text(node), _before(tree, node)),
}


def _weigh_wording(tree: VisionTree, field: str, scores: Floats) -> Ints:
    """Returns the nodes that gained. What a visitor cannot see gains nothing."""
    nodes = np.flatnonzero((scores > _HOPELESS) & (tree.end - np.arange(len(tree)) <= _MAX_NODES))
    weights = np.array([_WORDINGS[field](tree, node) for node in nodes.tolist()])
    weights = np.where(tree.hidden[nodes], np.minimum(weights, 0), weights)
    scores[nodes] += weights
    return nodes[weights > 0]


def _doubt_barcodes(tree: VisionTree, stated: Ints, scores: Floats) -> None:
    """A barcode is the SKU only where the shop calls no other code its own."""
    if len(stated):
        own = stated[scores[stated].argmax()]
        for node in np.flatnonzero(scores > scores[own] - _BARCODE_COST).tolist():
            text = tree.text(node)
            if node != own and (is_barcode(text) or is_barcode(f"{_before(tree, node)} {text}")):
                scores[own], scores[node] = max(scores[own], scores[node]), _IMPLAUSIBLE


def _doubt_variants(nodes: Nodes, stated: Ints, scores: Floats) -> None:
    """Stock that each of several like blocks states, or an option as in "Red: sold out", is not the product's."""
    tree, snapshot, column = nodes.tree, nodes.tree.snapshot, nodes.graph.column[stated]
    for alike in (stated[column == each] for each in np.unique(column)):
        if len(alike) > 1 and len({tree.text(block) for block in tree.parent[alike].tolist()}) > 1:
            scores[alike] = _IMPLAUSIBLE
    roles = [snapshot.string_index.get(role, -1) for role in ("radio", "option")]
    is_option = has_tag(snapshot, ("label",)) | np.isin(snapshot.attribute_column("role"), roles)
    option = inherit(snapshot, is_option * np.arange(len(is_option)))[tree.node]
    for node in np.flatnonzero((scores > _HOPELESS) & (option > 0)).tolist():
        if not stated_stock(tree.text(tree.of_snapshot[option[node]])):
            scores[node] = _IMPLAUSIBLE


def _doubt_shared(tree: VisionTree, field: str, scores: Floats) -> None:
    """A link or picture that many records share, such as a badge, gives way to a record's own, but not to a gap."""
    index = tree.link_index * tree.is_leaf if field == "link" else tree.picture_index
    used = index[index > 0]
    if field == "link":
        # One link often wraps all the leaves of a card.
        used = used[np.diff(used, prepend=0) != 0]
    is_shared = np.bincount(used, minlength=index.max() + 1)[index] >= _SHARED_BY
    scores[is_shared & (scores > 0)] *= _SHARED_TRUST


def _doubt_thumbnails(tree: VisionTree, scores: Floats) -> None:
    """A page's own picture is no thumbnail if a large one in view is likely too."""
    width, height = tree.box[:, 2:].T
    is_large = tree.is_photo & ~tree.hidden & (np.minimum(width, height) >= _LARGE)
    if (best := scores[is_large].max(initial=0)) > 0:
        is_small = (width > 0) & (np.maximum(width, height) < _THUMBNAIL)
        scores[is_small] = scores[is_small].clip(max=best - _THUMBNAIL_COST)


def _doubt_notices(tree: VisionTree, scores: Floats) -> None:
    likeliest = np.argsort(-scores)[:_DESCRIPTIONS_READ]
    scores[[node for node in likeliest.tolist() if is_notice(tree.text(node))]] += _IMPLAUSIBLE


def weigh_values(nodes: Nodes, labels: Labels, fields: list[str], kind: str, scores: Floats) -> None:
    tree = nodes.tree
    listed, own = (
        dict(zip(fields, scores[: len(tree), part].T, strict=True)) for part in (labels.field, labels.own_field)
    )
    for field in ("availability", "sku"):
        _weigh_wording(tree, field, listed[field])
    for field in ("link", "image"):
        _doubt_shared(tree, field, listed[field])
    if kind == "list":
        listed["price"][other_amounts(nodes, listed["price"])] = _IMPLAUSIBLE
    elif kind == "detail":
        _doubt_barcodes(tree, _weigh_wording(tree, "sku", own["sku"]), own["sku"])
        _doubt_variants(nodes, _weigh_wording(tree, "availability", own["availability"]), own["availability"])
        _doubt_thumbnails(tree, own["image"])
        _doubt_notices(tree, own["description"])
        for field in ("rating", "review_count"):
            _weigh_wording(tree, field, own[field])
