"""Where amounts compete to be a record's price, the words on their lines decide.

The network sees that a word such as "off" or "now" is near, but not which amount it is about.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import permutations

import numpy as np

from rowsight.features.describe import Description
from rowsight.model.graph import Floats, Ints
from rowsight.page.snapshot import Flag
from rowsight.page.tree import Atom, Bools, VisionTree
from rowsight.priors.statements import text_before
from rowsight.tables.numbers import plain_digits
from rowsight.tables.prices import STRUCK, Purpose, find_amounts, is_bare

# Chosen on held-out folds.
_MARGIN, _DEEPEST_CUT = 4.0, 0.3
_APART, _MOST_RIVALS, _LINE_NODES = 12, 6, 8
# How far the network may prefer an amount that still gives way to a plain one.
_OVERRULED = {Purpose.RATE: 0.0, Purpose.FORMER: 5.0, Purpose.ASIDE: 5.0}


@dataclass
class _Rival:
    """One amount, with the twins that repeat it for screen readers. They often have the words that it lacks."""

    nodes: list[int] = field(default_factory=list)
    called: set[Purpose] = field(default_factory=set)
    signs: set[str] = field(default_factory=set)
    is_bare: bool = False
    """One of its lines holds nothing but the amount and a label such as "Now"."""
    score: float = 0

    @property
    def purpose(self) -> Purpose:
        return min(self.called - {Purpose.PLAIN}, default=Purpose.PLAIN)

    def read(self, line: str, follows_words: bool) -> None:
        if len(amounts := find_amounts(line)) == 1:
            purpose, bare = amounts[0].purpose, is_bare(line)
            self.is_bare |= bare
            self.signs.add(amounts[0].sign)
            # "Subscribe now $52" offers something else, as does "Now $52" under "Refurbished".
            if (bare and not (follows_words and purpose == Purpose.NOW)) or purpose in (Purpose.RATE, Purpose.ASIDE):
                self.called.add(purpose)


def _line(tree: VisionTree, node: int, prices_held: Ints) -> tuple[str, int]:
    """The text of the widest one-line block around a price that holds no other, with its label, and where it starts."""
    mark = STRUCK * bool(tree.flags[tree.text_leaves(node)[-1]] & Flag.STRUCK.value)
    while (block := int(tree.parent[node])) > 0 and prices_held[block] == 1 and tree.end[block] - block <= _LINE_NODES:
        if any(tree.flags[leaf] & Flag.LINE_BEFORE.value for leaf in tree.text_leaves(block)[1:]):
            break
        node = block
    label = text_before(tree, node)
    # Without a colon, a word such as "shipping" may as well end the amount before.
    is_label = label.lower().endswith((":", "：", "price")) and not any(map(str.isdigit, label))
    return mark + plain_digits(f"{label * is_label} {tree.text(node)}".lstrip()), node - is_label


def _follows_words(tree: VisionTree, start: int, name: Floats, is_price: Bools) -> bool:
    """Whether the last text before a line is neither a name nor an amount."""
    leaf = next((leaf for leaf in range(start - 1, max(start - _APART, 0), -1) if tree.atom[leaf] == Atom.TEXT), 0)
    return leaf > 0 and name[leaf] <= 0 and not is_price[leaf]


def _contests(description: Description, name: Floats, price: Floats) -> Iterator[dict[float, _Rival]]:
    """The likely prices that stand together and differ, by their amounts."""
    tree = description.nodes.tree
    is_price = description.feature("text.is_price")[: len(tree)] > 0
    number, amount = description.amounts[:, : len(tree)]
    shows_price, prices_held = ~np.isnan(number), tree.count(is_price)
    likely = np.flatnonzero((price > 0) & shows_price)
    numbers, first = np.unique(number[likely].astype(int), return_index=True)
    places, edges = np.flatnonzero(is_price)[numbers], [*first.tolist(), len(likely)]
    # A name between two amounts shows that they belong to two records.
    parted = (np.diff(places) > _APART) | (np.diff(np.cumsum(name > 0)[places]) > 0)
    starts = [0, *(np.flatnonzero(parted) + 1).tolist(), len(places)]
    for group in np.unique(np.cumsum(parted)[~parted & (np.diff(amount[places]) != 0)]).tolist():
        if len(members := range(starts[group], starts[group + 1])) > _MOST_RIVALS:
            continue
        rivals: dict[float, _Rival] = defaultdict(_Rival)
        for member in members:
            rival = rivals[amount[places[member]]]
            rival.nodes += likely[edges[member] : edges[member + 1]].tolist()
            rival.score = float(price[rival.nodes].max())
            line, start = _line(tree, int(places[member]), prices_held)
            rival.read(line, _follows_words(tree, start, name, shows_price))
        yield rivals


def _gives_way(own: _Rival, other: _Rival, ratio: float) -> bool:
    """`ratio` is the other amount over its own."""
    if other.purpose > Purpose.PLAIN or own.purpose <= other.purpose or own.signs.isdisjoint(other.signs):
        return False
    is_close = own.score - other.score < _OVERRULED.get(own.purpose, 0)
    if own.purpose in (Purpose.RATE, Purpose.ASIDE):
        return is_close and ratio > 1
    return own.is_bare and other.is_bare and _DEEPEST_CUT < ratio < 1 and (is_close or other.purpose == Purpose.NOW)


def weigh_rivals(description: Description, name: Floats, price: Floats, regular: Floats) -> None:
    """Changes the tree nodes' scores as price and regular price. An amount gives way to another, never to a gap."""
    for rivals in _contests(description, name, price):
        for (amount, own), (other_amount, other) in permutations(rivals.items(), 2):
            if amount and _gives_way(own, other, other_amount / amount):
                if other_amount < amount:
                    regular[own.nodes] = np.maximum(regular[own.nodes], min(own.score, _MARGIN))
                price[own.nodes] = np.minimum(price[own.nodes], other.score - _MARGIN)
