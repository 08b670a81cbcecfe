"""The tree's nodes and the regroupings' spares as one set, with the relations that features and the field need."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from rowsight.errors import RowsightError
from rowsight.features.naming import Naming, mix
from rowsight.features.texts import Texts
from rowsight.model.graph import Floats, Graph
from rowsight.page.regroup import Regroupings, number_groups, propose, spread
from rowsight.page.snapshot import Ints
from rowsight.page.tree import Atom, Bools, VisionTree, count_before

MAX_NESTED_PAIRS = 20_000_000
"""Pairs of a node and a block around it. The largest real pages have a hundredth of this."""


@dataclass
class Nodes:
    """Arrays hold the tree's nodes, then the spares."""

    tree: VisionTree
    regroupings: Regroupings
    graph: Graph
    lead: Ints
    """A tree node itself; a spare's first member."""
    above: Ints
    """The parent; a spare's host; the root for the root."""
    elder: Ints
    younger: Ints
    """The siblings before and after; the node itself where it has none."""
    family: Ints
    """Numbers the nodes that have one path."""
    box: Floats
    """(4, nodes): left, top, width, height."""

    def __len__(self) -> int:
        return len(self.lead)

    def inside(self, nodes: Ints) -> Bools:
        """The tree nodes that any of these covers."""
        marks = np.zeros(len(self), np.float32)
        marks[nodes] = 1
        return self.graph.covered_by @ marks > 0

    def roots(self, node: int) -> list[int]:
        return [node] if node < len(self.tree) else self.regroupings.roots(node - len(self.tree))


def _cover(tree: VisionTree, regroupings: Regroupings) -> csr_array:
    roots = np.concatenate([np.arange(len(tree)), regroupings.members])
    sizes = tree.end[roots] - roots
    ends = count_before(sizes)
    if ends[-1] > MAX_NESTED_PAIRS:
        raise RowsightError(f"The page is too large and deep: over {MAX_NESTED_PAIRS:,} pairs of nested blocks.")
    row_ends = np.concatenate([ends[: len(tree)], ends[len(tree) + regroupings.start]])
    entries = np.ones(ends[-1], np.float32), spread(roots, sizes), row_ends
    return csr_array(entries, shape=(len(row_ends) - 1, len(tree)))


def _boxes(tree: VisionTree, regroupings: Regroupings) -> Floats:
    members, first = tree.box[regroupings.members], regroupings.start[:-1]
    corner = np.minimum.reduceat(members[:, :2], first)
    size = np.maximum.reduceat(members[:, :2] + members[:, 2:], first) - corner
    return np.concatenate([tree.box, np.hstack([corner, size])]).T.astype(np.float32, order="C")


def gather_nodes(tree: VisionTree, naming: Naming, texts: Texts) -> Nodes:
    look = naming.look + (tree.count(tree.atom == Atom.PICTURE) > 0)
    regroupings = propose(tree, look, naming.place, texts.is_money & (tree.atom == Atom.TEXT))
    size, group = len(tree), regroupings.group
    lead = np.concatenate([np.arange(size), regroupings.members[regroupings.start[:-1]]])
    above = np.concatenate([np.maximum(tree.parent, 0), regroupings.host[group]])
    index = np.arange(len(lead))
    following = np.concatenate([tree.end, index[size:] + 1])
    brood = np.concatenate([tree.parent, [-2], group + size, [-2]])
    has_next = np.flatnonzero(np.delete(brood, size)[:-1] == brood[following + (index >= size)])
    pairs = np.stack([has_next, following[has_next]])
    elder, younger = index.copy(), index.copy()
    younger[pairs[0]], elder[pairs[1]] = pairs[1], pairs[0]
    box = _boxes(tree, regroupings)
    stacked = box[1, pairs[1]] >= (box[1] + box[3] / 2)[pairs[0]]
    spare_key = mix(group)
    graph = Graph(
        parent=tree.parent,
        cover=_cover(tree, regroupings),
        host=regroupings.host,
        group=group,
        column=number_groups(np.concatenate([naming.column + tree.atom, spare_key]))[0],
        neighbours=(pairs[:, ~stacked], pairs[:, stacked]),
    )
    family = number_groups(np.concatenate([naming.path, spare_key]))[0]
    return Nodes(tree, regroupings, graph, lead, above, elder, younger, family, box)
