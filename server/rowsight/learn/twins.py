"""Finds the nodes that give a labelled value although the label is not on them.

A page may repeat its price in a sticky bar, its name for screen readers and its picture as a thumbnail. Training must
not call those wrong: to tell them from the labelled node, the model would learn accidents of single sites.
"""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from rowsight.learn.labels import FieldLabel
from rowsight.learn.matching import is_right, letters, picture_key
from rowsight.page.tree import Atom, VisionTree
from rowsight.tables.values import FieldReader

_OPENING = 12
# Longer texts are prose, in which a name or a number is only mentioned.
_LONGEST = 250


class Twins:
    def __init__(self, tree: VisionTree, reader: FieldReader) -> None:
        self._tree, self._reader = tree, reader

    @cached_property
    def _said(self) -> list[str]:
        strings, tree = self._tree.snapshot.strings, self._tree
        indices = (tree.text_index * (tree.atom == Atom.TEXT)).tolist()
        said = {index: letters(strings[index][:_LONGEST]) for index in set(indices)}
        return [said[index] for index in indices]

    def of(self, name: str, label: FieldLabel, node: int, scope: NDArray[np.integer]) -> list[int]:
        """Those in `scope`. `node` is one that is right."""
        tree, reader = self._tree, self._reader
        if name == "image":
            key = picture_key(tree.picture(node))
            pictures = scope[tree.picture_index[scope] > 0].tolist()
            return [other for other in pictures if picture_key(tree.picture(other)) == key]
        value = reader.read(name, node)
        if name == "link" or value is None:
            return []
        clue = "" if name == "availability" else letters(str(int(value) if isinstance(value, float) else value))
        leaves = [other for other in scope.tolist() if (said := self._said[other]) and clue[:_OPENING] in said]
        near = {*leaves, *tree.parent[[*leaves, node]].tolist()} - {-1}
        small = [other for other in near if tree.end[other] - other <= 8 or other == tree.parent[node]]
        if name == "name":
            return [other for other in small if letters(str(reader.read(name, other))) == clue]
        if name == "description":
            return [other for other in small if is_right(name, reader.read(name, other), label, reader, node)]
        return [other for other in small if reader.read(name, other) == value]
