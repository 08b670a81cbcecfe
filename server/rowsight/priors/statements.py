"""Weighs a node as a field by what its text states.

The network ranks a record's nodes well, but knows a text only by its single words. So on a new site it often doubts
that a record has a rare field at all, although its best node says "In stock" or "Style: BA5208".
"""

import re
from collections.abc import Callable
from functools import lru_cache

import numpy as np

from rowsight.model.graph import Floats, Ints
from rowsight.page.tree import VisionTree
from rowsight.tables.kinds import DATE, MONEY, PERCENT, kind_of
from rowsight.tables.numbers import MEASURE
from rowsight.tables.ratings import counts_reviews, states_rating, sums_up_reviews
from rowsight.tables.stock import stated_stock
from rowsight.tables.wording import calls_brand, calls_code, calls_sku, read_sku

# Chosen on held-out folds.
_STATED, _UNMISTAKABLE, IMPLAUSIBLE = 4.0, 7.0, -12.0
# A node with a lower score, or a larger block, would not be chosen whatever it said, so it is not read.
HOPELESS, _MAX_NODES = -7.5, 6
_COUPON_REACH = 48
_COUPON = re.compile(r"\b(?:with|use|promo|coupon|discount) code:? \S+$", re.I)
_OPTION_LABEL = re.compile(r"(?:colou?r|size|farbe|größe|couleur|taille|talla|цвет|размер) ?[:：]", re.I)
_stated_stock = lru_cache(maxsize=1024)(stated_stock)


def text_before(tree: VisionTree, node: int) -> str:
    return tree.text(node - 1) if tree.is_leaf[node - 1] else ""


def as_availability(tree: VisionTree, node: int) -> float:
    return _STATED * bool(_stated_stock(tree.text(node)))


def as_sku(tree: VisionTree, node: int) -> float:
    text, before = tree.text(node), text_before(tree, node)
    code = read_sku(text)
    if code is None or _COUPON.search(f"{before[-_COUPON_REACH:]} {text}") or _OPTION_LABEL.fullmatch(before):
        return IMPLAUSIBLE
    has_digit = any(map(str.isdigit, code))
    readings = (text, f"{before} {text}") if code == text else (text,)
    if any(map(calls_sku, readings)):
        return _STATED * has_digit
    if any(map(calls_code, readings)):
        return 0.0
    if " " in code and not has_digit:
        return IMPLAUSIBLE
    return IMPLAUSIBLE if MEASURE.fullmatch(code) or kind_of(code) in (DATE, MONEY, PERCENT) else 0.0


def as_brand(tree: VisionTree, node: int) -> float:
    return _UNMISTAKABLE * calls_brand(tree.text(node))


def as_rating(tree: VisionTree, node: int) -> float:
    return _UNMISTAKABLE * states_rating(tree.text(node))


def as_review_count(tree: VisionTree, node: int) -> float:
    return _UNMISTAKABLE * counts_reviews(tree.text(node), text_before(tree, node))


def as_summary(tree: VisionTree, node: int) -> float:
    return _UNMISTAKABLE * sums_up_reviews(tree.text(node))


def weigh_wording(tree: VisionTree, weigh: Callable[[VisionTree, int], float], scores: Floats) -> Ints:
    """Returns the nodes that gained. What a visitor cannot see gains nothing."""
    nodes = np.flatnonzero((scores > HOPELESS) & (tree.end - np.arange(len(tree)) <= _MAX_NODES))
    weights = np.array([weigh(tree, node) for node in nodes.tolist()])
    weights = np.where(tree.hidden[nodes], np.minimum(weights, 0), weights)
    scores[nodes] += weights
    return nodes[weights > 0]
