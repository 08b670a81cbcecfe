"""The shape of one page's random field, and the labels that its nodes can take."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array, csr_array

Ints = NDArray[np.int64]
Floats = NDArray[np.floating]

KINDS = ("list", "detail", "none")
# The page's own record holds these fields, its price and regular price, in one block without other records. The rest
# lie anywhere: one page in ten has a list of suggestions or variants in the block that joins its name and its price.
PRICES = slice(1, 3)


class Labels:
    """Columns of a (nodes, labels) array of scores or probabilities. Each is a statement that is true or false."""

    def __init__(self, fields: int) -> None:
        self.fields = fields
        self.field = slice(0, fields)
        """The node is this field of the list record around it."""
        self.own_field = slice(fields, 2 * fields)
        """The node is this field of a detail page's own record."""
        self.record = 2 * fields
        self.paired = slice(0, self.record + 1)
        """The labels above, which also interact between neighbours and within aligned columns."""
        self.holds = slice(self.record + 1, self.record + 1 + fields)
        """The node is a record and contains this field."""
        first = self.holds.stop
        self.main_record, self.main_region, self.related_region, self.own_block, self.regrouped = range(
            first, first + 5
        )
        self.kind = slice(first + 5, first + 5 + len(KINDS))
        """At the root only."""
        self.count = self.kind.stop


@dataclass
class Levels:
    """The tree's nodes ordered for a pass from the leaves up: all leaves, then blocks, deepest first."""

    order: Ints
    steps: list[tuple[slice, slice, Ints]]
    """(a level, the nodes that hold its parents, where in those each of its three channels is added)."""


@dataclass
class Graph:
    """Tree nodes come first, in document order, then the spare nodes of all regroupings."""

    parent: Ints
    """Of the tree nodes; -1 at the root."""
    cover: csr_array
    """(nodes, tree nodes): 1 where the second lies in the first or is the first."""
    host: Ints
    """The tree node that each regrouping is an alternative for."""
    group: Ints
    """Each spare's regrouping."""
    column: Ints
    """Nodes with one number are aligned: they have the same place in repeated blocks."""
    neighbours: tuple[Ints, Ints]
    """(2, pairs) of siblings that lie side by side, and of those that lie one above the other."""
    design: Floats | None = None
    """(nodes, any): vectors that point the same way for nodes built alike. A longer one has more say."""

    def __len__(self) -> int:
        return len(self.column)

    @cached_property
    def covered_by(self) -> csc_array:
        return self.cover.T

    @cached_property
    def depth(self) -> Ints:
        return np.bincount(self.cover.indices[: self.cover.indptr[len(self.parent)]]) - 1

    @cached_property
    def ancestors(self) -> list[Ints]:
        """Entry k holds each tree node's ancestor 2**k steps up. Past the root it is -1, as is a last, extra entry."""
        jumps = [np.append(self.parent, -1)]
        for _ in range(1, int(self.depth.max()).bit_length()):
            jumps.append(jumps[-1][jumps[-1]])
        return jumps

    def nearest(self, marks: NDArray[np.bool_]) -> Ints:
        """Along the last axis: the smallest marked tree node that is or holds each one; else the root."""
        size = len(self.parent)
        found = np.zeros((*marks.shape[:-1], size + 1), np.int64)
        found[..., :size] = np.arange(size) * marks
        for jump in self.ancestors:
            np.maximum(found, found[..., jump], out=found)
        return found[..., :size]

    @cached_property
    def levels(self) -> Levels:
        is_block = np.diff(self.cover.indptr[: len(self.parent) + 1]) > 1
        is_block[0] = True
        level = np.where(is_block, self.depth[is_block].max() + 1 - self.depth, 0)
        order = np.argsort(level.astype(np.int16), kind="stable")
        bounds = [0, *np.bincount(level).cumsum().tolist()]
        place = np.empty_like(order)
        place[order] = np.arange(len(order))
        targets = (3 * place[self.parent[order], None] + np.arange(3)).ravel()
        steps: list[tuple[slice, slice, Ints]] = []
        for low, high, above in zip(bounds, bounds[1:], bounds[2:], strict=False):
            parents = slice(high, above if steps else len(order))
            steps.append((slice(low, high), parents, targets[3 * low : 3 * high] - 3 * high))
        return Levels(order, steps)

    @cached_property
    def _column_members(self) -> tuple[csc_array, Floats]:
        size = np.bincount(self.column)
        weights = (1 / size).astype(np.float32)[self.column]
        members = csc_array((weights, self.column, np.arange(len(self) + 1)), shape=(len(size), len(self)))
        return members, (size[self.column, None] > 1).astype(np.float32)

    @property
    def aligned(self) -> Floats:
        """(nodes, 1): 1 where a node's column has other members."""
        return self._column_members[1]

    def column_mean(self, values: Floats) -> Floats:
        """Each node's row becomes its column's mean. As a matrix this is symmetric."""
        return (self._column_members[0] @ values).take(self.column, axis=0)
