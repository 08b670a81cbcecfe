"""HTML and ARIA tables as grids of cells, with spans resolved, and records laid over their rows or columns."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from rowsight.page.tree import has_tag, inherit
from rowsight.reading import Record
from rowsight.tables.view import TreeView

# Browsers allow 1,000, and pages write 100 or 999 for "to the end".
MAX_WIDTH = 1000
_FEWEST_ROWS = 3
_WORD_FIRST = re.compile(r"(?:\d+-)?[^\W\d_]")
_HEADER_ROLES = ("columnheader", "rowheader")

Line = list[int]
"""The snapshot node in each slot of a row or column; 0 where there is none. A cell fills all slots that it spans."""
Key = tuple[str, int]
"""A heading, which may be empty, and its number among the equal ones."""
Layout = list[dict[Key, int]]
"""For each record, its cell (a snapshot node) under each heading."""


class Grids:
    """The tables of one page, each laid out when it is first needed."""

    def __init__(self, view: TreeView) -> None:
        self._view, self._snapshot = view, view.snapshot
        self._grids: dict[int, tuple[list[int], list[Line]]] = {}

    def lay_out(self, records: Sequence[Record]) -> Layout | None:
        """None unless each record is a row of a table, or each a column through rows that have headings."""
        snapshot, node = self._snapshot, self._view.node[records[0].roots[0]]
        has_aria_rows = "row" in snapshot.string_index and "row" in self._view.attributes("role").values()
        # Most lists are in no table, and a walk up from one record shows that sooner than the page-wide columns below.
        while node > 0 and snapshot.strings[snapshot.tag[node]] != "tr" and not has_aria_rows:
            node = snapshot.parent[node]
        if node <= 0:
            return self._by_plain_columns(records)
        return self._by_rows(records) or self._by_columns(records)

    def text(self, cell: int) -> str:
        node = self._tree_node[cell]
        return self._view.cell_text(node) if cell and node >= 0 else ""

    def node(self, cell: int) -> int:
        """The tree node of a cell's content; -1 if it is empty."""
        return self._tree_node[cell] if cell else -1

    @cached_property
    def _tree_node(self) -> list[int]:
        return list(self._view.tree.of_snapshot.tolist())

    def _nearest(self, tags: tuple[str, ...], roles: tuple[str, ...]) -> list[int]:
        """For each snapshot node, itself or its nearest ancestor with one of the tags or roles; else 0."""
        snapshot = self._snapshot
        wanted = [snapshot.string_index[role] for role in roles if role in snapshot.string_index]
        chosen = has_tag(snapshot, tags) | np.isin(snapshot.attribute_column("role"), wanted)
        return list(inherit(snapshot, np.where(chosen, np.arange(len(chosen)), 0)).tolist())

    @cached_property
    def _table_of(self) -> list[int]:
        return self._nearest(("table",), ("table", "grid", "treegrid"))

    @cached_property
    def _row_of(self) -> list[int]:
        return self._nearest(("tr",), ("row",))

    @cached_property
    def _cell_of(self) -> list[int]:
        return self._nearest(("td", "th"), ("cell", "gridcell", *_HEADER_ROLES))

    @cached_property
    def _rows_of(self) -> dict[int, dict[int, list[int]]]:
        """By table, the cells of each of its rows."""
        tables: dict[int, dict[int, list[int]]] = {}
        for node, (row, cell) in enumerate(zip(self._row_of, self._cell_of, strict=True)):
            if node and node in (row, cell) and row > self._table_of[node] > 0:
                cells = tables.setdefault(self._table_of[node], {}).setdefault(row, [])
                if node != row:
                    cells.append(node)
        return tables

    @cached_property
    def _spans(self) -> dict[str, dict[int, int]]:
        spans: dict[str, dict[int, int]] = {"colspan": {}, "rowspan": {}}
        for name, by_cell in spans.items():
            column = self._snapshot.attribute_column(name)
            column = np.where(column, column, self._snapshot.attribute_column("aria-" + name))
            for cell in np.flatnonzero(column).tolist():
                stated = self._snapshot.strings[column[cell]].strip()
                if stated.isascii() and stated.isdigit():
                    by_cell[cell] = int(stated[:6])
        return spans

    def _grid(self, table: int) -> tuple[list[int], list[Line]]:
        """A table's rows and their slots, as HTML's table model fills them."""
        if table in self._grids:
            return self._grids[table]
        rows, parent = self._rows_of.get(table, {}), self._snapshot.parent
        across, down = self._spans["colspan"], self._spans["rowspan"]
        # A span that reaches past every cell makes no further columns.
        widest = max(map(len, rows.values()), default=0)
        lines: list[Line] = []
        hanging: dict[int, tuple[int, int]] = {}
        group = -1
        for number, (row, cells) in enumerate(rows.items()):
            if parent[row] != group and self._snapshot.tag_name(row) == "tr":
                group, hanging = parent[row], {}
            hanging = {slot: held for slot, held in hanging.items() if held[1] > number}
            line: Line = []
            for cell in cells:
                while len(line) in hanging:
                    line.append(hanging[len(line)][0])
                for _ in range(min(across.get(cell, 1) or 1, 2 * widest, max(MAX_WIDTH - len(line), 0))):
                    if down.get(cell, 1) != 1:
                        hanging[len(line)] = (cell, number + (down[cell] or len(rows)))
                    line.append(cell)
            line += [hanging.get(slot, (0,))[0] for slot in range(len(line), max(hanging, default=-1) + 1)]
            lines.append(line)
        self._grids[table] = list(rows), lines
        return self._grids[table]

    def _is_heading(self, cell: int) -> bool:
        snapshot = self._snapshot
        if snapshot.tag_name(cell) == "th" or snapshot.attribute(cell, "role") in _HEADER_ROLES:
            return True
        return snapshot.tag_name(max(snapshot.parent[snapshot.parent[cell]], 0)) == "thead"

    def _by_rows(self, records: Sequence[Record]) -> Layout | None:
        rows = []
        for record in records:
            row = self._row_of[self._view.node[record.roots[0]]]
            if len(record.roots) > 1 or not row or self._tree_node[row] != record.roots[0]:
                return None
            rows.append(row)
        found: dict[int, dict[Key, int]] = {}
        wanted = set(rows)
        keys: list[Key] = []
        for table in dict.fromkeys(self._table_of[row] for row in rows):
            above: list[Line] = []
            first = True
            for row, line in zip(*self._grid(table), strict=True):
                if row not in wanted:
                    above.append(line)
                    continue
                # Headings that stand in a table of their own, or only in the first of several, hold for the rest.
                headings = self._heading_lines(above, first) if above else []
                if headings or (first and len(keys) != len(line)):
                    keys = _continued(keys, self._keys(headings, len(line)))
                elif len(keys) < len(line):
                    keys = _numbered([name for name, _ in keys] + [""] * (len(line) - len(keys)))
                above, first = [], False
                found[row] = _under(keys, line)
        return [found[row] for row in rows] if len(found) == len(wanted) else None

    def _heading_lines(self, above: list[Line], first: bool) -> list[Line]:
        """Of the lines before a record, those that name its columns. One cell across the table is a title."""
        lines = [line for line in above if len(set(line)) > 1]
        marked = [line for line in lines if all(self._is_heading(cell) for cell in line[1:] if self.text(cell))]
        marked = [line for line in marked if any(map(self.text, line[1:]))]
        if marked or not first or len(lines) != 1:
            return marked
        # Older pages head their tables with plain cells.
        texts = [text for cell in lines[0] if (text := self.text(cell))]
        return lines if len(texts) > 1 and all(len(text) < 40 and not text[0].isdigit() for text in texts) else []

    def _keys(self, headings: list[Line], width: int) -> list[Key]:
        names = []
        for slot in range(max([width, *map(len, headings)])):
            cells = dict.fromkeys(line[slot] for line in headings if slot < len(line))
            names.append(" ".join(dict.fromkeys(filter(None, map(self._heading, cells)))))
        return _numbered(names)

    def _heading(self, cell: int) -> str:
        node = self.node(cell)
        if node < 0:
            return ""
        text, last = self.text(cell), self._view.end[node] - 1
        # An icon font draws a sorting arrow from a letter.
        if last > node and self._view.texts[last] in ("v", "^"):
            text = text[:-1]
        return text.strip(" :：▲▼↑↓⇅↕")

    def _by_columns(self, records: Sequence[Record]) -> Layout | None:
        view = self._view
        held = [self._cell_of[view.node[record.roots[0]]] for record in records]
        if len(records) < 2 or not all(held):
            return None
        if self._tables_around(records[0]) > 1:
            return self._by_plain_columns(records)
        _, lines = self._grid(self._table_of[held[0]])
        slot_of = {cell: slot for line in lines for slot, cell in reversed(list(enumerate(line)))}
        slots = [slot_of.get(cell, 0) for cell in held]
        if min(slots) == 0 or len(set(slots)) < len(slots):
            return None
        lines = [line for line in lines if len(line) > min(slots) and line[0] != line[min(slots)]]
        keys = self._keys([[line[slot] for line in lines] for slot in range(min(slots))], len(lines))
        return [_under(keys, [line[slot] if slot < len(line) else 0 for line in lines]) for slot in slots]

    def _tables_around(self, record: Record) -> int:
        return len({self._table_of[cell] for cell in self._view.tree.top[record.roots].tolist()})

    def _by_plain_columns(self, records: Sequence[Record]) -> Layout | None:
        """For a comparison of plain blocks or of several tables, in which a row opens with its heading."""
        view = self._view
        if len(records) < 2 or min(len(record.roots) for record in records) < _FEWEST_ROWS:
            return None
        rows = _rows_across(view, records)
        if not 0 < len(rows) < 2 * min(len(record.roots) for record in records):
            return None
        roots = {root for record in records for root in record.roots}
        openers = [0 if opener in roots else opener for opener in _openers(view, rows)]
        names = [self._heading(view.node[opener]) if opener else "" for opener in openers]
        # A first column with a picture or figures is a product that was not found.
        has_picture = any(any(view.pictures[opener : view.end[opener]]) for opener in openers if opener)
        if has_picture or sum(map(bool, names)) < 2 or not all(map(_can_head, filter(None, names))):
            return None
        keys = _numbered(names)
        return [
            {key: view.node[row[number]] for key, row in zip(keys, rows, strict=True) if number in row}
            for number in range(len(records))
        ]


def _rows_across(view: TreeView, records: Sequence[Record]) -> list[dict[int, int]]:
    """Each row's roots, by the number of their record. Boxes tell apart the rows within one block."""
    is_flat = any(len({view.parent[root] for root in record.roots}) < len(record.roots) for record in records)
    tops = view.snapshot.columns["box"][view.tree.top, 1] * is_flat
    rows: dict[tuple[int, int], dict[int, int]] = {}
    for root, number in sorted((root, number) for number, record in enumerate(records) for root in record.roots):
        row = rows.setdefault((view.parent[root], tops[root]), {})
        if number in row:
            return []
        row[number] = root
    return list(rows.values())


def _openers(view: TreeView, rows: list[dict[int, int]]) -> Iterator[int]:
    """What opens each row: its block's first child, or in one flat grid the sibling before it."""
    firsts = [min(row.values()) for row in rows]
    rows_in = Counter(view.parent[first] for first in firsts)
    for first in firsts:
        block = view.parent[first]
        opener = max(first - 1, block + 1) if rows_in[block] > 1 else block + 1
        while view.parent[opener] != block:
            opener = view.parent[opener]
        yield opener


def _can_head(text: str) -> bool:
    """It starts with a word, which may be one such as "3-season"."""
    return len(text) < 40 and _WORD_FIRST.match(text) is not None


def _numbered(names: list[str]) -> list[Key]:
    seen: dict[str, int] = {}
    keys = []
    for name in names:
        seen[name] = seen.get(name, -1) + 1
        keys.append((name, seen[name]))
    return keys


def _continued(before: list[Key], keys: list[Key]) -> list[Key]:
    """A table's next section may name itself in its first heading. Its columns are still the same ones."""
    return before if len(keys) > 2 and keys[1:] == before[1:] else keys


def _under(keys: list[Key], line: Line) -> dict[Key, int]:
    """A cell that spans several headings stands under each; under one heading that spans as well, it stands once."""
    return {
        key: cell
        for slot, (key, cell) in enumerate(zip(keys, line, strict=False))
        if not (slot and cell == line[slot - 1] and key[0] == keys[slot - 1][0])
    }
