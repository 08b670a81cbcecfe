"""Finds, in every row, the value that is like the one that the user pointed at."""

from functools import cached_property, lru_cache

import numpy as np

from rowsight.features.naming import mix
from rowsight.model.graph import Floats, Ints
from rowsight.page.regroup import number_groups
from rowsight.page.snapshot import Flag
from rowsight.page.tree import Atom
from rowsight.tables.kinds import ADDRESS, CITY, PICTURE, PROSE, UNIT, WORDS, kind_of, split_label
from rowsight.teaching.lesson import ValueExample
from rowsight.teaching.page import Page
from rowsight.teaching.records import likeness
from rowsight.teaching.traits import count, from_text, nearness, stable_hash, to_text, weighted

_SETS = {
    "element_tags": 1.5,
    "element_classes": 2.5,
    "holders_tags": 0.5,
    "holders_classes": 2.0,
    "way_classes": 0.5,
    "way_tags": 1.0,
    "inner_tags": 0.5,
}
_WEIGHTS = _SETS | {"leaves": 0.5, "font": 1.5, "nth": 1.0, "turn": 2.0, "path": 1.0, "column": 1.0}
_BUILD = ("element_tags", "element_classes", "holders_tags", "holders_classes")
# Likeness runs from 0 to 1. A row takes a value that is this like the example on its own page.
_ALIKE = 0.62
# A stored example is recognised on another page at this likeness.
_RECOGNISED = 0.76
# An earlier example keeps a row that it fits better, by this much, than a later one does.
_BETTER = 0.03
_OTHER_KIND = 0.15
_LONGEST_LABEL = 40


@lru_cache(maxsize=4096)
def _kind(text: str) -> str:
    kind = kind_of(text)
    # A unit is page text, and a lesson holds none.
    return WORDS if kind in (PROSE, ADDRESS, CITY) else f"{UNIT}{stable_hash(kind)}" if kind.startswith(UNIT) else kind


class RowValues:
    """The nodes in some rows. A `place` is an index of `nodes`."""

    def __init__(self, page: Page, rows: list[int]) -> None:
        self._page, self._rows, self._view = page, rows, page.reader.view
        self.nodes, self.row = page.traits.covered(rows)

    @cached_property
    def _build(self) -> Ints:
        """Equal for nodes with the same tags and classes under like parents."""
        sets = self._page.traits.sets
        bits = np.hstack([sets[name][self.nodes] for name in _BUILD])
        return mix(bits.view(np.int64) + mix(np.arange(bits.shape[1]))).sum(axis=1)

    def _count_off(self, keys: Ints) -> Ints:
        """Each node's number among those of its row that have the same key."""
        group = number_groups(keys + self.row)[0]
        order = np.argsort(group, kind="stable")
        numbers = np.empty_like(order)
        numbers[order] = np.arange(len(order)) - np.searchsorted(group[order], group[order])
        return numbers

    @cached_property
    def _nth(self) -> Ints:
        return self._count_off(self._build)

    @cached_property
    def _turn(self) -> Ints:
        return self._count_off(self._page.traits.path[self.nodes])

    @cached_property
    def _font(self) -> Ints:
        """(places, 5): size, weight and colour of the first text, and whether it is struck out or hidden."""
        tree, columns = self._page.tree, self._page.snapshot.columns
        leaves = np.flatnonzero(tree.is_leaf)
        leaf = leaves[np.minimum(np.searchsorted(leaves, self.nodes), len(leaves) - 1)]
        drawn = [columns[name][tree.node[leaf]] for name in ("font_size", "font_weight", "color")]
        return np.stack([*drawn, tree.flags[leaf] & Flag.STRUCK.value, tree.hidden[leaf]], axis=1)

    @cached_property
    def _classes(self) -> str:
        return to_text(np.bitwise_or.reduce(self._page.traits.sets["inner_classes"][self._rows]))

    def _kind_at(self, place: int) -> str:
        node = int(self.nodes[place])
        if self._view.atom[node] == Atom.PICTURE:
            return PICTURE
        return _kind(split_label(text := self._view.text(node))[1] or text)

    def _caption(self, place: int) -> str:
        """The label that a value starts with, or else the short text just before it in its row."""
        node, texts = int(self.nodes[place]), self._view.texts
        label, rest = split_label(self._view.text(node))
        if label and rest:
            return f"{label}:"
        for before in range(place - 1, max(place - 4, -1), -1):
            if self.row[before] == self.row[place] and (text := texts[self.nodes[before]]):
                return text if len(text) <= _LONGEST_LABEL else ""
        return ""

    def _label_at(self, place: int) -> int:
        return stable_hash(self._caption(place).rstrip(":： ").casefold())

    def _is_labelled(self, place: int) -> bool:
        """Whether the caption is what tells a value from the others that are built as it is."""
        caption, twins = self._caption(place), np.flatnonzero(self._build == self._build[place])
        if not caption or self._kind_at(place) == PICTURE:
            return False
        if len(self._rows) == 1:
            return caption.endswith((":", "：")) or len(twins) > 1
        repeats = sum(self._caption(twin) == caption for twin in twins[:60].tolist())
        return repeats > 1 and (caption.endswith((":", "：")) or float(self._nth[twins].mean()) > 0.3)

    def example(self, place: int) -> ValueExample:
        traits = self._page.traits
        record = self._rows[self.row[place]]
        return ValueExample(
            portrait=traits.portrait(self.nodes[place], _SETS),
            row=traits.digest[record],
            font=self._font[place].tolist(),
            kind=self._kind_at(place),
            label=self._label_at(place) if self._is_labelled(place) else 0,
            nth=self._nth[place],
            turn=self._turn[place],
            known_classes=self._classes,
        )

    def _facets(self, example: ValueExample) -> dict[str, Floats]:
        traits = self._page.traits
        facets = traits.compare(example.portrait, self.nodes, _SETS)
        facets["leaves"] = nearness(traits.leaves[self.nodes], example.portrait.leaves)
        facets["nth"] = 1 / (1 + 4 * np.abs(self._nth - example.nth))
        if self._page.snapshot.route == "browser":
            facets["font"] = (self._font == example.font) @ np.array([0.25, 0.15, 0.15, 0.3, 0.15])
        return facets

    def _by_content(self, example: ValueExample, like: Floats, least: float) -> Floats:
        """Reads the texts of the nodes that are built enough like the example."""
        is_picture = self._page.tree.atom[self.nodes] == Atom.PICTURE
        like = like * (is_picture == (example.kind == PICTURE))
        for place in np.flatnonzero(like >= least - (0.2 if example.label else 0)).tolist():
            if example.label:
                like[place] = like[place] + 0.2 if self._label_at(place) == example.label else 0
            elif (kind := self._kind_at(place)) != example.kind:
                units = kind.startswith(UNIT) and example.kind.startswith(UNIT)
                like[place] -= _OTHER_KIND / (2 if units and self._nth[place] == example.nth else 1)
        return like

    def locate(self, example: ValueExample) -> int | None:
        """The place of the example itself, or else of the value that is most like it."""
        traits, facets = self._page.traits, self._facets(example)
        same = (traits.digest[self.nodes] == example.portrait.digest) & (traits.digest[self._rows] == example.row)[
            self.row
        ]
        present, known = from_text(self._classes), from_text(example.known_classes)
        allowed, least = np.ones(len(self.nodes), bool), _RECOGNISED
        for name in ("element_classes", "holders_classes"):
            classes = from_text(example.portrait.sets[name])
            if 2 * count(classes & present) < count(classes):
                # They are gone: renamed, unless the node has classes that belonged to another value all along.
                del facets[name]
                own = traits.sets[name][self.nodes]
                allowed &= (count(own & ~known) > 0) | (2 * count(known & present) < count(known))
                facets["turn"] = 1 / (1 + np.abs(self._turn - example.turn))
                least += 0.02
        if 2 * count(known & present) < count(known):
            facets |= traits.compare_renamed(example.portrait, self.nodes, _SETS)
        like = weighted(facets, _WEIGHTS) * allowed
        if (same & (like > least)).any():
            return int((like * same).argmax())
        like = self._by_content(example, like, least)
        fits = like >= least
        if not fits.any():
            return None
        # One odd row must not decide: the build that fits best over all rows is taken.
        build = number_groups(self._build + self._nth)[0]
        members = np.bincount(build)
        merit = np.bincount(build, like) / members + 0.02 * members / len(self._rows)
        return int((fits * (merit[build] + 0.01 * like)).argmax())

    def alike(self, place: int, label: int) -> dict[int, tuple[float, int]]:
        """By row: the likeness and the node of its value that is most like the one at a place."""
        example = self.example(place).model_copy(update={"label": label})
        column, path = self._page.nodes.graph.column[self.nodes], self._page.traits.path[self.nodes]
        aligned = {"column": column == column[place], "path": path == path[place]}
        like = weighted(self._facets(example) | aligned, _WEIGHTS)
        # What is built exactly as another value of the example's row is that value's like, not the example's.
        others = np.flatnonzero(self.row == self.row[place])
        if not label:
            like *= ~np.isin(self._build, self._build[others]) | (self._build == self._build[place])
        like = self._by_content(example, like, _ALIKE)
        twins = others[(self._build[others] == self._build[place]) & (others != place)]
        if not label and (kinds := {self._kind_at(twin) for twin in twins[:20].tolist()} - {example.kind}):
            # "2 baths" is not the number of beds in a row that states none.
            for other in np.flatnonzero(like >= _ALIKE).tolist():
                like[other] *= self._kind_at(other) not in kinds
        like[place] = 2
        found: dict[int, tuple[float, int]] = {}
        for other in np.flatnonzero(like >= _ALIKE).tolist():
            row = int(self.row[other])
            if row not in found or like[other] > found[row][0]:
                found[row] = float(like[other]), int(self.nodes[other])
        return found

    def overrules(self, place: int, found: dict[int, tuple[float, int]], earlier: ValueExample) -> bool:
        """Whether the value at a place, whose like are `found`, is a change of mind and not a second sort of row.

        It is if each example has its like in the other's row.
        """
        if (other := self.locate(earlier)) is None:
            return False
        there = self.alike(other, earlier.label)
        rivals = found.get(int(self.row[other])), there.get(int(self.row[place]))
        return all(rival and rival[0] >= _RECOGNISED for rival in rivals)

    def column(self, examples: tuple[ValueExample, ...]) -> dict[int, int]:
        """By row, the node that holds its value. The latest example comes first."""
        found: dict[int, tuple[float, int]] = {}
        for example in examples:
            if (place := self.locate(example)) is not None:
                # Of two examples that fit a row, the one from a row of its build is right.
                rows = likeness(self._page, self._rows[self.row[place]], np.array(self._rows)).tolist()
                for row, (like, node) in self.alike(place, example.label).items():
                    if row not in found or like + rows[row] > found[row][0] + _BETTER:
                        found[row] = like + rows[row], node
        return {row: node for row, (_, node) in found.items()}
