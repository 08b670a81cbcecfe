"""Groups records by their shape, and cuts one record of each shape into pieces."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import chain

from rowsight.reading import Record
from rowsight.tables.kinds import SEPARATOR, WORDS, kind_of, split_label
from rowsight.tables.pieces import FIELD, LABEL, LABELLED, RECURRING, Cutter, Piece
from rowsight.tables.places import ROOT, Places
from rowsight.tables.price_text import outside_leaves
from rowsight.tables.view import TreeView

# A text is a caption only if it is short and in an eighth of the records; a unit such as "bds" may be rarer.
_CAPTION_LENGTH, _UNIT_LENGTH = 30, 5


@dataclass
class Shape:
    pieces: list[tuple[int, Piece]]
    """Each with the number of its root."""
    records: list[int] = field(default_factory=list)


class _Marks(dict[str, str]):
    """The mark of each text, worked out when first asked for."""

    def __init__(self, counts: Counter[str], records: int) -> None:
        super().__init__({"": ""})
        self._counts, self._records = counts, records

    def __missing__(self, text: str) -> str:
        label, value = split_label(text)
        if label:
            mark = f"{LABELLED}{label}{LABEL}{kind_of(value)}" if value else LABEL + label
        else:
            mark = kind_of(text)
            count = self._counts[text]
            recurs = count > 1 and (8 * count >= self._records or len(text) <= _UNIT_LENGTH)
            if mark == WORDS and recurs and len(text) <= _CAPTION_LENGTH:
                mark = RECURRING + text
        self[text] = mark
        return mark


def cut_records(view: TreeView, records: Sequence[Record], anchors: Collection[str]) -> list[Shape]:
    texts, end = view.texts, view.end
    roots = [root for record in records for root in record.roots]
    if not roots:
        return []
    places = Places(view, min(roots), max(end[root] for root in roots))
    marks = _Marks(Counter(chain.from_iterable(texts[root : end[root]] for root in roots)), len(records))
    shapes: dict[tuple[object, ...], Shape] = {}
    for number, record in enumerate(records):
        claims = _claims(view, record, anchors)
        marked = [_mark(view, root, claims, marks) for root in record.roots]
        # A slide that waits outside its carousel is all hidden, and will be seen.
        all_shown = "name" in record.fields and view.is_unseen(record.fields["name"].node)
        several = len(record.roots) > 1
        tops = [places.below(ROOT, root) if several else ROOT for root in record.roots]
        key = (all_shown, *marked, *map(places.shape, record.roots), *map(id, tops))
        if key not in shapes:
            shapes[key] = Shape(
                [
                    (nth, piece)
                    for nth, root in enumerate(record.roots)
                    for piece in Cutter(view, places, root, marked[nth], all_shown).cut(root, tops[nth])
                    if piece.kind != LABEL
                ]
            )
        shapes[key].records.append(number)
    return list(shapes.values())


def _mark(view: TreeView, root: int, claims: list[tuple[int, str]], marks: _Marks) -> tuple[str, ...]:
    end = view.end
    texts = view.texts[root : end[root]]
    own = [(node - root, name) for node, name in claims if root <= node < end[root]]
    for at, _ in own:
        stop = end[root + at] - root
        texts[at:stop] = [""] * (stop - at)
    marked = list(map(marks.__getitem__, texts))
    for at, name in own:
        marked[at] = marked[at] or name
    return tuple(marked)


def _claims(view: TreeView, record: Record, anchors: Collection[str]) -> list[tuple[int, str]]:
    """The nodes whose text is used up by a field, with their marks. A link leaves its anchor's text free."""
    claims = [
        (choice.node, FIELD + name if name in anchors else FIELD)
        for name, choice in record.fields.items()
        if name not in ("link", "image")
    ]
    for name in ("price", "regular_price"):
        if name in record.fields:
            claims += [(leaf, SEPARATOR) for leaf in outside_leaves(view, record.fields[name].node)]
    return claims
