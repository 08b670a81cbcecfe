"""Where amounts compete to be a record's price, the words on their lines decide.

The network sees that a word such as "off" or "now" is near, but not which amount it is about.
"""

from itertools import permutations

import numpy as np

from rowsight.features.describe import Description
from rowsight.model.graph import Floats, Ints
from rowsight.page.snapshot import Flag
from rowsight.page.tree import VisionTree
from rowsight.priors.statements import text_before
from rowsight.tables.numbers import plain_digits
from rowsight.tables.prices import Purpose, find_amounts

# Chosen on held-out folds.
_MARGIN = 4.0
_APART, _MOST_RIVALS, _LINE_NODES = 12, 6, 8


def _line(tree: VisionTree, node: int, prices_held: Ints) -> int:
    """The widest block around a price that is one short line and holds no other."""
    while (block := int(tree.parent[node])) > 0 and prices_held[block] == 1 and tree.end[block] - block <= _LINE_NODES:
        if any(tree.flags[leaf] & Flag.LINE_BEFORE.value for leaf in tree.text_leaves(block)[1:]):
            break
        node = block
    return node


def _purpose(tree: VisionTree, line: int) -> Purpose:
    label = text_before(tree, line)
    # Without a colon, a word such as "shipping" may as well end the amount before.
    is_label = label.lower().endswith((":", "：", "price")) and not any(map(str.isdigit, label))
    amounts = find_amounts(plain_digits(f"{label * is_label} {tree.text(line)}".lstrip()))
    return amounts[0].purpose if len(amounts) == 1 else Purpose.PLAIN


def _gives_way(own: Purpose, rival: Purpose, is_higher: bool) -> bool:
    return rival <= Purpose.PLAIN and own > rival and (is_higher or own in (Purpose.RATE, Purpose.ASIDE))


def weigh_rivals(description: Description, name: Floats, price: Floats, regular: Floats) -> None:
    """Changes the tree nodes' scores as price and regular price. An amount gives way to another, never to a gap."""
    tree = description.nodes.tree
    is_price = description.feature("text.is_price")[: len(tree)] > 0
    prices = np.flatnonzero(is_price)
    number, amount = description.amounts[:, : len(tree)]
    likely = np.flatnonzero((price > 0) & ~np.isnan(number))
    best = np.zeros(len(prices))
    np.maximum.at(best, number[likely].astype(int), price[likely])
    places = prices[best > 0]
    best = best[best > 0]
    # A name between two amounts shows that they belong to two records.
    parted = (np.diff(places) > _APART) | (np.diff(np.cumsum(name > 0)[places]) > 0)
    group = np.append(0, np.cumsum(parted))[: len(places)]
    contested = np.unique(group[1:][~parted & (np.diff(amount[places]) != 0)])
    prices_held = tree.count(is_price)
    for members in (np.flatnonzero(group == each) for each in contested):
        if len(members) > _MOST_RIVALS:
            continue
        # A twin for screen readers often has the words that the shown amount lacks.
        called: dict[float, set[Purpose]] = {}
        for node in places[members].tolist():
            called.setdefault(amount[node], set()).add(_purpose(tree, _line(tree, node, prices_held)))
        purpose = {value: min(said - {Purpose.PLAIN}, default=Purpose.PLAIN) for value, said in called.items()}
        for own, rival in permutations(members.tolist(), 2):
            value, other = amount[places[[own, rival]]]
            if _gives_way(purpose[value], purpose[other], value > other):
                nodes = likely[number[likely] == number[places[own]]]
                if purpose[value] in (Purpose.PLAIN, Purpose.FORMER):
                    regular[nodes] = np.maximum(regular[nodes], price[nodes].clip(max=_MARGIN))
                price[nodes] = price[nodes].clip(max=best[members][amount[places[members]] == other].max() - _MARGIN)
