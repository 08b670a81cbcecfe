"""Turns a page's labels into what training clamps: for each node and label, wanted, ruled out or hidden.

Where several nodes would be right, all are wanted and at most one can be taken, so which one stays hidden.
"""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from rowsight.features.nodes import Nodes
from rowsight.learn.labels import FieldLabel, PageLabels, RecordLabel
from rowsight.learn.matching import overlap
from rowsight.learn.twins import Twins
from rowsight.model.graph import KINDS, PRICES, Labels
from rowsight.page.tree import Atom, common_block
from rowsight.tables.values import FieldReader

Evidence = NDArray[np.int8]
"""(nodes, labels)"""
WANTED, HIDDEN, RULED_OUT = 1, 0, -1
TWIN = -2
"""The node gives the wanted value too. It takes no part, so it is neither taught nor counted as a mistake."""

# How like the labelled text another node's must be to count as right.
_SAME_TEXT = {"name": 0.95, "description": 0.85}
# Only so many nodes around a label are read in search of its value.
_SEARCHED = 150


class _Page:
    def __init__(self, nodes: Nodes, labels: Labels, fields: list[str], regroups: bool) -> None:
        self.nodes, self.tree, self.labels, self.fields, self.regroups = nodes, nodes.tree, labels, fields, regroups
        self.reader = FieldReader(self.tree)
        self.twins = Twins(self.tree, self.reader)
        self.listed = np.zeros(len(self.tree), bool)
        self.evidence = np.full((len(nodes), labels.count), RULED_OUT, np.int8)
        self.evidence[:, labels.holds] = self.evidence[:, labels.regrouped] = HIDDEN

    def placed(self, snapshot_nodes: Iterable[int]) -> list[int]:
        found = (int(self.tree.of_snapshot[node]) for node in snapshot_nodes if node >= 0)
        return [node for node in found if node >= 0]

    def field_nodes(self, record: RecordLabel, names: Iterable[str]) -> list[int]:
        return self.placed(record.fields[name][0].node for name in names if record.fields.get(name))

    def covered(self, node: int) -> NDArray[np.integer]:
        cover = self.nodes.graph.cover
        return cover.indices[cover.indptr[node] : cover.indptr[node + 1]]

    def right_nodes(self, name: str, label: FieldLabel, scope: NDArray[np.integer]) -> list[int]:
        """The nodes in `scope` that give the labelled value."""
        tree, placed = self.tree, self.placed([label.node])
        if name in ("image", "link"):
            index = tree.picture_index if name == "image" else tree.link_index * tree.is_leaf
            wanted = [tree.snapshot.string_index.get(url, -1) for url in label.urls]
            is_wanted = np.isin(index.take(scope), wanted)
            found = scope[is_wanted]
            if not len(found) and placed:
                found = (placed[0] + np.flatnonzero(index[placed[0] : tree.end[placed[0]]]))[:1]
            return found.tolist()
        if not placed:
            return []
        node = placed[0]
        around = max(int(tree.parent[node]), 0)
        near = [around, *range(node, min(tree.end[node], node + _SEARCHED))]
        if tree.hidden[node]:
            near += range(around + 1, min(tree.end[around], around + _SEARCHED))
        elif tree.atom[node] == Atom.TEXT and len(tree.text(node)) > 3 and name not in ("price", "regular_price"):
            near += scope[(tree.text_index[scope] == tree.text_index[node]) & (tree.atom[scope] == Atom.TEXT)].tolist()
        near = [other for other in dict.fromkeys(near) if other == node or tree.atom[other] != Atom.PICTURE]
        if name in _SAME_TEXT:
            text = label.text or tree.text(node)
            right = [other for other in near if overlap(tree.text(other), text) >= _SAME_TEXT[name]]
        else:
            value = label.amount if label.amount is not None else self.reader.read(name, node)
            right = [other for other in near if value is not None and self.reader.read(name, other) == value]
        # The block around a label is right only if the label alone is not.
        return [other for other in right if other != around] or right or [node]

    def mark_fields(self, record: RecordLabel, node: int, columns: slice, complete: list[str]) -> None:
        scope = self.covered(node)
        in_scope = set(scope.tolist())
        for column, name in enumerate(self.fields, columns.start):
            right = [other for label in record.fields.get(name, ()) for other in self.right_nodes(name, label, scope)]
            if right := sorted(in_scope.intersection(right)):
                # A related record that has the same price is no twin.
                free = scope if node else scope[~self.listed[scope]]
                twins = [twin for label in record.fields[name] for twin in self.twins.of(name, label, right[0], free)]
                if twins:
                    self.evidence[np.intersect1d(twins, free), column] = TWIN
                self.evidence[right, column] = WANTED
            elif name in record.fields or name not in complete:
                self.evidence[scope, column] = HIDDEN
            elif name == "rating":
                # Labels follow what is shown, and stars often state their number to screen readers only.
                self.evidence[scope[self.tree.hidden[scope] | (self.tree.atom[scope] == Atom.EMPTY)], column] = HIDDEN

    def record_nodes(self, records: list[RecordLabel]) -> list[int | None]:
        """The node that stands for each record: its root, or else the one that holds most of it and none of another."""
        roots = [self.placed(record.roots) for record in records]
        parts = [root + self.field_nodes(record, record.fields) for root, record in zip(roots, records, strict=True)]
        found: list[int | None] = [root[0] if len(root) == 1 else None for root in roots]
        loose = [number for number, node in enumerate(found) if node is None and parts[number]]
        if not loose:
            return found
        cover, marks = self.nodes.graph.cover, np.zeros((len(self.tree), len(records)), np.float32)
        for number, part in enumerate(parts):
            marks[part, number] = 1
            marks[self.field_nodes(records[number], self.fields[:2]), number] = 2
        held = cover @ marks
        fit = (held * (held == held.sum(axis=1, keepdims=True)))[:, loose]
        size, group = len(self.tree), self.nodes.graph.group
        usable = np.arange(len(fit)) < size
        if self.regroups and len(group):
            usable[size:] = group == np.bincount(group, fit[size:].sum(axis=1)).argmax()
        best = ((fit - np.diff(cover.indptr)[:, None] * 1e-6) * usable[:, None]).argmax(axis=0)
        for place, number in enumerate(loose):
            found[number] = int(best[place]) if fit[best[place], place] and usable[best[place]] else None
        return found

    def holder(self, record: int) -> int:
        """The tree node at which a record is chosen."""
        return record if record < len(self.tree) else int(self.nodes.above[record])

    def related_regions(self, records: list[int], main: list[int]) -> list[int]:
        """The blocks around these like records, split until none holds any of the main data."""
        tree, block = self.tree, common_block(self.tree, records)
        if block in records or not any(block <= node < tree.end[block] for node in main):
            return [block]
        parts = ([record for record in records if child <= record < tree.end[child]] for child in tree.children(block))
        return [region for part in parts if part for region in self.related_regions(part, main)]


def gather_evidence(nodes: Nodes, page: PageLabels, fields: list[str], *, regroups: bool = True) -> Evidence:
    labels = Labels(len(fields))
    state = _Page(nodes, labels, fields, regroups)
    evidence, tree = state.evidence, nodes.tree
    evidence[0, labels.kind.start + KINDS.index(page.kind)] = WANTED
    for region in state.placed(page.ignore):
        inside = (nodes.above >= region) & (nodes.above < tree.end[region])
        inside[region] = True
        state.listed |= inside[: len(tree)]
        evidence[inside, labels.field] = evidence[inside, labels.record] = evidence[inside, labels.related_region] = (
            HIDDEN
        )

    listed = [record for record in page.records if page.kind == "list" or record.role == "related"]
    main: list[int] = []
    related = defaultdict(list)
    for record, node in zip(listed, state.record_nodes(listed), strict=True):
        if node is None:
            continue
        evidence[state.covered(node), labels.field] = RULED_OUT
        evidence[node, labels.record] = WANTED
        state.listed[state.covered(node)] = True
        state.mark_fields(record, node, labels.field, page.complete if record.role == "main" else [])
        if record.role == "main":
            evidence[node, labels.main_record] = WANTED
            main.append(state.holder(node))
        else:
            related[nodes.family[node]].append(state.holder(node))
    if main:
        evidence[common_block(tree, main), labels.main_region] = WANTED
    elif page.kind == "list":
        evidence[:, labels.main_region] = HIDDEN
    if page.kind == "detail":
        evidence[:, labels.own_block] = HIDDEN
        for own in [record for record in page.records if record.role == "main"][:1]:
            state.mark_fields(own, 0, labels.own_field, page.complete)
            if main := state.field_nodes(own, fields[PRICES]):
                evidence[:, labels.own_block] = RULED_OUT
                evidence[common_block(tree, main), labels.own_block] = WANTED
    for family in related.values():
        evidence[state.related_regions(family, main), labels.related_region] = WANTED
    return evidence
