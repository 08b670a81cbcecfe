"""Cuts a record into its values: running text stays whole, and a label goes with the value that it introduces."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from rowsight.page.snapshot import Flag
from rowsight.page.tree import Atom
from rowsight.tables.address import Place
from rowsight.tables.kinds import CHOSEN, NUMBER, PROSE, SEPARATOR, WORDS, kind_of, split_label
from rowsight.tables.places import Places
from rowsight.tables.view import TreeView

LABEL, LABELLED, RECURRING, FIELD = ":", "=", "!", "@"
"""A node's mark is its kind, or one of these followed by its label, its text or its field."""

_LINE, _SPACE = Flag.LINE_BEFORE.value, Flag.SPACE_BEFORE.value
_BLOCK = Atom.BLOCK.value
_EMPHASIS = frozenset(["#text", "b", "strong", "em", "i", "mark", "sup", "sub", "u", "code", "abbr", "font", "q"])
_LABEL_TAGS = ("dt", "th")
_SHORT = 16


@dataclass(slots=True)
class Piece:
    """One value: the nodes from `start` up to `stop`, counted from the root."""

    start: int
    stop: int
    place: Place
    kind: str
    font: tuple[int, int]
    label: str = ""
    inline_label: str = ""
    """What its own text starts with, before a colon. Other records tell whether that is a label."""
    literal: str = ""
    """Its text, if that recurs."""
    field: str = ""
    caption: Piece | None = None
    """A recurring text that it is paired with. Other records tell whether that is a label."""


class Cutter:
    """Cuts one root. The result depends only on its shape and its marks, so it serves for all roots that share them."""

    def __init__(self, view: TreeView, places: Places, root: int, marks: Sequence[str], all_shown: bool) -> None:
        self._view, self._places, self._root, self._marks, self._all_shown = view, places, root, marks, all_shown

    def cut(self, node: int, place: Place) -> list[Piece]:
        view, mark = self._view, self._marks[node - self._root]
        if mark[:1] == FIELD:
            return [self._piece(node, view.end[node], place, CHOSEN, field=mark[1:])]
        if view.atom[node] == _BLOCK:
            return self._block(node, place)
        if not mark or mark == SEPARATOR:
            return []
        if mark[0] == LABEL or (mark[0] == RECURRING and place.tags[-1:] and place.tags[-1] in _LABEL_TAGS):
            return [self._piece(node, node + 1, place, LABEL, label=mark[1:])]
        if view.hidden[node] and not self._all_shown:
            return []
        if mark[0] == LABELLED:
            label, _, kind = mark[1:].rpartition(LABEL)
            return [self._piece(node, node + 1, place, kind, inline_label=label)]
        if mark[0] == RECURRING:
            return [self._piece(node, node + 1, place, WORDS, literal=mark[1:])]
        return [self._piece(node, node + 1, place, mark)]

    def _piece(
        self,
        start: int,
        stop: int,
        place: Place,
        kind: str,
        label: str = "",
        inline_label: str = "",
        literal: str = "",
        field: str = "",
    ) -> Piece:
        snapshot, element = self._view.snapshot, self._view.node[stop - 1]
        font = (snapshot.font_size[element], snapshot.font_weight[element])
        return Piece(start - self._root, stop - self._root, place, kind, font, label, inline_label, literal, field)

    def _block(self, node: int, place: Place) -> list[Piece]:
        view, root = self._view, self._root
        lines: list[list[Piece]] = [[]]
        for child in view.tree.children(node):
            if not any(self._marks[child - root : view.end[child] - root]):
                continue
            pieces = self.cut(child, self._places.below(place, child))
            if pieces and lines[-1] and view.flags[root + pieces[0].start] & _LINE:
                lines.append([])
            lines[-1] += pieces
        if len(lines) == 1 and not lines[0]:
            return []
        pieces = [piece for line in lines for piece in (self._line(line, node, place) if len(line) > 1 else line)]
        if len(pieces) > 1 and all(piece.kind == PROSE and not piece.place.classes for piece in pieces):
            return [self._joined(pieces, place)]
        pieces = _attach_labels(pieces)
        if len(pieces) == 2 and not any(piece.label or piece.inline_label or piece.caption for piece in pieces):
            first, second = pieces
            if first.literal:
                second.caption = first
            elif second.literal and first.kind != WORDS:
                first.caption = second
        elif len(pieces) == 1 and not pieces[0].place.classes and place.classes:
            # What is left of the block is this one value, so the block's classes are its own.
            pieces[0].place = pieces[0].place._replace(classes=place.classes, context=place.context)
        return pieces

    def _line(self, line: list[Piece], block: int, place: Place) -> list[Piece]:
        """Joins the stretches of a line that read as one value."""
        if (
            line[0].kind == LABEL
            and len(line) > 2
            and all(piece.kind in (WORDS, PROSE) and not piece.label for piece in line[1:])
        ):
            return [line[0], self._joined(line[1:], place)]
        joined: list[Piece] = []
        run: list[Piece] = []
        for piece in (*line, None):
            if piece is None or piece.kind in (LABEL, CHOSEN) or piece.label or piece.place.icon:
                joined += [self._joined(run, place)] if len(run) > 1 and self._flows(run, block) else run
                run = []
                if piece is not None and piece.kind in (LABEL, CHOSEN):
                    joined.append(piece)
                    continue
            if piece is not None:
                run.append(piece)
        return joined

    def _flows(self, run: list[Piece], block: int) -> bool:
        """Whether pieces on one line are a sentence with emphasis and links, or a number with its unit."""
        view, root = self._view, self._root
        if any(view.flags[root + piece.start] & _LINE or piece.inline_label for piece in run[1:]):
            return False
        if len(run) > 3 and all(len(view.texts[root + piece.start]) <= 2 and piece.kind == WORDS for piece in run):
            return True  # One word, with an element for each letter.
        if len(run) == 2 and run[0].kind == NUMBER and run[1].literal and len(run[1].literal) < _SHORT:
            return run[0].stop == run[1].start and view.end[block] - block <= 4
        tags = [view.snapshot.tag_name(view.node[root + piece.start]) for piece in run]
        bare = [piece for piece, tag in zip(run, tags, strict=True) if tag == "#text" and not piece.literal]
        if any(piece.kind == PROSE for piece in bare):
            return True
        plain = all(
            tag in _EMPHASIS or (not piece.place.classes and tag != "time")
            for piece, tag in zip(run, tags, strict=True)
        )
        parted = any(left.stop != right.start for left, right in pairwise(run))
        return bool(bare) and plain and (len(bare) > 1 or not parted) and not (len(run) == 2 and run[0].literal)

    def _joined(self, run: list[Piece], place: Place) -> Piece:
        first, last = run[0], run[-1]
        text = self._view.span_text(self._root + first.start, self._root + last.stop)
        kind = kind_of(split_label(text)[1])
        place = place._replace(icon=first.place.icon or place.icon)
        return Piece(first.start, last.stop, place, kind, first.font, first.label, first.inline_label)


def _attach_labels(pieces: list[Piece]) -> list[Piece]:
    """Gives each label to the value after it. One that ends the block is left for the block above."""
    values: list[Piece] = []
    for piece in pieces:
        if values and values[-1].kind == LABEL:
            label = values.pop().label
            piece.label = piece.label or label
        values.append(piece)
    return values
