"""The vision tree as Python lists, which a loop reads several times faster than arrays."""

import re
from functools import cached_property

from rowsight.page.snapshot import Flag
from rowsight.page.tree import Atom, VisionTree

_LABELS = ("aria-label", "title", "alt")
_ICON_HEIGHT = 32
_SPACE = Flag.SPACE_BEFORE.value
_FOOTNOTE = re.compile(r"(?<=\S) ?\[(?:\d{1,3}|[a-z]|note \d+)\]")


class TreeView:
    """Every list has one entry a tree node."""

    def __init__(self, tree: VisionTree) -> None:
        self.tree = tree
        self.snapshot = tree.snapshot
        self.texts, self.flags, self.hidden, self.end = tree._pieces
        self.text = tree.text
        self.node: list[int] = tree.node.tolist()
        self._attributes: dict[str, dict[int, str]] = {}

    @cached_property
    def top(self) -> list[int]:
        return list(self.tree.top.tolist())

    @cached_property
    def parent(self) -> list[int]:
        return list(self.tree.parent.tolist())

    @cached_property
    def atom(self) -> list[int]:
        return list(self.tree.atom.tolist())

    @cached_property
    def links(self) -> list[int]:
        return list(self.tree.link_index.tolist())

    @cached_property
    def pictures(self) -> list[int]:
        return list(self.tree.picture_index.tolist())

    @cached_property
    def shows_pounds(self) -> bool:
        return any("£" in text for text in self.texts)

    def span_text(self, start: int, stop: int, separator: str = "") -> str:
        """What a run of nodes reads. With a separator, that takes the place of the page's spaces and punctuation."""
        texts, flags = self.texts, self.flags
        if stop == start + 1:
            return texts[start]
        leaves = [leaf for leaf in range(start, stop) if texts[leaf]]
        leaves = [leaf for leaf in leaves if not self.hidden[leaf]] or leaves
        if separator:
            return separator.join(texts[leaf].rstrip(",") for leaf in leaves if any(map(str.isalnum, texts[leaf])))
        return "".join(" " + texts[leaf] if flags[leaf] & _SPACE else texts[leaf] for leaf in leaves).lstrip()

    def cell_text(self, node: int) -> str:
        """A table cell's text without its footnote marks. A cell that holds only an icon reads as the icon's label."""
        if self.texts[node]:
            return self.texts[node]
        text = self.span_text(node, self.end[node])
        if text:
            return _FOOTNOTE.sub("", text)
        is_photo = self.atom[node] == Atom.PICTURE and self.snapshot.box[4 * self.node[node] + 3] > _ICON_HEIGHT
        return "" if is_photo else self.text(node)

    def is_unseen(self, node: int) -> bool:
        """Whether a node has text, and all of it is hidden."""
        if self.texts[node]:
            return self.hidden[node]
        return any(self.hidden[leaf] for leaf in self.tree.text_leaves(node)[:1])

    def common_ancestor(self, first: int, last: int) -> int:
        """The smallest node that holds `first` and the later node `last`."""
        while self.end[first] <= last:
            first = self.parent[first]
        return first

    def link(self, node: int) -> str:
        return self.snapshot.strings[self.links[node]]

    def picture(self, node: int) -> str:
        """The address of a picture, or of the first picture in a block."""
        if self.atom[node] != Atom.BLOCK:
            return self.snapshot.strings[self.pictures[node]]
        return self.snapshot.strings[next(filter(None, self.pictures[node : self.end[node]]), 0)]

    def chain(self, node: int) -> list[int]:
        """The snapshot nodes that a tree node stands for, from the innermost out."""
        inner, top, parent = self.node[node], self.top[node], self.snapshot.parent
        chain = [inner]
        while inner > top:
            inner = parent[inner]
            chain.append(inner)
        return chain

    def tags(self, node: int) -> list[str]:
        return [self.snapshot.tag_name(element) for element in self.chain(node)]

    def attributes(self, name: str) -> dict[int, str]:
        """By tree node, the innermost value of an attribute along its chain."""
        if name not in self._attributes:
            columns, strings = self.snapshot.columns, self.snapshot.strings
            chosen = columns["attribute_name"] == self.snapshot.string_index.get(name, -1)
            nodes = self.tree.of_snapshot[columns["attribute_node"][chosen]].tolist()
            values = columns["attribute_value"][chosen].tolist()
            self._attributes[name] = {node: strings[value] for node, value in zip(nodes, values, strict=True)}
        return self._attributes[name]

    def attribute(self, node: int, name: str) -> str:
        return self.attributes(name).get(node, "")

    def labels(self, node: int) -> list[str]:
        """What a node says in tooltips and to screen readers."""
        return [label for name in _LABELS if (label := self.attribute(node, name))]
