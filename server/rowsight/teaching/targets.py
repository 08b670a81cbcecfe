"""What the picker offers under the pointer. Of the targets there, it proposes the one with the highest rank."""

from typing import TypedDict

import numpy as np

from rowsight.model.graph import Floats
from rowsight.page.snapshot import Flag
from rowsight.page.tree import Atom
from rowsight.tables.kinds import NUMBER, kind_of
from rowsight.teaching.page import Page

# Nobody points at a single value of more nodes than this, but on a detail page a description can be.
_LARGEST_VALUE = 200


class Target(TypedDict):
    nodes: list[int]
    """Snapshot nodes."""
    rank: float
    stop: bool
    """The keyboard steps from one of these to the next."""


def record_ranks(page: Page) -> Floats:
    """How well each node would do as a record: by the model, if it repeats and has more than one part."""
    nodes = page.nodes
    kin = np.bincount(nodes.family)[nodes.family]
    siblings = np.bincount(key := np.unique(nodes.family * len(nodes) + nodes.above, return_inverse=True)[1])[key]
    ranks = page.worth - 20 * (kin == 1) - 10 * (page.traits.leaves == 1) + 2 * np.log(np.minimum(siblings, 8))
    ranks[0] = -np.inf
    return ranks


def record_around(page: Page, node: int) -> int:
    """The best record among the nodes that hold a tree node."""
    around = page.nodes.graph.covered_by.tocsr()[[node]].indices
    return int(around[record_ranks(page)[around].argmax()])


def record_targets(page: Page) -> list[Target]:
    tree, nodes, ranks = page.tree, page.nodes, record_ranks(page)
    cover, best = nodes.graph.cover, np.full(len(tree), -np.inf)
    owner = np.repeat(np.arange(len(nodes)), np.diff(cover.indptr))
    np.maximum.at(best, cover.indices, ranks[owner])
    seen = (tree.is_leaf & ~tree.hidden)[cover.indices]
    proposed = np.bincount(owner, seen & (best[cover.indices] == ranks[owner]), len(nodes))
    stops = 2 * proposed > np.bincount(owner, seen, len(nodes))
    repeats = np.bincount(nodes.family)[nodes.family] > 1
    top = page.reader.view.top
    return [
        Target(nodes=[top[root] for root in nodes.roots(node)], rank=round(ranks[node], 2), stop=bool(stops[node]))
        for node in range(1, len(nodes))
        if repeats[node] or page.traits.leaves[node] > 1
    ]


def value_targets(page: Page, rows: list[int], column: str) -> list[Target]:
    """The visible nodes in the rows. Those that would give the column a value rank first."""
    view, targets = page.reader.view, []
    for node in page.traits.covered(rows)[0].tolist():
        # A picture may be in the middle of fading in, or wait under another one.
        if node and (not view.hidden[node] or view.pictures[node]) and view.end[node] - node <= _LARGEST_VALUE:
            rank = _value_rank(page, node, column) - view.hidden[node]
            targets.append(Target(nodes=[view.node[node]], rank=rank, stop=rank >= 2))
    return targets


def _value_rank(page: Page, node: int, column: str) -> int:
    view = page.reader.view
    atom, inside = view.atom[node], range(node + 1, view.end[node])
    if column in ("image", "link"):
        return 2 if atom != Atom.BLOCK and page.reader.read(column, node) else 0
    if atom == Atom.TEXT:
        if not column.endswith("price"):
            return 2
        money = page.reader.money("price", node)
        return 2 if money and (money.sign or kind_of(view.texts[node]) == NUMBER) else 1
    if atom != Atom.BLOCK:
        return 1 if atom == Atom.PICTURE or view.text(node) else -1
    # A name in which a search has marked some words is one value.
    is_line = all(view.texts[leaf] for leaf in inside) and not any(view.flags[i] & Flag.LINE_BEFORE for i in inside[1:])
    is_running = is_line and any(view.snapshot.tag_name(view.top[leaf]) == "#text" for leaf in inside)
    is_running &= len({view.links[leaf] for leaf in inside}) == 1
    return 3 if is_running and column in ("name", "description") else 0
