"""Columns that start from pictures without a price, and take whatever is aligned with each picture.

They need no rows of equally many cells, so they also run through one flat grid, several sections, spanning cells and a
last band that is not full.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from rowsight.page.snapshot import Ints
from rowsight.page.tree import Bools, VisionTree, common_block, has_tag

Line = dict[int, int]
"""By column, the tree node of each cell."""

# Each card of a list may have a gallery, so only the first few rows of a kind are tried.
_TRIED_OF_A_KIND, _TRIED = 2, 12
_MAX_CELLS = 2000
_SLACK = 2


class _Page:
    def __init__(self, tree: VisionTree, place: Ints, is_money: Bools) -> None:
        self.tree, self.place = tree, place
        self.has_photo, self.has_money = tree.count(tree.is_photo) > 0, tree.count(is_money) > 0
        self.photos = np.flatnonzero(tree.is_photo)

    def scope(self, rows: Ints) -> Ints:
        """The block in which each row's columns are sought: itself if it has prices, or else the second around it."""
        above = self.tree.parent.clip(0)
        return np.where(self.has_money[rows], rows, above[above[rows]])

    def picture_rows(self) -> Iterator[tuple[int, Ints]]:
        """Blocks with several children that have a picture and no price, and those children."""
        tree = self.tree
        cells = np.flatnonzero((self.has_photo & ~self.has_money)[1:]) + 1
        rows = np.flatnonzero(np.bincount(tree.parent[cells]) > 1)
        rows = rows[self.has_money[self.scope(rows)]]
        elements, tried = tree.node[rows], Counter[tuple[int, int]]()
        kinds = zip(
            tree.snapshot.depth[elements].tolist(), tree.snapshot.columns["classes"][elements].tolist(), strict=True
        )
        for row, kind in zip(rows.tolist(), kinds, strict=True):
            if tried[kind] < _TRIED_OF_A_KIND and tried.total() < _TRIED:
                tried[kind] += 1
                yield row, cells[tree.parent[cells] == row]

    def aligned(self, pictures: Ints, elements: slice) -> Bools:
        """(elements, columns): by their boxes where the pictures lie side by side, and else by kind and place."""
        snapshot = self.tree.snapshot
        box, classes = snapshot.columns["box"], snapshot.columns["classes"]
        left, top, _, height = box[pictures].T
        if left[1] != left[0]:
            edges = box[pictures[top < top[0] + height[0]], ::2]
            return (np.abs(box[elements, None, ::2] - edges) <= _SLACK).all(axis=2)
        kind = np.where(has_tag(snapshot, ("td", "th")), -snapshot.depth, classes)
        is_like = (kind[elements, None] == kind[pictures]) & (kind[pictures] != 0)
        # Places are shifted in a row with another number of cells, unless that is a last band without headings.
        parent = snapshot.columns["parent"]
        width = np.bincount(parent[1:], minlength=len(parent))[parent]
        lacking = width[pictures[0]] - width[elements, None]
        may_lack = self.place[pictures[0]] == 0 and not snapshot.attribute_column("rowspan")[elements].any()
        is_like &= (lacking == 0) | ((lacking > 0) & may_lack)
        return is_like & (self.place[elements, None] == self.place[pictures])

    def lines(self, row: int, cells: Ints) -> list[Line]:
        tree = self.tree
        first = tree.node[self.scope(np.array(row))]
        elements, columns = np.nonzero(self.aligned(tree.top[cells], slice(first, tree.snapshot.end[first])))
        if len(elements) > _MAX_CELLS:
            return []
        lines: list[Line] = []
        free, last = 0, len(cells)
        for node, column in zip(tree.of_snapshot[first + elements].tolist(), columns.tolist(), strict=True):
            if node >= free and not node <= row < tree.end[node]:
                if column <= last:
                    lines.append({})
                lines[-1][column], free, last = node, tree.end[node], column
        return lines

    def _photo_side(self, node: int) -> int:
        if not self.has_photo[node]:
            return -1
        return int(self.tree.box[self.photos[np.searchsorted(self.photos, node)], 2:].max())

    def bands(self, lines: list[Line], picture: int) -> list[list[Line]]:
        """A line of such large pictures opens a band of further records, if prices follow it."""
        side = self._photo_side(picture)
        is_pictured = [any(2 * self._photo_side(node) >= side for node in line.values()) for line in lines]
        is_priced = [any(self.has_money[node] for node in line.values()) for line in lines]
        # A line with both is one of whole cards, and ends the columns.
        last = next((at for at in range(len(lines)) if is_pictured[at] and is_priced[at]), len(lines))
        pictured = [at for at in range(last) if is_pictured[at]]
        opens = [at for at, end in pairwise([*pictured, last]) if any(is_priced[at:end])]
        if len(opens) < 2 or self._has_heading(lines, is_priced.index(True, opens[0])):
            return [lines[:last]] if opens else []
        above, height, rest = opens[0], opens[1] - opens[0], last - opens[-1]
        if not above or self._kind(lines[opens[1] - 1]) == self._kind(lines[last - 1]):
            starts = opens
        elif above + rest == height:
            # Names stand above their pictures.
            starts = [at - above for at in opens]
        else:
            return []
        return [lines[start:end] for start, end in pairwise([*starts, last])]

    def _kind(self, line: Line) -> tuple[int, int, bool]:
        cell = min(line.values())
        snapshot = self.tree.snapshot
        holder = snapshot.parent[self.tree.node[cell]] if self.tree.is_leaf[cell] else self.tree.node[cell]
        return snapshot.tag[holder], snapshot.classes[holder], self.has_money[cell]

    def _has_heading(self, lines: list[Line], at: int) -> bool:
        """Whether something other than the line above stands before a line's cells, as in a comparison."""
        first, previous = min(lines[at].values()), max(lines[at - 1].values())
        return bool(first > max(self.tree.parent[first] + 1, self.tree.end[previous]))


def picture_columns(
    tree: VisionTree, place: Ints, is_money: Bools, max_columns: int
) -> Iterator[tuple[int, list[list[int]]]]:
    """Each regrouping's host, and the members of each of its spares."""
    page, taken = _Page(tree, place, is_money), set[int]()
    for row, cells in page.picture_rows():
        if cells[0] in taken:
            continue
        spares = [
            [line[column] for line in band if column in line]
            for band in page.bands(page.lines(row, cells[:max_columns]), cells[0])
            for column in sorted(set().union(*band))
        ]
        if sum(page.has_money[spare].any() and page.has_photo[spare].any() for spare in spares) > 1:
            members = [node for spare in spares for node in spare]
            taken.update(members)
            yield common_block(tree, members), spares
