"""The vision tree: the page's atoms as leaves, and every rendered element that joins several of them as a block."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rowsight.page.snapshot import Flag, Ints, Snapshot

Bools = NDArray[np.bool_]

_CONTROL_TAGS = ("input", "select", "textarea")
_PICTURE_TAGS = ("img", "#background", "video")
# Screen-reader text is squeezed into a box of a pixel or so.
_SQUEEZED = 3
_PHOTO_SIDE = 48
_CLONE = re.compile(r"(?:^|[\s_-])(?:cloned?|duplicate)(?:\s|$)")


def count_before(marks: NDArray[Any]) -> NDArray[Any]:
    """The sum of the marks before each place, and then of all."""
    return np.concatenate([[0], np.cumsum(marks)])


class Atom(IntEnum):
    BLOCK = 0
    TEXT = 1
    PICTURE = 2
    CONTROL = 3
    EMPTY = 4
    """An element with no content that still says something: a link laid over a card, a row of stars with a label."""


@dataclass
class VisionTree:
    """Nodes are numbered in document order, so node i's subtree is the range from i up to `end[i]`.

    A chain of elements with one child each is one node: `top` is its outermost snapshot node, `node` its innermost.
    """

    snapshot: Snapshot
    parent: Ints
    end: Ints
    node: Ints
    top: Ints
    atom: Ints
    of_snapshot: Ints
    """For each snapshot node, the tree node that stands for it; -1 where it has no content."""

    def __len__(self) -> int:
        return len(self.parent)

    @cached_property
    def is_leaf(self) -> Bools:
        return self.atom != Atom.BLOCK

    @cached_property
    def flags(self) -> Ints:
        """A fixed layer that lies wholly beside the window, such as a closed cart drawer, counts as clipped."""
        flags, (left, _, width, _) = self.snapshot.columns["flags"][self.node], self.box.T
        floats = self.is_leaf & (flags & Flag.FLOATING.value > 0)
        is_beside = floats & ((left >= max(self.snapshot.viewport[0], 1)) | (left + width < 0))
        if not is_beside.any():
            return flags
        is_open_layer = (self.count(self.is_leaf & ~floats) == 0) & (self.count(floats & ~is_beside) > 0)
        in_open_layer = np.maximum.accumulate(self.end * is_open_layer) > np.arange(len(self))
        return flags | Flag.CLIPPED.value * (is_beside & ~in_open_layer)

    @cached_property
    def box(self) -> Ints:
        """(nodes, 4): left, top, width, height. An element without a box of its own takes its first child's."""
        box = self.snapshot.columns["box"][self.node]
        boxless = np.flatnonzero(~self.is_leaf & (box[:, 2:] == 0).all(axis=1))
        box[boxless] = box[np.minimum(boxless + 1, len(box) - 1)]
        return box

    @cached_property
    def is_photo(self) -> Bools:
        """The pictures that are larger than an icon; all of them where there are no boxes."""
        is_large = np.minimum(self.box[:, 2], self.box[:, 3]) >= _PHOTO_SIDE
        return (self.atom == Atom.PICTURE) & (is_large | (self.snapshot.route == "html"))

    @cached_property
    def hidden(self) -> Bools:
        """Leaves that a visitor does not see: screen-reader text, closed tabs, hover layers."""
        if self.snapshot.route == "html":
            return self.is_leaf & (self.flags & Flag.INVISIBLE.value > 0)
        left, _, width, height = self.box.T
        squeezed = (self.atom == Atom.TEXT) & ((np.minimum(width, height) < _SQUEEZED) | (left + width < -1000))
        return self.is_leaf & (squeezed | (self.flags & (Flag.INVISIBLE | Flag.CLIPPED).value > 0))

    @cached_property
    def left_out(self) -> Bools:
        """The hidden leaves, but for the end of a line that is cut short, as a name clamped to two rows is."""
        opens_line = np.maximum.accumulate(np.arange(len(self)) * (self.flags & Flag.LINE_BEFORE.value > 0))
        is_cut = self.flags & (Flag.INVISIBLE | Flag.CLIPPED).value == Flag.CLIPPED.value
        return self.hidden & ~(is_cut & ~self.hidden[opens_line])

    @cached_property
    def text_index(self) -> Ints:
        """Each leaf's text as an index of the snapshot's strings. A leaf without text has its label or `alt`."""
        index = self.snapshot.columns["text"][self.node]
        for name in ("alt", "aria-label", "title"):
            label = self.snapshot.attribute_column(name)[self.node]
            index = np.where((index == 0) & self.is_leaf, label, index)
        return index

    @cached_property
    def link_index(self) -> Ints:
        """The address of the link around each node, as an index of the snapshot's strings."""
        return inherit(self.snapshot, self.snapshot.attribute_column("href"))[self.node]

    @cached_property
    def picture_index(self) -> Ints:
        return self.snapshot.attribute_column("src")[self.node]

    @cached_property
    def _pieces(self) -> tuple[list[str], list[int], list[bool], list[int]]:
        """Texts, flags, visibility and ends as lists, which Python reads faster than arrays."""
        strings = self.snapshot.strings
        texts = [strings[index] for index in self.snapshot.columns["text"][self.node].tolist()]
        return texts, self.flags.tolist(), self.left_out.tolist(), self.end.tolist()

    def count(self, marks: Bools) -> Ints:
        """For each node, how many of the marked nodes it is or holds."""
        before = count_before(marks)
        return before[self.end] - before[:-1]

    def text_leaves(self, node: int) -> list[int]:
        """The text leaves under a node that a visitor sees; the hidden ones if there are no others."""
        texts, _, hidden, end = self._pieces
        leaves = [leaf for leaf in range(node, end[node]) if texts[leaf]]
        return [leaf for leaf in leaves if not hidden[leaf]] or leaves

    def text(self, node: int) -> str:
        """What a node reads, with a space wherever the page parts two texts. Without any text: its label or `alt`."""
        texts, flags, _, _ = self._pieces
        if texts[node]:
            return texts[node]
        space = Flag.SPACE_BEFORE.value
        joined = "".join(" " + texts[leaf] if flags[leaf] & space else texts[leaf] for leaf in self.text_leaves(node))
        return joined.lstrip() or self.snapshot.strings[self.text_index[node]].strip()

    def link(self, node: int) -> str:
        return self.snapshot.strings[self.link_index[node]]

    def picture(self, node: int) -> str:
        return self.snapshot.strings[self.picture_index[node]]

    def children(self, node: int) -> list[int]:
        end = self._pieces[3]
        found, child = [], node + 1
        while child < end[node]:
            found.append(child)
            child = end[child]
        return found


def common_block(tree: VisionTree, nodes: Iterable[int]) -> int:
    """The smallest block that holds all these nodes."""
    nodes = list(nodes)
    block, last = min(nodes), max(nodes)
    while tree.end[block] <= last:
        block = int(tree.parent[block])
    return block


def inherit(snapshot: Snapshot, column: Ints) -> Ints:
    """For each snapshot node, the nearest value other than 0 on the way up from it."""
    for jump in snapshot.ancestors:
        column = np.where(column == 0, column[jump], column)
    return column


def has_tag(snapshot: Snapshot, tags: tuple[str, ...]) -> Bools:
    table = np.zeros(len(snapshot.strings), bool)
    table[[snapshot.string_index[tag] for tag in tags if tag in snapshot.string_index]] = True
    return table[snapshot.columns["tag"]]


def _clones(snapshot: Snapshot) -> list[int]:
    """The copies of its slides that a carousel makes in order to loop: marked as such, and equal to a sibling."""
    columns, strings = snapshot.columns, snapshot.strings
    names = [name for name in set(snapshot.classes) if "clone" in strings[name] or "duplicate" in strings[name]]
    if not (marked := [name for name in names if _CLONE.search(strings[name])]):
        return []
    is_marked = np.isin(columns["classes"], marked)
    said = count_before(columns["text"] ** 3 + snapshot.attribute_column("src") ** 2)
    siblings = np.flatnonzero(np.isin(columns["parent"], columns["parent"][is_marked]))
    content = ((said[snapshot.end] - said[:-1]) * len(is_marked) + columns["parent"])[siblings]
    is_copy = is_marked[siblings]
    has_original = np.isin(content, content[~is_copy])
    return siblings[is_copy & has_original].tolist()


def _atoms(snapshot: Snapshot) -> Ints:
    attribute = snapshot.attribute_column
    atom = np.zeros(len(snapshot.parent), np.int64)
    atom[has_tag(snapshot, _CONTROL_TAGS)] = Atom.CONTROL
    atom[has_tag(snapshot, _PICTURE_TAGS)] = Atom.PICTURE
    atom[snapshot.columns["text"] > 0] = Atom.TEXT
    index = np.arange(len(atom))
    atom[snapshot.end > index + 1] = Atom.BLOCK
    # Of nested empty elements that say something, the outermost becomes the leaf.
    before = count_before(atom > 0)
    speaks = (before[snapshot.end] == before[:-1]) & (
        (attribute("href") | attribute("aria-label") | attribute("title")) > 0
    )
    atom[speaks & (inherit(snapshot, speaks.astype(np.int64))[snapshot.ancestors[0]] == 0)] = Atom.EMPTY
    for clone in _clones(snapshot):
        atom[clone : snapshot.end[clone]] = Atom.BLOCK
    return atom


def build_tree(snapshot: Snapshot) -> VisionTree:
    parent, end = snapshot.columns["parent"], snapshot.end
    atom = _atoms(snapshot)
    before = count_before(atom > 0)
    filled = before[end] > before[:-1]
    kept = (atom > 0) | (np.bincount(parent[1:][filled[1:]], minlength=len(atom)) > 1)
    kept[0] = True
    node = np.flatnonzero(kept)
    rank = count_before(kept)
    # A wrapper stands for the first kept node after it, which is the one that it wraps.
    of_snapshot = np.where(filled, rank[:-1], -1)
    of_snapshot[0] = 0
    top = np.zeros(len(node), np.int64)
    members = np.flatnonzero(filled)[::-1]
    top[of_snapshot[members]] = members
    tree_parent = of_snapshot[parent[top]]
    tree_parent[0] = -1
    return VisionTree(snapshot, tree_parent, rank[end[node]], node, top, atom[node], of_snapshot)
